//! The drafts that are not being typed just now.

use crate::app::Session;
use crate::domain::error::Result;
use crate::review::draft::Draft;

pub struct Drafts(Vec<Kept>);

struct Kept {
    draft: Draft,
    is_on_disk: bool,
}

impl Drafts {
    pub fn load(session: &Session) -> Self {
        Self(session.drafts().into_iter().map(|draft| Kept { draft, is_on_disk: true }).collect())
    }

    /// Oldest first.
    pub fn iter(&self) -> impl Iterator<Item = &Draft> {
        self.0.iter().map(|kept| &kept.draft)
    }

    /// The draft is kept in memory even if it cannot be stored.
    pub fn keep(&mut self, draft: Draft, session: &mut Session) -> Result<()> {
        let stored = session.keep_draft(&draft);
        self.0.push(Kept { draft, is_on_disk: stored.is_ok() });
        stored
    }

    /// Tries once more to store those that could not be stored.
    pub fn store(&self, session: &mut Session) -> Result<()> {
        let mut unstored = self.0.iter().filter(|kept| !kept.is_on_disk);
        unstored.try_for_each(|kept| session.keep_draft(&kept.draft))
    }

    pub fn take(&mut self, wanted: impl Fn(&Draft) -> bool) -> Option<Draft> {
        let index = self.iter().position(wanted)?;
        Some(self.0.remove(index).draft)
    }
}
