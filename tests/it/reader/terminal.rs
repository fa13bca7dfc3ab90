//! The terminal is given back as it was found, however the reader stops.

use std::mem::ManuallyDrop;

use rustix::process::Signal;

use super::*;
use crate::support::KLAUB;

fn wait_until_restored(terminal: &Terminal) {
    let is_restored = || {
        let screen = terminal.screen();
        let has_mouse = screen.mouse_protocol_mode() != vt100::MouseProtocolMode::None;
        !(screen.alternate_screen()
            || screen.hide_cursor()
            || screen.bracketed_paste()
            || has_mouse)
    };
    wait_until(
        || is_restored().then_some(()),
        || format!("a restored terminal:\n{}", terminal.text()),
    );
}

#[test]
fn on_quitting_and_on_a_signal() {
    let sandbox = one_line();
    for signal in [None, Some(Signal::TERM), Some(Signal::HUP), Some(Signal::INT)] {
        let mut reader = open(&sandbox);
        assert!(reader.screen().alternate_screen());
        match signal {
            Some(signal) => reader.signal(signal),
            None => drop(reader.press("q")),
        }
        reader.exit_code();
        wait_until_restored(&reader);
    }
}

#[test]
fn on_ctrl_z_until_fg() {
    let sandbox = one_line();
    let script = r#"set -m; "$0" review; stty -a | grep -o ' icanon'; read -r _; fg"#;
    let shell = Terminal::start(sandbox.command("sh").args(["-c", script, KLAUB]), 80, 24);
    shell.wait_for("0/1 reviewed").press("cHalf\x1a").wait_for(" icanon");
    wait_until_restored(&shell);
    shell.press(ENTER).wait_for("+ two").press(" done").wait_for("│ Half done");
}

#[test]
fn on_ctrl_z_in_the_editor_until_fg() {
    let mut sandbox = one_line();
    let editor = install(&sandbox, "editor", "#!/bin/sh\necho editing\nread -r _\n");
    sandbox.set_env("VISUAL", editor);
    let script = r#"set -m; "$0" review; echo stopped; read -r _; echo continued; fg"#;
    let shell = Terminal::start(sandbox.command("sh").args(["-c", script, KLAUB]), 80, 24);
    shell.wait_for("0/1 reviewed").press("e").wait_for("editing").press("\x1a").wait_for("stopped");
    shell.press(ENTER).wait_for("continued").press(ENTER).wait_for("+ two");
}

#[test]
fn and_taken_again_when_the_editor_cannot_start() {
    let mut sandbox = one_line();
    let editor = install(&sandbox, "editor", "#!/no/such/interpreter\n");
    sandbox.set_env("VISUAL", editor);
    let reader = open(&sandbox);
    reader.press("e").wait_for("cannot run").press("r").wait_for("1/1 reviewed");
    assert!(reader.screen().alternate_screen());
}

/// A report that came first would be lost with the reader's screen.
#[test]
fn before_a_panic_on_any_thread_is_reported() {
    let sandbox = one_line();
    for place in ["while drawing", "between frames", "on another thread"] {
        let mut command = sandbox.command(std::env::current_exe().unwrap());
        command.args(["--exact", "reader::terminal::panicking", "--ignored", "--nocapture"]);
        let mut terminal = Terminal::start(command.env("KLAUB_TEST_PANIC", place), 120, 40);
        terminal.exit_code();
        wait_until_restored(terminal.wait_for("test result"));
        terminal.wait_for(&format!("a fault {place}"));
    }
}

/// The screen is never dropped, so only the panic hook can restore the terminal.
#[test]
#[ignore = "the program that the test above runs"]
fn panicking() {
    let Ok(place) = std::env::var("KLAUB_TEST_PANIC") else { return };
    klaub::tui::restore_on_panic(|| {});
    let mut screen = ManuallyDrop::new(klaub::tui::Screen::open().unwrap());
    let fail = || panic!("a fault {place}");
    match place.as_str() {
        "while drawing" => screen.draw(|_| fail()).unwrap(),
        "between frames" => fail(),
        _ => std::thread::scope(|scope| drop(scope.spawn(fail).join())),
    }
}

#[test]
fn the_reader_needs_neither_standard_input_nor_output() {
    let sandbox = one_line();
    let script = r#"echo '- a criterion' | "$0" review --wait --brief - > ../feedback"#;
    let mut shell = Terminal::start(sandbox.command("sh").args(["-c", script, KLAUB]), 80, 24);
    shell.wait_for("0/1 reviewed").wait_for("Brief").press("cWhy?\rFy");
    assert_eq!(shell.exit_code(), 0);
    assert!(sandbox.read("../feedback").starts_with("# Review"));
}
