//! The tmux that was built into this program, and its manifest.

use std::path::Path;

use crate::domain::error::{Error, Result};

/// Written by `build.rs`. It has no files if the build found no tmux.
static BUNDLE: Bundle = include!(concat!(env!("OUT_DIR"), "/tmux.rs"));

#[derive(Debug)]
pub struct Bundle {
    pub version: &'static str,
    pub origin: &'static str,
    /// The program, its libraries and a few terminal descriptions.
    pub files: &'static [File],
    /// Each one's path is the name of what it covers.
    pub licences: &'static [File],
}

#[derive(Debug)]
pub struct File {
    pub path: &'static str,
    pub sha256: &'static str,
    pub bytes: &'static [u8],
}

impl Bundle {
    pub fn embedded() -> Result<&'static Self> {
        if BUNDLE.files.is_empty() {
            return Err(Error::new("this Klaub was built without tmux, which `klaub wrap` needs")
                .hint(
                    "install tmux 3.3 or later, or run vendor-tmux/stage; then build Klaub again",
                ));
        }
        Ok(&BUNDLE)
    }

    /// The terminal that tmux is told it runs on: the user's if it is described here, or else the
    /// one that every modern terminal imitates.
    pub fn client_terminal<'a>(&self, users: &'a str) -> &'a str {
        let nearest = match users.split(['-', '.']).next() {
            Some("screen") => "screen-256color",
            Some("tmux") => "tmux-256color",
            _ => users,
        };
        let describes = |file: &File| {
            file.path.starts_with("terminfo/")
                && Path::new(file.path).file_name() == Some(nearest.as_ref())
        };
        if self.files.iter().any(describes) { nearest } else { "xterm-256color" }
    }
}

impl File {
    /// Whether `bytes` are what the manifest says of this file.
    pub fn matches(&self, bytes: &[u8]) -> bool {
        use sha2::Digest;
        let hash = sha2::Sha256::digest(bytes);
        hash.iter().map(|byte| format!("{byte:02x}")).collect::<String>() == self.sha256
    }
}
