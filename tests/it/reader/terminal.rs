//! The terminal is given back as it was found, however the reader stops.

use std::os::unix::fs::PermissionsExt;

use rustix::process::Signal;

use super::*;

const KLAUB: &str = env!("CARGO_BIN_EXE_klaub");

fn edited() -> Sandbox {
    change("a.txt", "one\n", "two\n")
}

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
    let sandbox = edited();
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
    let sandbox = edited();
    let script = r#"set -m; "$0" review; stty -a | grep -o ' icanon'; read -r _; fg"#;
    let shell = Terminal::start(sandbox.command("sh").args(["-c", script, KLAUB]), 80, 24);
    shell.wait_for("0/1 reviewed").press("cHalf\x1a").wait_for(" icanon");
    wait_until_restored(&shell);
    shell.press(ENTER).wait_for("+ two").press(" done").wait_for("│ Half done");
}

#[test]
fn and_taken_again_when_the_editor_cannot_start() {
    let mut sandbox = edited();
    let editor = sandbox.root.join("editor");
    sandbox.write(&editor, "#!/no/such/interpreter\n");
    std::fs::set_permissions(&editor, PermissionsExt::from_mode(0o755)).unwrap();
    sandbox.set_env("VISUAL", editor);
    let reader = open(&sandbox);
    reader.press("e").wait_for("cannot run").press("r").wait_for("1/1 reviewed");
    assert!(reader.screen().alternate_screen());
}

#[test]
fn before_a_panic_on_any_thread_is_reported() {
    let sandbox = edited();
    let mut command = sandbox.command(std::env::current_exe().unwrap());
    command.args(["--exact", "reader::terminal::panicking", "--ignored", "--nocapture"]);
    let terminal = Terminal::start(command.env("KLAUB_TEST_PANIC", "1"), 120, 40);
    terminal.wait_for("a fault on another thread");
    wait_until_restored(&terminal);
}

#[test]
#[ignore = "the program that the test above runs"]
fn panicking() {
    if std::env::var_os("KLAUB_TEST_PANIC").is_some() {
        klaub::tui::restore_on_panic(|| {});
        std::mem::forget(klaub::tui::Screen::open().unwrap());
        std::thread::spawn(|| panic!("a fault on another thread")).join().unwrap_err();
    }
}

#[test]
fn the_reader_needs_neither_standard_input_nor_output() {
    let sandbox = edited();
    let script = r#"echo '- a criterion' | "$0" review --wait --brief - > ../feedback"#;
    let mut shell = Terminal::start(sandbox.command("sh").args(["-c", script, KLAUB]), 80, 24);
    shell.wait_for("0/1 reviewed").wait_for("Brief").press("cWhy?\rFy");
    assert_eq!(shell.exit_code(), 0);
    assert!(sandbox.read("../feedback").starts_with("# Review"));
}
