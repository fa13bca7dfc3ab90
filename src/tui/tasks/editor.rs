//! Runs the user's own editor: on a line of a file, or on the text of a long comment.

use std::ffi::OsString;
use std::io::Write;
use std::path::Path;

use crate::domain::error::{Context, Error, Result};
use crate::system::files::read_regular;
use crate::system::process::Program;
use crate::tui::terminal::Screen;

const MAX_TEXT_BYTES: u64 = 4 << 20;

pub fn edit_file(screen: &mut Screen, file: &Path, line: u32) -> Result<()> {
    let chosen = |name| std::env::var(name).ok().filter(|value| !value.trim().is_empty());
    let setting = chosen("VISUAL").or_else(|| chosen("EDITOR")).unwrap_or_else(|| "vi".to_owned());
    let advice =
        |error: Error| error.hint("set VISUAL or EDITOR to the command that starts your editor");
    let words = shell_words::split(&setting)
        .context(|| format!("cannot read the editor {setting:?}"))
        .map_err(advice)?;
    let name = words.first().map_or("", String::as_str);
    let program = Program::find(name)
        .ok_or_else(|| advice(Error::new(format!("cannot find the editor {name:?}"))))?;
    let mut command = program.command();
    command.args(words.iter().skip(1)).args(place(name, file, line));
    let status =
        screen.lend(&mut command).context(|| format!("cannot run {name}")).map_err(advice)?;
    if status.success() { Ok(()) } else { Err(Error::new(format!("{name} ended with {status}"))) }
}

pub fn edit_text(screen: &mut Screen, text: &str) -> Result<String> {
    let failed = || "cannot pass the text to your editor";
    let mut file =
        tempfile::Builder::new().prefix("klaub-").suffix(".md").tempfile().context(failed)?;
    writeln!(file, "{text}").context(failed)?;
    edit_file(screen, file.path(), text.lines().count().max(1) as u32)?;
    match read_regular(file.path(), MAX_TEXT_BYTES) {
        Ok(bytes) => Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned()),
        Err(cause) => {
            file.disable_cleanup(true);
            Err(Error::new(format!("cannot read your text back: {cause}"))
                .hint(format!("it is kept in {}", file.path().display())))
        }
    }
}

/// The arguments that open `file` at `line`. The path is absolute, so it cannot pass for an option.
fn place(editor: &str, file: &Path, line: u32) -> Vec<OsString> {
    let mut joined = file.as_os_str().to_owned();
    joined.push(format!(":{line}"));
    match editor.rsplit('/').next().unwrap_or(editor) {
        "code" | "code-insiders" | "codium" | "cursor" => vec!["--goto".into(), joined],
        "hx" | "helix" | "subl" | "zed" => vec![joined],
        _ => vec![format!("+{line}").into(), file.into()],
    }
}
