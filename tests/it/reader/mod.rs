//! The reader, driven by its keys on a pseudo-terminal.

mod code;
mod commenting;
mod finding;
mod reading;
mod replies;
mod screens;
mod screenshot;
mod sending;
mod shop;
mod terminal;

use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;

use klaub::system::process::Program;
use unicode_width::UnicodeWidthStr;

use crate::support::{Sandbox, Terminal, wait_until};

const ENTER: &str = "\r";
/// In a form that cannot run together with the next key.
const ESC: &str = "\x1b[27u";
const END_OF_FRAME: &[u8] = b"\x1b[?2026l";
const BACK: &str = "\x0f";
const FORWARD: &str = "\x0e";
const JUMP: &str = "\x10";
/// What a terminal sends when the user switches to it.
const FOCUS: &str = "\x1b[I";

/// The first frame that has arrived in full and passes the test.
fn frame_where(reader: &Terminal, what: &str, holds: impl Fn(&str) -> bool) -> String {
    let whole_frame = || {
        let (before, screen) = (reader.received(), reader.text());
        let is_whole = before.ends_with(END_OF_FRAME) && before.len() == reader.received().len();
        (is_whole && holds(&screen)).then_some(screen)
    };
    wait_until(whole_frame, || format!("{what} on:\n{}", reader.text()))
}

fn frame(reader: &Terminal, text: &str) -> String {
    frame_where(reader, text, |screen| screen.contains(text))
}

/// Once the analysis is complete.
fn open_at(sandbox: &Sandbox, columns: u16, rows: u16) -> Terminal {
    let reader = Terminal::start(sandbox.klaub_command().arg("review"), columns, rows);
    wait_for_queue(&reader);
    reader
}

pub fn wait_for_queue(reader: &Terminal) {
    frame_where(reader, "the complete queue", |screen| {
        screen.lines().next().is_some_and(|header| header.contains(" reviewed"))
    });
}

pub fn open(sandbox: &Sandbox) -> Terminal {
    open_at(sandbox, 120, 40)
}

/// A repository in which one file has changed.
fn change(path: &str, before: &str, after: &str) -> Sandbox {
    let sandbox = Sandbox::with_commit(&[(path, before)]);
    sandbox.write(path, after);
    sandbox
}

/// The smallest change that there is.
fn one_line() -> Sandbox {
    change("a.txt", "one\n", "two\n")
}

/// Writes a program into the sandbox, outside its repository.
fn install(sandbox: &Sandbox, name: &str, script: &str) -> PathBuf {
    let path = sandbox.root.join(name);
    sandbox.write(&path, script);
    std::fs::set_permissions(&path, PermissionsExt::from_mode(0o755)).unwrap();
    path
}

/// Puts a git on the sandbox's PATH that first runs `script`, and returns where it is.
fn run_before_git(sandbox: &mut Sandbox, script: &str) -> PathBuf {
    let git = Program::find("git").unwrap();
    let script = format!("#!/bin/sh\n{script}\nexec '{}' \"$@\"\n", git.path().display());
    sandbox.set_env("PATH", format!("{}/bin:/usr/bin:/bin", sandbox.root.display()));
    install(sandbox, "bin/git", &script)
}

/// All that the reader has sent to the terminal.
fn written(reader: &Terminal) -> String {
    String::from_utf8_lossy(&reader.received()).into_owned()
}

fn numbered(lines: usize, word: &str) -> String {
    (1..=lines).map(|line| format!("{word} {line}.\n")).collect()
}

pub fn jump(reader: &Terminal, unit: &str) {
    reader.press(JUMP).press(unit).press(ENTER).wait_for(&format!("› {unit}"));
}

/// The column and row at which `text` starts, once it is on screen.
fn position(reader: &Terminal, text: &str) -> (u16, u16) {
    let column = |line: &str| Some(line[..line.find(text)?].width() as u16);
    frame(reader, text).lines().zip(0..).find_map(|(line, row)| Some((column(line)?, row))).unwrap()
}

fn wait_for_cursor_on(reader: &Terminal, code: &str) {
    let is_pointed = |line: &str| {
        line.rsplit('│').next().is_some_and(|it| it.starts_with('▌') && it.contains(code))
    };
    reader.wait_for_screen(&format!("the cursor on {code:?}"), |screen| {
        screen.lines().any(is_pointed)
    });
}

fn configure(sandbox: &Sandbox, settings: &str) {
    sandbox.write(sandbox.home.join(".config/klaub/config.toml"), settings);
}

/// Each stored comment as `path:line text`.
pub fn comments(sandbox: &Sandbox) -> Vec<String> {
    let text = |value: &serde_json::Value| value.as_str().unwrap_or_default().to_owned();
    let describe = |it: &serde_json::Value| {
        format!("{}:{} {}", text(&it["path"]), it["line"], text(&it["text"]))
    };
    sandbox.review(&[])["comments"].as_array().unwrap().iter().map(describe).collect()
}
