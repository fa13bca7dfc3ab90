//! Writing, editing, deleting and resolving comments. What is typed is a draft from its first key.

use jiff::Timestamp;

use crate::app::Session;
use crate::app::session::Spot;
use crate::domain::error::{Error, Result};
use crate::domain::unit::Side;
use crate::review::draft::Draft;
use crate::review::record::{Anchor, Author};
use crate::tui::actions::Action;
use crate::tui::code::notes::NoteKey;
use crate::tui::context::Context;
use crate::tui::layers::{Composer, Composition, Dialog};
use crate::tui::paint::Styled;
use crate::tui::reaction::{Outcome, Reaction};
use crate::tui::widgets::Hint;

/// Drafts that are not being typed just now, and whether each is safely on disk.
pub struct Drafts(Vec<(Draft, bool)>);

impl Drafts {
    pub fn load(session: &Session) -> Self {
        Self(session.drafts().into_iter().map(|draft| (draft, true)).collect())
    }

    pub fn iter(&self) -> impl Iterator<Item = &Draft> {
        self.0.iter().map(|(draft, _)| draft)
    }

    /// Tries once more to store those that could not be stored.
    pub fn store(&self, session: &mut Session) -> Result<()> {
        self.0
            .iter()
            .filter(|(_, stored)| !stored)
            .try_for_each(|(draft, _)| session.keep_draft(draft))
    }

    fn take(&mut self, wanted: impl Fn(&Draft) -> bool) -> Option<Draft> {
        self.0.extract_if(.., |(draft, _)| wanted(draft)).next().map(|(draft, _)| draft)
    }
}

/// Opens a new comment, or the draft that was left at the same spot.
pub fn begin(spot: Spot, cx: &mut Context) -> Reaction {
    let blank = cx.session.draft(spot);
    let left = cx.drafts.take(|draft| draft.anchor == blank.anchor && draft.rewording.is_none());
    compose(left.unwrap_or(blank))
}

pub fn resume(begun: Timestamp, cx: &mut Context) -> Reaction {
    cx.drafts.take(|draft| draft.begun == begun).map_or(Reaction::Handled, compose)
}

pub fn compose(draft: Draft) -> Reaction {
    let title = match &draft.rewording {
        Some(id) => format!("Edit {id} on {}", subject(&draft.anchor)),
        None => format!("Comment on {}", subject(&draft.anchor)),
    };
    Reaction::open(Composer::new(title, &draft.text.clone(), draft))
}

/// What a comment was written about, in a few words.
pub fn subject(anchor: &Anchor) -> String {
    match anchor {
        Anchor::Review => "the whole review".to_owned(),
        Anchor::File(path) => format!("all of {path}"),
        Anchor::Code(code) if code.side == Side::Old => {
            format!("{}:{} (old)", code.path, code.lines)
        }
        Anchor::Code(code) => format!("{}:{}", code.path, code.lines),
        Anchor::Decision { id, .. } => format!("decision {id}"),
    }
}

impl Composition for Draft {
    fn changed(&mut self, text: &str, cx: &mut Context) -> Result<()> {
        text.clone_into(&mut self.text);
        cx.session.keep_draft(self)
    }

    fn save(&mut self, text: &str, cx: &mut Context) -> Outcome {
        text.clone_into(&mut self.text);
        let id = cx.session.save_comment(self)?;
        if self.anchor.code().is_none() {
            cx.say(format!("Saved {id}."));
        }
        Ok(Reaction::Handled)
    }

    fn leave(&mut self, text: &str, cx: &mut Context) -> Outcome {
        let saved = self.rewording.as_ref().and_then(|id| cx.session.review().comment(id));
        if text.trim().is_empty() || saved.is_some_and(|comment| comment.text == text) {
            cx.session.discard_draft(self).unwrap_or_else(|error| cx.warn(&error));
            return Ok(Reaction::Handled);
        }
        let stored = self.changed(text, cx);
        match &stored {
            Ok(()) => cx.say("Kept as a draft."),
            Err(error) => cx.warn(error),
        }
        cx.drafts.0.push((self.clone(), stored.is_ok()));
        Ok(Reaction::Handled)
    }
}

/// Whether [`act_on`] has something to do.
pub fn applies(action: Action, key: &NoteKey) -> bool {
    matches!(
        (action, key),
        (Action::Open | Action::Delete | Action::Resolve, NoteKey::Comment(_))
            | (Action::Open | Action::Delete, NoteKey::Draft(_))
            | (Action::Delete, NoteKey::Finding(..))
    )
}

pub fn act_on(action: Action, key: &NoteKey, cx: &mut Context) -> Outcome {
    let deed = match (action, key) {
        (Action::Open, NoteKey::Draft(begun)) => return Ok(resume(*begun, cx)),
        (Action::Delete, NoteKey::Draft(begun)) => return Ok(discard(*begun, cx)),
        (Action::Open, NoteKey::Comment(id)) => {
            let draft = cx.drafts.take(|draft| draft.rewording.as_ref() == Some(id));
            let draft = draft.or_else(|| cx.session.draft_rewording(id));
            return draft
                .map(compose)
                .ok_or_else(|| Error::new("the agent's words cannot be edited"));
        }
        (Action::Delete, NoteKey::Comment(id)) => {
            cx.session.delete_comment(id).map(|()| format!("Deleted {id}"))?
        }
        (Action::Resolve, NoteKey::Comment(id)) => {
            let resolved = cx.session.review().comment(id).is_some_and(|comment| !comment.resolved);
            cx.session.set_resolved(id, resolved)?;
            format!("{} {id}", if resolved { "Resolved" } else { "Reopened" })
        }
        (Action::Delete, NoteKey::Finding(unit, rule)) => {
            cx.session.dismiss(*unit, *rule);
            format!("Dismissed {} for this unit", rule.id())
        }
        _ => return Ok(Reaction::Pass),
    };
    cx.say(format!("{deed}. {} undoes that.", cx.keymap.label(Action::Undo)));
    Ok(Reaction::Handled)
}

/// Asks first, since this cannot be undone.
fn discard(begun: Timestamp, cx: &Context) -> Reaction {
    let text =
        cx.drafts.iter().filter(|draft| draft.begun == begun).flat_map(|draft| draft.text.lines());
    let dialog = Dialog::new(
        "Discard this draft?",
        text.map(|line| Styled::new(line, cx.theme.text)).collect(),
    );
    Reaction::open(dialog.on('y', "discard", move |cx| {
        let draft = cx.drafts.take(|draft| draft.begun == begun);
        draft.map_or(Ok(()), |draft| cx.session.discard_draft(&draft)).map(|()| Reaction::Handled)
    }))
}

/// `edit` is the action that edits a comment in the view at hand.
pub fn hints(key: &NoteKey, edit: Action, cx: &Context) -> Vec<Hint> {
    let hint = Hint::action;
    match key {
        NoteKey::Comment(id) => {
            let Some(comment) = cx.session.review().comment(id) else { return Vec::new() };
            let resolve =
                hint(Action::Resolve, if comment.resolved { "reopen" } else { "resolve" });
            let edit = (comment.author == Author::Reviewer).then(|| hint(edit, "edit"));
            [resolve].into_iter().chain(edit).chain([hint(Action::Delete, "delete")]).collect()
        }
        NoteKey::Draft(_) => {
            vec![hint(Action::Open, "go on typing"), hint(Action::Delete, "discard")]
        }
        NoteKey::Finding(..) => vec![hint(Action::Delete, "dismiss")],
        NoteKey::Remark => Vec::new(),
    }
}
