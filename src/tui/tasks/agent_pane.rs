//! Shows the user where a paste would go, and lets them choose among panes.

use crate::app::link::Pane;
use crate::domain::error::Error;
use crate::tmux::PasteLine;
use crate::tui::context::Context;
use crate::tui::layers::{Choice, Dialog, Picker};
use crate::tui::paint::Styled;
use crate::tui::reaction::Outcome;
use crate::tui::theme::Theme;

const CAUTION: &str = "Klaub cannot tell if its input is empty or ready, and presses no Enter.";
const LABEL_WIDTH: usize = 7;
const TAIL_IN_PICKER: usize = 2;

/// `picked` runs once a pane has been chosen. `instead` says what `none` does, as a last choice.
pub fn picker(
    panes: Vec<Pane>,
    mut picked: impl FnMut(&mut Context) -> Outcome + 'static,
    instead: &str,
    mut none: impl FnMut(&mut Context) -> Outcome + 'static,
    theme: &Theme,
) -> Picker {
    let choice = |pane: &Pane| Choice {
        label: Styled::new(&*pane.name, theme.strong).with(format!("  {}", pane.title), theme.text),
        aside: Styled::new(&*pane.directory, theme.accent),
        details: tail(pane, TAIL_IN_PICKER, theme).collect(),
    };
    let last = Styled::new(format!("None of these: {instead}"), theme.text);
    let choices = panes.iter().map(choice).chain([Choice::new(last, Styled::default())]).collect();
    let pick = move |index: usize, cx: &mut Context| {
        let Some(pane) = panes.get(index) else { return none(cx) };
        cx.session.choose_pane(pane)?;
        picked(cx)
    };
    Picker::new("Which pane is the agent's?", choices, pick)
}

/// The destination, the exact text, and what that pane shows.
pub fn preview(pane: &Pane, line: &PasteLine, cx: &Context) -> Vec<Styled> {
    let theme = &cx.theme;
    let mut lines = vec![
        field("To", &pane.name, theme).with(format!("  {}", pane.directory), theme.muted),
        field("Paste", line.as_str(), theme),
    ];
    lines.extend(pane.cautions.iter().map(|caution| Styled::new(caution, theme.danger)));
    let width = Dialog::room(cx.screen);
    lines.extend(tail(pane, (cx.screen.height / 5).into(), theme).map(|line| line.cut(width)));
    lines.push(Styled::new(CAUTION, theme.warning));
    lines
}

fn tail(pane: &Pane, lines: usize, theme: &Theme) -> impl Iterator<Item = Styled> {
    let last = pane.tail.iter().skip(pane.tail.len().saturating_sub(lines));
    last.map(|line| Styled::new("  │ ", theme.faint).with(line.trim_end(), theme.muted))
}

pub fn not_pasted(reason: &Error, theme: &Theme) -> Styled {
    Styled::new(format!("Nothing is pasted: {reason}"), theme.warning)
}

pub fn field(label: &str, text: &str, theme: &Theme) -> Styled {
    Styled::new(label, theme.key).pad(LABEL_WIDTH).with(text, theme.strong)
}
