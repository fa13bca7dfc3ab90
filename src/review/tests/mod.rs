//! Tests of the review against tiny inline projects that change between two looks.

mod comments;
mod feedback;
mod marks;
mod storage;

use std::sync::Arc;

use jiff::Timestamp;

use super::edit::Edit;
use super::present::{Present, Surroundings};
use super::record::{
    Anchor, Author, CodeAnchor, Comment, CommentId, Footing, Mark, Review, Subject,
};
use super::standing::Standing;
use crate::analysis::inline::InlineProject;
use crate::analysis::{Project, analyse};
use crate::domain::diff::Excerpt;
use crate::domain::digest::Digest;
use crate::domain::path::RepoPath;
use crate::domain::snapshot::Snapshot;
use crate::domain::source::{LineRange, Source};
use crate::domain::unit::{Side, Unit};

impl Surroundings for InlineProject {
    fn digest_of(&self, path: &RepoPath) -> Option<Digest> {
        self.read(path).map(|source| source.digest())
    }

    fn is_as_on_disk(&self, _: &RepoPath) -> bool {
        true
    }

    fn read_at_base(&self, path: &RepoPath) -> Option<Arc<Source>> {
        match self.files.iter().find(|file| file.path == *path) {
            Some(file) => file.old_source().cloned(),
            None => self.read(path),
        }
    }
}

/// A review of a project whose worktree the test rewrites.
struct Scene {
    base: String,
    project: InlineProject,
    snapshot: Snapshot,
    units: Vec<Arc<Unit>>,
    review: Review,
    seen: Vec<Arc<Source>>,
}

impl Scene {
    fn new(base: &str, worktree: &str) -> Self {
        let project = InlineProject::new(base, worktree);
        let units = analyse(&project.files, &project, &Default::default()).units;
        let review = blank_review();
        let (scope, files) = (review.footing.scope(), project.files.clone());
        let versions = files.iter().flat_map(|file| [file.old_source(), file.new_source()]);
        Self {
            base: base.to_owned(),
            seen: versions.flatten().cloned().collect(),
            snapshot: Snapshot { id: Digest::default(), scope, files, hidden: Vec::new() },
            units: units.into_iter().map(Arc::new).collect(),
            project,
            review,
        }
    }

    /// The same review, once the agent has left `worktree` over the base.
    fn then(self, worktree: &str) -> Self {
        let next = Self::new(&self.base, worktree);
        Self { review: self.review, seen: [self.seen, next.seen].concat(), ..next }
    }

    fn with_present<T>(&self, work: impl FnOnce(&Present) -> T) -> T {
        let recall = |digest| self.seen.iter().find(|source| source.digest() == digest).cloned();
        work(&Present::new(&self.snapshot, &self.units, &self.project, &recall))
    }

    fn standing(&self) -> Standing {
        self.with_present(|present| Standing::new(&self.review, present, true))
    }

    fn marking_all(mut self) -> Self {
        for item in self.standing().items.iter() {
            self.review.apply(Edit::Mark(item.unit.id, Some(Mark::of(&item.unit, None))));
        }
        self
    }

    fn commenting(mut self, side: Side, path: &str, lines: LineRange, text: &str) -> Self {
        let (path, now) = (RepoPath::from(path), self.project.read(&path.into()));
        let source =
            if side == Side::New { now.clone() } else { self.project.read_at_base(&path) }.unwrap();
        let code = CodeAnchor::new(side, &Excerpt::whole(path, source.clone()), lines);
        let mut code = self.with_present(|present| code.within(&source, present));
        code.facing = now.filter(|_| side == Side::Old).map(|now| now.digest());
        self.seen.push(source);
        let number = self.review.comments.len() + 1;
        self.review.apply(add(number, Anchor::Code(code), text));
        self
    }
}

fn blank_review() -> Review {
    let subject = Subject::Branch("main".into());
    Review::new(Footing {
        subject,
        base: None,
        label: "HEAD…worktree".into(),
        head: None,
        worktree: String::new(),
    })
}

fn add(number: usize, anchor: Anchor, text: &str) -> Edit {
    Edit::AddComment(Box::new(Comment {
        id: CommentId(format!("c{number}")),
        author: Author::Reviewer,
        text: text.into(),
        anchor,
        written: Timestamp::now(),
        round: 1,
        resolved: false,
        replies: Vec::new(),
    }))
}
