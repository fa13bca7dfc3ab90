//! Comments that are still being typed. Each has a small file of its own, so that saving it on
//! every key costs next to nothing.

use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::record::{Anchor, CommentId, ReviewId};
use super::store::Store;
use crate::domain::digest::Digest;
use crate::domain::error::{Context, Result};
use crate::system::files::{if_found, read_json};

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Draft {
    pub text: String,
    pub anchor: Anchor,
    /// The saved comment whose text this is to replace.
    pub rewording: Option<CommentId>,
    /// Of the text that it began from.
    #[serde(default)]
    pub original: Option<Digest>,
    /// Tells drafts apart, and becomes the time of the comment.
    pub begun: Timestamp,
}

impl Store {
    /// Oldest first.
    pub fn drafts(&self, review: ReviewId) -> Vec<Draft> {
        self.list(&format!("drafts/{review}")).iter().filter_map(|path| read_json(path)).collect()
    }

    pub fn save_draft(&self, review: ReviewId, draft: &Draft) -> Result<()> {
        self.write_json(&self.draft_path(review, draft), draft)
    }

    pub fn discard_draft(&self, review: ReviewId, draft: &Draft) -> Result<()> {
        if_found(std::fs::remove_file(self.draft_path(review, draft)))
            .map(drop)
            .context(|| "cannot remove the draft")
    }

    fn draft_path(&self, review: ReviewId, draft: &Draft) -> PathBuf {
        self.root().join(format!("drafts/{review}/{}.json", draft.begun.as_nanosecond()))
    }
}
