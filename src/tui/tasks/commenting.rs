//! Writing, editing, deleting and resolving comments. What is typed is a draft from its first key.

use jiff::Timestamp;

use crate::app::session::Spot;
use crate::domain::error::{Error, Result};
use crate::domain::unit::Side;
use crate::review::draft::Draft;
use crate::review::record::{Anchor, Author, CommentId};
use crate::tui::actions::Action;
use crate::tui::code::notes::NoteKey;
use crate::tui::context::Context;
use crate::tui::layers::{Composer, Composition, Dialog};
use crate::tui::paint::Styled;
use crate::tui::reaction::{Outcome, Reaction};
use crate::tui::widgets::Hint;

/// Opens a new comment, or the draft that was left at the same spot.
pub fn begin(spot: Spot, cx: &mut Context) -> Reaction {
    let blank = cx.session.draft(spot);
    let left = cx.drafts.take(|draft| draft.anchor == blank.anchor && draft.rewording.is_none());
    compose(left.unwrap_or(blank))
}

pub fn resume(begun: Timestamp, cx: &mut Context) -> Reaction {
    cx.drafts.take(|draft| draft.begun == begun).map_or(Reaction::Handled, compose)
}

fn compose(draft: Draft) -> Reaction {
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
        if let Some(edited) = self.rewording.as_ref().filter(|edited| **edited != id) {
            cx.say(format!("{edited} was changed in another reader, so this is saved as {id}."));
        } else if self.anchor.code().is_none() {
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
        text.clone_into(&mut self.text);
        match cx.drafts.keep(self.clone(), &mut cx.session) {
            Ok(()) => cx.say("Kept as a draft."),
            Err(error) => cx.warn(&error),
        }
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
    match (action, key) {
        (Action::Open, NoteKey::Draft(begun)) => return Ok(resume(*begun, cx)),
        (Action::Delete, NoteKey::Draft(begun)) => return Ok(discard(*begun, cx)),
        (Action::Open, NoteKey::Comment(id)) => return reword(id, cx),
        (Action::Resolve, NoteKey::Comment(id)) => toggle_resolved(id, cx)?,
        (Action::Delete, NoteKey::Comment(id)) => {
            cx.session.delete_comment(id)?;
            report(&format!("Deleted {id}"), cx);
        }
        (Action::Delete, NoteKey::Finding(unit, rule)) => {
            cx.session.dismiss(*unit, *rule);
            report(&format!("Dismissed {} for this unit", rule.id()), cx);
        }
        _ => return Ok(Reaction::Pass),
    }
    Ok(Reaction::Handled)
}

/// Goes on with an edit that was left as a draft, or else begins one.
pub fn reword(id: &CommentId, cx: &mut Context) -> Outcome {
    let left = cx.drafts.take(|draft| draft.rewording.as_ref() == Some(id));
    let draft = left.or_else(|| cx.session.draft_rewording(id));
    draft.map(compose).ok_or_else(|| Error::new("the agent's words cannot be edited"))
}

fn toggle_resolved(id: &CommentId, cx: &mut Context) -> Result<()> {
    let is_open = cx.session.review().comment(id).is_some_and(|comment| !comment.resolved);
    cx.session.set_resolved(id, is_open)?;
    report(&format!("{} {id}", if is_open { "Resolved" } else { "Reopened" }), cx);
    if is_open && cx.session.is_settled() {
        cx.say("Everything is reviewed, and no comment is open.");
    }
    Ok(())
}

fn report(deed: &str, cx: &mut Context) {
    cx.say(format!("{deed}. {} undoes that.", cx.key(Action::Undo)));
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

/// It names the comment, which need not be the one at the cursor.
pub fn resolve_hint(key: &NoteKey, cx: &Context) -> Option<Hint> {
    let comment = key.comment(cx)?;
    let verb = if comment.resolved { "reopen" } else { "resolve" };
    Some(match comment.author {
        Author::Reviewer => Hint::action(Action::Resolve, format!("{verb} {}", comment.id)),
        Author::Agent => Hint::action(Action::Resolve, format!("{verb} the note")),
    })
}

/// `edit` is the action that edits a comment in the view at hand.
pub fn hints(key: &NoteKey, edit: Action, cx: &Context) -> Vec<Hint> {
    let hint = Hint::action;
    match key {
        NoteKey::Comment(_) if key.comment(cx).is_some_and(|it| it.author == Author::Reviewer) => {
            vec![hint(edit, "edit"), hint(Action::Delete, "delete")]
        }
        NoteKey::Comment(_) => vec![hint(Action::Delete, "delete")],
        NoteKey::Draft(_) => {
            vec![hint(Action::Open, "go on typing"), hint(Action::Delete, "discard")]
        }
        NoteKey::Finding(..) => vec![hint(Action::Delete, "dismiss")],
        NoteKey::Remark => Vec::new(),
    }
}
