//! Lets the user see what the review leaves out, and choose what it compares.

use crate::domain::scope::Ends;
use crate::tui::context::Context;
use crate::tui::layers::{Choice, Dialog, Picker, Prompt};
use crate::tui::paint::Styled;
use crate::tui::reaction::{Outcome, Reaction};

const COMMITS_OFFERED: usize = 200;

struct Offer {
    label: String,
    /// How the command line asks for the same.
    arguments: String,
    /// None where the user has still to type them.
    ends: Option<Ends>,
}

fn offers(cx: &Context) -> Vec<Offer> {
    let offer = |label: &str, arguments: &str, ends| Offer {
        label: label.to_owned(),
        arguments: arguments.to_owned(),
        ends,
    };
    let mut offers = vec![
        offer("This review", "klaub review", Some(Ends::Automatic)),
        offer("Not yet committed", "--base HEAD", Some(Ends::Since("HEAD".to_owned()))),
        offer("Staged", "--staged", Some(Ends::Staged { base: None })),
        offer("Unstaged", "--unstaged", Some(Ends::Unstaged)),
        offer("Another base or range…", "REV or A..B", None),
    ];
    for (id, subject) in cx.session.commits(COMMITS_OFFERED) {
        let ends = Some(Ends::Since(id.0.clone()));
        offers.push(offer(&format!("After: {subject}"), &format!("--base {id}"), ends));
    }
    offers
}

pub fn picker(cx: &Context) -> Picker {
    let (offers, theme) = (offers(cx), &cx.theme);
    let choice = |offer: &Offer| {
        Choice::new(
            Styled::new(&offer.label, theme.text),
            Styled::new(&offer.arguments, theme.muted),
        )
    };
    let choices = offers.iter().map(choice).collect();
    let pick = move |index: usize, cx: &mut Context| match offers[index].ends.clone() {
        Some(ends) => change(ends, cx),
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
