//! Lets the user see what the review leaves out, and choose what it compares.

use crate::domain::scope::Ends;
use crate::tui::context::Context;
use crate::tui::layers::{Choice, Dialog, Picker, Prompt};
use crate::tui::paint::Styled;
use crate::tui::reaction::{Outcome, Reaction};

const COMMITS_OFFERED: usize = 200;

pub fn picker(cx: &Context) -> Picker {
    let since = |base: &str| Some(Ends::Since(base.to_owned()));
    let mut scopes = vec![
        ("This review".to_owned(), "klaub review".to_owned(), Some(Ends::Automatic)),
        ("Not yet committed".to_owned(), "--base HEAD".to_owned(), since("HEAD")),
        ("Staged".to_owned(), "--staged".to_owned(), Some(Ends::Staged { base: None })),
        ("Unstaged".to_owned(), "--unstaged".to_owned(), Some(Ends::Unstaged)),
        ("Another base or range…".to_owned(), "REV or A..B".to_owned(), None),
    ];
    let commits = cx.session.commits(COMMITS_OFFERED).into_iter();
    scopes.extend(
        commits.map(|(id, subject)| {
            (format!("After: {subject}"), format!("--base {id}"), since(&id.0))
        }),
    );
    let choice = |(label, flag, _): &(String, String, _)| {
        Choice::new(Styled::new(label, cx.theme.text), Styled::new(flag, cx.theme.muted))
    };
    let choices = scopes.iter().map(choice).collect();
    let pick = move |index: usize, cx: &mut Context| match scopes[index].2.clone() {
        Some(scope) => change(scope, cx),
        None => Ok(Reaction::open(Prompt::new("Base or range", change_to_typed))),
    };
    Picker::new("What to compare", choices, pick)
        .or_typed("Taken as a base or a range", change_to_typed)
}

fn change_to_typed(typed: &str, cx: &mut Context) -> Outcome {
    let typed = typed.trim().to_owned();
    change(if typed.contains("..") { Ends::Revisions(typed) } else { Ends::Since(typed) }, cx)
}

fn change(ends: Ends, cx: &mut Context) -> Outcome {
    cx.session.change_scope(ends).map(|()| Reaction::Handled)
}

pub fn hidden_paths(cx: &Context) -> Dialog {
    let hidden = cx.session.examined().into_iter().flat_map(|examined| &examined.snapshot.hidden);
    let lines = hidden.map(|it| {
        Styled::new(&*it.path.safe(), cx.theme.text)
            .with(format!("  {}", it.because), cx.theme.muted)
    });
    let mut lines: Vec<_> = lines.collect();
    if lines.is_empty() {
        lines.push(Styled::new("No path is hidden from this review.", cx.theme.muted));
    }
    Dialog::new("Paths that git was told to overlook", lines)
}
