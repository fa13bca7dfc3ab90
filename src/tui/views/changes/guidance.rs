//! What the Changes view says that the user can do next.

use super::ChangesView;
use super::queue::Entry;
use super::tree::Kind;
use crate::domain::text::count;
use crate::review::record::{Author, Comment};
use crate::tui::actions::Action;
use crate::tui::context::{Context, Progress};
use crate::tui::paint::Styled;
use crate::tui::views::news;
use crate::tui::widgets::Hint;

impl ChangesView {
    pub(super) fn queue_hints(&self, cx: &Context) -> Vec<Hint> {
        let hint = Hint::action;
        let mut hints = match self.entry() {
            _ if self.code.is_selecting() => return Vec::new(),
            _ if cx.choices.needle.is_some() => vec![
                hint(Action::Next, "next match"),
                hint(Action::PreviousMatch, "previous"),
                hint(Action::Cancel, "end search"),
            ],
            Some(_) if self.had_finished && self.unheard(cx).is_some() => {
                vec![hint(Action::Advance, "next reply")]
            }
            _ if self.visit.is_some() => vec![hint(Action::Back, "back")],
            None if cx.session.is_refreshing() => Vec::new(),
            None => vec![hint(Action::Scope, "scope"), hint(Action::Refresh, "refresh")],
            Some(_) if self.had_finished && cx.session.is_stale() => {
                vec![hint(Action::Refresh, "bring in the changes")]
            }
            Some(_) if self.had_finished => {
                vec![hint(Action::Next, "next"), hint(Action::Quit, "quit")]
            }
            Some(entry) => vec![hint(Action::Advance, self.next_step(entry, cx))],
        };
        if let Some(heading) = self.heading() {
            hints.push(hint(Action::Open, if heading.is_open { "fold" } else { "unfold" }));
        }
        hints
    }

    fn next_step(&self, entry: Entry<'_>, cx: &Context) -> &'static str {
        match entry.kind {
            _ if !entry.is_due(cx) => "next unread",
            Kind::Group(_) => "all reviewed",
            Kind::Directory(_) => "open",
            _ if !self.code.is_read() => "read on",
            _ if cx.session.examined().is_none() => "mark",
            _ => "reviewed",
        }
    }
}

/// For when there is nothing left to read.
pub fn closing_words(progress: Progress, cx: &Context) -> String {
    match progress {
        Progress::Unknown => "The rest follows when the analysis is complete.".to_owned(),
        _ if progress.is_complete() => what_is_left(cx),
        _ => format!(
            "All that passes the filter is reviewed. {} shows the rest.",
            cx.key(Action::Cancel)
        ),
    }
}

fn what_is_left(cx: &Context) -> String {
    let answered = news::threads(cx).count();
    let rest = match cx.session.review().open_comments() {
        _ if cx.session.is_stale() => {
            format!("{} brings in what has changed since.", cx.key(Action::Refresh))
        }
        _ if answered > 0 => format!(
            "The agent has written in {}. Press {} to see what to resolve.",
            count(answered, "open comment"),
            cx.key(Action::ShowComments)
        ),
        0 => {
            let quit = cx.key(Action::Quit);
            return format!("Everything is reviewed, and no comment is open. {quit} quits.");
        }
        open => format!("{} sends {}.", cx.key(Action::Send), count(open, "open comment")),
    };
    format!("Everything is reviewed. {rest}")
}

/// For when the reading has led to a reply or a note.
pub fn news_words(comment: &Comment, cx: &Context) -> String {
    let deed = match comment.author {
        Author::Reviewer => format!("answered {}", comment.id),
        Author::Agent => "left a note".to_owned(),
    };
    format!(
        "Everything is reviewed. The agent has {deed} here, and {} resolves it.",
        cx.key(Action::Resolve)
    )
}

pub fn empty_notice(cx: &Context) -> [Styled; 2] {
    let [scope, refresh, cancel] =
        [Action::Scope, Action::Refresh, Action::Cancel].map(|it| cx.key(it));
    let (what, advice) = match cx.progress {
        Progress::Unknown | Progress::Counted { all: 0, .. } if cx.session.is_refreshing() => {
            ("Reading the change…".to_owned(), String::new())
        }
        Progress::Unknown => {
            ("The change could not be read.".to_owned(), format!("{refresh} tries again."))
        }
        Progress::Counted { all: 0, .. } => (
            format!("Nothing has changed in {}.", cx.session.scope()),
            format!("{scope} compares something else. {refresh} looks again."),
        ),
        Progress::Counted { .. } => {
            ("No unit passes the filter.".to_owned(), format!("{cancel} shows them all."))
        }
    };
    [Styled::new(what, cx.theme.text), Styled::new(advice, cx.theme.muted)]
}
