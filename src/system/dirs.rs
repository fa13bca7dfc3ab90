//! Where the user's own files live. Asking creates nothing.

use std::path::PathBuf;

use etcetera::BaseStrategy;

use crate::domain::error::{Context, Hint, Result};

#[derive(Debug, Clone)]
pub struct Dirs {
    pub home: PathBuf,
    pub config: PathBuf,
    /// Safe to delete: the parse cache and the extracted tmux.
    pub cache: PathBuf,
    /// Logs, crash reports, approvals and wrapped sessions.
    pub state: PathBuf,
}

pub fn current_dir() -> Result<PathBuf> {
    std::env::current_dir().context(|| "cannot find the current directory")
}

impl Dirs {
    /// The XDG directories, on macOS too, as is usual for terminal programs.
    pub fn of_user() -> Result<Self> {
        let base = etcetera::base_strategy::Xdg::new()
            .context(|| "cannot find your home directory")
            .hint("set HOME")?;
        Ok(Self {
            home: base.home_dir().to_owned(),
            config: base.config_dir().join("klaub"),
            cache: base.cache_dir().join("klaub"),
            state: base.state_dir().unwrap_or_else(|| base.data_dir()).join("klaub"),
        })
    }
}
