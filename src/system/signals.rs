//! Ways to outlive a signal that would end the process.

use std::ffi::c_int;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

pub use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::iterator::Signals;

use crate::domain::error::{Context, Result};

const FAILURE: &str = "cannot handle signals";

/// From now on, each of `signals` only sets the flag.
pub fn flag(signals: &[c_int]) -> Result<Arc<AtomicBool>> {
    let flag = Arc::new(AtomicBool::new(false));
    for signal in signals {
        signal_hook::flag::register(*signal, flag.clone()).context(|| FAILURE)?;
    }
    Ok(flag)
}

/// From now on, `signals` do nothing. Unlike ignoring them, this does not pass to a child.
pub fn survive(signals: &[c_int]) -> Result<()> {
    flag(signals).map(drop)
}

/// Runs `react`, in place of dying, when the terminal closes or this process is asked to end.
pub fn on_hangup(react: impl FnOnce() + Send + 'static) -> Result<()> {
    let mut signals = Signals::new([SIGHUP, SIGTERM]).context(|| FAILURE)?;
    std::thread::spawn(move || signals.forever().next().map(|_| react()));
    Ok(())
}
