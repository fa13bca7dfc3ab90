//! Plays a coding agent. It asks for bracketed paste, and logs its arguments, its environment and
//! every byte of its input beside the path that it was started by.
//!
//! Ctrl+D exits, with the status after `--status` if there is one, and Ctrl+Z suspends it. With
//! `--stubborn` it ignores a hang-up, with `--focus` it asks for focus events, and with
//! `--unbracketed` it does not ask for bracketed paste.

use std::ffi::{OsString, c_int};
use std::io::{self, Read, Write};
use std::os::unix::ffi::OsStringExt;
use std::path::Path;
use std::process::ExitCode;
use std::{env, fs};

fn main() -> io::Result<ExitCode> {
    let words: Vec<OsString> = env::args_os().collect();
    let log = |name| Path::new(&words[0]).with_file_name(name);
    let variables = env::vars_os().map(|(name, value)| [name, value].join("=".as_ref()));
    fs::write(log("arguments"), terminated(words[1..].iter().cloned()))?;
    fs::write(log("environment"), terminated(variables))?;
    fs::write(log("directory"), env::current_dir()?.into_os_string().into_vec())?;
    let mut input = fs::File::create(log("input"))?;
    let has = |flag| words.iter().any(|word| word == flag);
    let stubborn = has("--stubborn");
    c::take_terminal(stubborn);
    if has("--focus") {
        show("\x1b[?1004h")?;
    }
    if !has("--unbracketed") {
        show("\x1b[?2004h")?;
    }
    show("\x1b[38;2;10;200;30mstand-in ready\x1b[m\r\n> ")?;
    fs::write(log("pid"), std::process::id().to_string())?;

    for byte in io::stdin().lock().bytes().map_while(Result::ok) {
        input.write_all(&[byte])?;
        match byte {
            0x04 => {
                show("\r\nstand-in says goodbye\r\n")?;
                let status = words.iter().skip_while(|word| *word != "--status").nth(1);
                return Ok(status.and_then(|it| it.to_str()?.parse().ok()).unwrap_or(0_u8).into());
            }
            0x1a => c::suspend(),
            _ => show(&byte.escape_ascii().to_string())?,
        }
    }
    if stubborn {
        std::thread::sleep(std::time::Duration::from_secs(100));
    }
    Ok(ExitCode::FAILURE)
}

fn show(text: &str) -> io::Result<()> {
    io::stdout().write_all(text.as_bytes()).and_then(|()| io::stdout().flush())
}

fn terminated(words: impl Iterator<Item = OsString>) -> Vec<u8> {
    words.flat_map(|word| word.into_vec().into_iter().chain([0])).collect()
}

#[allow(unsafe_code, reason = "this program is built by rustc alone, without any crate")]
mod c {
    use super::c_int;

    const SIGHUP: c_int = 1;
    const SIGTSTP: c_int = if cfg!(target_os = "macos") { 18 } else { 20 };
    const SIG_IGN: usize = 1;

    /// Larger than any platform's `termios`.
    type Termios = [u64; 32];

    unsafe extern "C" {
        safe fn tcgetattr(fd: c_int, termios: &mut Termios) -> c_int;
        safe fn cfmakeraw(termios: &mut Termios);
        safe fn tcsetattr(fd: c_int, when: c_int, termios: &Termios) -> c_int;
        safe fn raise(signal: c_int) -> c_int;
        safe fn signal(signal: c_int, handler: usize) -> usize;
    }

    pub fn take_terminal(ignore_hangup: bool) {
        let mut termios = [0; 32];
        tcgetattr(0, &mut termios);
        cfmakeraw(&mut termios);
        tcsetattr(0, 0, &termios);
        if ignore_hangup {
            signal(SIGHUP, SIG_IGN);
        }
    }

    pub fn suspend() {
        raise(SIGTSTP);
    }
}
