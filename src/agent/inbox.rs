//! Replies and notes on their way from the agent to the review: one small file each, in `.klaub/inbox/`.

use std::path::PathBuf;

use jiff::Timestamp;
use serde::{Deserialize, Serialize};

use super::folder::Folder;
use crate::domain::digest::Digest;
use crate::domain::error::{Context, Error, Hint, Result};
use crate::domain::path::RepoPath;
use crate::review::record::CommentId;

pub const DIRECTORY: &str = "inbox";
pub const MAX_CHARACTERS: usize = 20_000;
/// The rest wait until these have been taken in.
const MAX_LETTERS: usize = 1000;
const MAX_LETTER_BYTES: u64 = 256 << 10;

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct Letter {
    pub about: About,
    pub text: String,
    pub written: Timestamp,
}

#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case", deny_unknown_fields)]
pub enum About {
    Comment(CommentId),
    /// With the digest of the line's text, to find it again if the file has changed since.
    Line {
        path: RepoPath,
        line: u32,
        text: Digest,
    },
}

impl Letter {
    pub fn new(about: About, text: &str) -> Result<Self> {
        let letter = Self { about, text: text.trim().to_owned(), written: Timestamp::now() };
        letter.check().map(|()| letter)
    }

    pub fn digest(&self) -> Digest {
        Digest::of_parts([self.written.to_string(), format!("{:?}", self.about), self.text.clone()])
    }

    pub fn post(&self, folder: &Folder) -> Result<()> {
        let bytes = serde_json::to_vec(self).context(|| "cannot encode the message")?;
        let name =
            format!("{DIRECTORY}/{}-{:.8}.json", self.written.as_nanosecond(), self.digest());
        folder.write(name, &bytes)
    }

    fn check(&self) -> Result<()> {
        match self.text.chars().count() {
            0 => Err(Error::new("the text is empty").hint("say what you did, or why not")),
            1..=MAX_CHARACTERS => Ok(()),
            length => Err(Error::new(format!("the text has {length} characters"))
                .hint(format!("shorten it to {MAX_CHARACTERS} or fewer"))),
        }
    }
}

/// Each waiting file, oldest first, and the letter in it or why it is none.
pub fn collect(folder: &Folder) -> Result<Vec<(PathBuf, Result<Letter>)>> {
    let names = folder
        .list(DIRECTORY)?
        .into_iter()
        .filter(|name| name.extension().is_some_and(|it| it == "json"));
    let open = |name: &PathBuf| {
        let bytes = folder.read(name, MAX_LETTER_BYTES).transpose()?;
        Some(bytes.and_then(|bytes| {
            let letter: Letter = serde_json::from_slice(&bytes)
                .context(|| format!("{} is not a reply or a note", Folder::path(name).display()))
                .hint("the agent should use `klaub reply` or `klaub note`")?;
            letter.check().map(|()| letter)
        }))
    };
    Ok(names
        .take(MAX_LETTERS)
        .filter_map(|name| open(&name).map(|letter| (name, letter)))
        .collect())
}
