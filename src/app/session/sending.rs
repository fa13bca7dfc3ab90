//! What goes to the agent: the feedback file, the line that points to it, and questions.

use std::path::PathBuf;

use itertools::Itertools;
use jiff::Timestamp;

use super::Session;
use super::look::{Look, at_low_priority};
use crate::agent::folder::Folder;
use crate::app::link::{AgentLink, Destination, Pane};
use crate::domain::error::Result;
use crate::domain::source::LineRange;
use crate::domain::unit::{Side, Unit};
use crate::review::edit::Edit;
use crate::review::feedback::Feedback;
use crate::review::journal::{Consent, Deed};
use crate::review::record::{Comment, Round};
use crate::review::thread::Thread;
use crate::tmux::PasteLine;

impl Session {
    /// For the header's label, the destination of a paste, and copying.
    pub fn link(&self) -> &AgentLink {
        &self.link
    }

    pub fn choose_pane(&mut self, pane: &Pane) -> Result<()> {
        self.link.choose(pane)
    }

    /// What is open, or None if nothing is. `unmet` are criteria of the brief to include. Line
    /// numbers are the worktree's, also while the screen shows an older snapshot.
    pub fn feedback(&mut self, unmet: &[String]) -> Option<Feedback> {
        if !unmet.is_empty() {
            let saved = self.saved_id();
            self.report(saved.map(drop));
        }
        self.catch_up_with_ledger();
        let threads = self.threads_in_worktree();
        Feedback::compose(&self.review, threads.as_deref().unwrap_or(self.threads()), unmet)
    }

    /// None if the threads on screen are up to date. The watcher lags behind an agent that is still
    /// writing, so the commented files are checked here, and looked at afresh if one has changed.
    fn threads_in_worktree(&self) -> Option<Vec<Thread>> {
        if !self.plan.shows_latest() {
            return Some(self.look_at_everything()?.standing.threads);
        }
        let known = self.freshness.latest().or(self.examined())?;
        let threads = self.is_stale().then(|| self.standing_in(known).threads);
        let open = threads.as_deref().unwrap_or(self.threads()).iter();
        let open = open.filter(|thread| thread.comment.is_outstanding());
        if open.flat_map(|it| &it.place.path).unique().all(|path| known.is_current(path)) {
            return threads;
        }
        match Look::take(&self.workspace, &self.request, Some(known.clone())) {
            Ok(look) => Some(self.standing_in(&look.examined).threads),
            Err(_) => threads,
        }
    }

    /// Has the analysis for [`Self::look_at_everything`] in the cache before feedback is asked for.
    pub(super) fn prepare_for_feedback(&self) {
        let Some(request) = self.plan.widen(&self.request) else { return };
        let workspace = self.workspace.clone();
        std::thread::spawn(move || at_low_priority(|| Look::remembered(&workspace, &request)));
    }

    /// None if that is what the screen shows, or if it cannot be had.
    fn look_at_everything(&self) -> Option<Box<Look>> {
        let look = Look::remembered(&self.workspace, &self.plan.widen(&self.request)?);
        look.ok().filter(|look| look.plan.review.id == self.review.id)
    }

    /// Only names the file: no word of a comment is ever pasted.
    pub fn feedback_line(feedback: &Feedback) -> PasteLine {
        let file = Folder::path(&feedback.file);
        PasteLine::new(&format!(
            "read {} in the repository root and act on it ({}).",
            file.display(),
            feedback.summary
        ))
    }

    /// Writes the feedback file and ends the round. Returns where the file is.
    pub fn end_round(&mut self, feedback: &Feedback) -> Result<PathBuf> {
        self.workspace.folder.write(&feedback.file, feedback.text.as_bytes())?;
        if self.review.rounds.last().is_none_or(|last| last.feedback != feedback.text) {
            let round = Round {
                ended: Timestamp::now(),
                feedback: feedback.text.clone(),
                comments: feedback.comments.clone(),
            };
            let everything = self.look_at_everything();
            let out_of_sight = everything.iter().flat_map(|look| look.standing.items.iter());
            let items = self.items().iter().chain(out_of_sight);
            let meanings = items.map(|item| item.unit.meaning).collect();
            let accepted = self.review.comments.iter().filter(|it| it.is_acceptance());
            // An acceptance is said once, since the agent has nothing to do about it.
            let resolve = |it: &Comment| Edit::Resolve { id: it.id.clone(), resolved: true };
            let mut edits: Vec<_> = accepted.map(resolve).collect();
            edits.push(Edit::EndRound(round, meanings));
            self.edit_now(&edits, &[])?;
            self.update_threads();
            self.standing.items.forget_unrequested();
        }
        Ok(self.workspace.jail.root().join(Folder::path(&feedback.file)))
    }

    /// Call [`Self::end_round`] first. It is safe to paste the same feedback again.
    pub fn paste_feedback(&self, feedback: &Feedback) -> Result<()> {
        self.paste(Deed::Feedback, &Self::feedback_line(feedback), Consent::Confirmed)
    }

    /// Names a unit for [`Self::question`]: its file, symbol, lines and first finding there.
    pub fn describe(unit: &Unit, selected: Option<(Side, LineRange)>) -> String {
        let side = if unit.new.is_some() { Side::New } else { Side::Old };
        let (side, lines) = selected.unwrap_or((side, LineRange::single(unit.line())));
        let on_these_lines =
            unit.introduced().find(|it| it.side == side && lines.contains(it.line));
        let finding = on_these_lines.or(unit.introduced().next());
        format!(
            "{} in {}, {}{} {lines}{}",
            unit.name,
            unit.path,
            if side == Side::Old { "old " } else { "" },
            if lines.count() == 1 { "line" } else { "lines" },
            finding.map(|it| format!(" ({})", it.rule.id())).unwrap_or_default(),
        )
    }

    /// The line that `t` pastes. `looking_at` must come from the review, never from a comment.
    pub fn question(looking_at: &str) -> PasteLine {
        PasteLine::new(&format!("wait for my question about {looking_at}."))
    }

    /// Pastes a line that Klaub built, and switches to the agent.
    pub fn ask(&self, line: &PasteLine, consent: Consent) -> Result<()> {
        self.paste(Deed::Question, line, consent)
    }

    fn paste(&self, deed: Deed, line: &PasteLine, consent: Consent) -> Result<()> {
        let pane = match self.link.destination() {
            Destination::Pane(pane) => pane.name.into_string(),
            Destination::Choose(_) | Destination::Nowhere(_) => "no pane".into(),
        };
        let record = self.workspace.store.begin(deed, &pane, consent)?;
        let pasted = self.link.paste(line);
        let outcome = match &pasted {
            Ok(()) => "pasted".to_owned(),
            Err(refusal) => format!("refused: {}", refusal.message),
        };
        self.report(record.finish(&outcome));
        pasted
    }
}
