//! What is shown in place of one of the agent's documents, and how to ask for it.

use ratatui::layout::Rect;

use crate::agent::document::{Kind, Refusal};
use crate::agent::folder::Folder;
use crate::app::documents::{Found, request_line};
use crate::domain::text::count;
use crate::tui::actions::Action;
use crate::tui::context::Context;
use crate::tui::paint::{Canvas, Styled};
use crate::tui::reaction::Reaction;
use crate::tui::tasks::asking::Question;
use crate::tui::widgets::Hint;

/// The agent sees the rest when it validates.
const FAULTS_SHOWN: usize = 4;

pub fn ask(kind: Kind, cx: &mut Context) -> Reaction {
    Question { line: request_line(kind), next_step: "Press Enter" }.ask(cx)
}

pub fn hint(kind: Kind) -> Hint {
    Hint::action(Action::AskForDocument, format!("ask for its {}", kind.name()))
}

/// Says why there is nothing to show. `empty` is for a document that is missing or lists nothing.
pub fn draw_absence<T>(
    kind: Kind,
    found: Option<&Found<T>>,
    empty: &str,
    area: Rect,
    canvas: &mut Canvas<'_>,
    cx: &Context,
) {
    let (theme, key) = (&cx.theme, cx.key(Action::AskForDocument));
    let mut lines = match found {
        None => return canvas.notice(area, &[Styled::new("Reading the change…", theme.muted)]),
        Some(Found::Refused(refusal)) => explain(kind, refusal, cx),
        Some(_) => vec![Styled::new(empty, theme.text)],
    };
    let file = Folder::path(kind.file_name());
    let advice =
        format!("{key} asks the agent to write {}, which then shows here.", file.display());
    lines.extend([Styled::default(), Styled::new(advice, theme.muted)]);
    canvas.notice(area, &lines);
}

fn explain(kind: Kind, refusal: &Refusal, cx: &Context) -> Vec<Styled> {
    let (theme, file) = (&cx.theme, kind.file_name());
    if refusal.stale {
        let refresh = format!("The code has changed. {} brings that in.", cx.key(Action::Refresh));
        let why = Styled::new(
            format!("The agent's {file} is for another state of the code."),
            theme.warning,
        );
        return [why]
            .into_iter()
            .chain(cx.session.is_stale().then(|| Styled::new(refresh, theme.text)))
            .collect();
    }
    let faults = count(refusal.faults.len() + refusal.unlisted, "fault");
    let why = Styled::new(format!("The agent's {file} is refused: it has {faults}."), theme.danger);
    let faults = refusal.faults.iter().take(FAULTS_SHOWN);
    let faults = faults
        .map(|it| Styled::new(&it.at, theme.strong).with(format!(" {}", it.problem), theme.text));
    [why, Styled::default()].into_iter().chain(faults).collect()
}
