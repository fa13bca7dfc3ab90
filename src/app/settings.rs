//! Finds the files that hold settings, and hands their text to `config`.

use std::path::Path;

use super::Workspace;
use crate::config::{self, Config, Layers, PROJECT_FILE, USER_FILE};
use crate::domain::error::{Context, Error, Result};
use crate::domain::scope::Scope;
use crate::system::dirs::Dirs;
use crate::system::files::{if_found, read_regular};

/// Above the limit of `config`, which can then say what is wrong with a file a little too large.
const MAX_CONFIG_BYTES: u64 = 1 << 20;

/// The user's own settings, and what is wrong with their file.
pub fn user_config(dirs: &Dirs) -> (Config, Vec<Error>) {
    load(read_user_file(dirs), None, Ok(None))
}

impl Workspace {
    /// The settings in force for a review of `scope`, and a fault for each file that was ignored.
    pub fn config(&self, scope: &Scope) -> (Config, Vec<Error>) {
        let at_base = self.repository.read_at_base(scope, &PROJECT_FILE.into());
        let project = if_found(self.jail.read(Path::new(PROJECT_FILE), MAX_CONFIG_BYTES))
            .context(|| format!("cannot read {PROJECT_FILE}"));
        load(read_user_file(&self.dirs), at_base.as_ref().map(|source| source.bytes()), project)
    }
}

type Text = Result<Option<Vec<u8>>>;

/// The user may keep their file elsewhere and link to it.
fn read_user_file(dirs: &Dirs) -> Text {
    let path = dirs.config.join(USER_FILE);
    if_found(path.canonicalize().and_then(|real| read_regular(&real, MAX_CONFIG_BYTES)))
        .context(|| format!("cannot read {}", path.display()))
}

fn load(user: Text, project_at_base: Option<&[u8]>, project: Text) -> (Config, Vec<Error>) {
    fn bytes(text: &Text) -> Option<&[u8]> {
        text.as_ref().ok()?.as_deref()
    }
    let (config, mut faults) =
        config::load(Layers { user: bytes(&user), project_at_base, project: bytes(&project) });
    faults.extend([user, project].into_iter().filter_map(Result::err));
    (config, faults)
}
