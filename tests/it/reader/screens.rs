//! Whole screens, at the sizes and in the colours that people use.

use insta::assert_snapshot;
use klaub::domain::digest::Digest;
use vt100::Color;

use super::shop::shop;
use super::*;
use crate::support::Wrapped;

#[test]
fn a_wide_screen_has_the_queue_beside_the_diff() {
    let sandbox = shop();
    let reader = open_at(&sandbox, 120, 30);
    jump(&reader, "Cart.total");
    reader.press("cQuantity can be zero.\nSay so.\r");
    assert_snapshot!(frame(&reader, "x resolve"));
    reader.press("2");
    assert_snapshot!(frame(&reader, "go to the code"));
}

#[test]
fn a_narrow_screen_gives_the_code_its_whole_width() {
    let sandbox = shop();
    let reader = open_at(&sandbox, 80, 24);
    assert_snapshot!(frame(&reader, "? help"));
}

#[test]
fn help_fits_the_screen_and_shows_the_users_own_keys() {
    let sandbox = shop();
    configure(&sandbox, "[keys]\ncomment = [\"m\"]\nimpcat = [\"I\"]\n");
    // Under `klaub wrap`, tmux takes one of the 24 rows.
    let reader = open_at(&sandbox, 80, 23);
    reader
        .wait_for("m comment")
        .wait_for("did you mean \"impact\"?")
        .press("?")
        .wait_for("esc close");
    let screen = frame(reader.wait_for_no("did you mean"), "esc close");
    let inside = screen.lines().filter_map(|line| Some(line.split('│').nth(1)?.trim_end()));
    assert_snapshot!(inside.collect::<Vec<_>>().join("\n"));
    assert!(!screen.contains(" more ─"), "{screen}");
    reader.press(ESC).press("m").wait_for("Comment on");
}

#[test]
fn every_view_and_layer_survives_any_size() {
    let sandbox = shop();
    let mut reader = open(&sandbox);
    let views = ["f", "2", "3", "4", "5", "1"];
    let layers = ["Vjc日本語", "cx\r", "F", "i", "w", "?", ":", "/", "S"];
    for keys in ["", "s"].into_iter().chain(layers).chain(views) {
        reader.press(keys);
        for (columns, rows) in [(20, 5), (23, 9), (61, 11), (100, 7), (200, 60)] {
            let cleared = || memchr::memmem::find_iter(&reader.received(), b"\x1b[2J").count();
            let before = cleared();
            reader.resize(columns, rows);
            wait_until(
                || (cleared() > before && reader.received().ends_with(END_OF_FRAME)).then_some(()),
                || format!("a redraw after {keys:?}"),
            );
        }
        reader.press(ESC);
    }
    reader.wait_for("billing/").press("q");
    assert_eq!(reader.exit_code(), 0);
}

#[test]
fn the_smallest_screen_still_reads_a_review() {
    let sandbox = change("notes.txt", "", &numbered(9, "new"));
    let reader = Terminal::start(sandbox.klaub_command().arg("review"), 20, 5);
    reader.wait_for("0/1").press("     ").wait_for("1/1");
}

fn cell_at(reader: &Terminal, text: &str) -> vt100::Cell {
    let (column, row) = position(reader, text);
    reader.screen().cell(row, column).unwrap().clone()
}

#[test]
fn colours_follow_the_background_and_what_the_terminal_can_show() {
    let mut sandbox = change("a.py", "def f():\n    return 1\n", "def f():\n    return 2\n");
    let reader = open(&sandbox);
    let is_coloured = || matches!(cell_at(&reader, "return 2").fgcolor(), Color::Idx(_));
    wait_until(|| is_coloured().then_some(()), || "a coloured keyword".into());
    let papers = ["def f", "return 1", "return 2"].map(|code| cell_at(&reader, code).bgcolor());
    assert_eq!(papers, [Color::Default, Color::Idx(52), Color::Idx(22)]);

    sandbox.set_env("COLORTERM", "truecolor");
    let reader = open(&sandbox);
    let paper = || cell_at(&reader, "return 2").bgcolor();
    assert!(matches!(paper(), Color::Rgb(red, green, _) if red < green && green < 80));
    reader.press("\x1b]11;rgb:ffff/ffff/ffff\x07");
    let is_light = || matches!(paper(), Color::Rgb(red, green, _) if red < green && red > 200);
    wait_until(|| is_light().then_some(()), || "a light theme".into());
    reader.wait_for("0/1 reviewed");
}

#[test]
fn the_background_is_asked_for_again_when_the_user_returns() {
    let mut sandbox = one_line();
    sandbox.set_env("COLORTERM", "truecolor");
    let reader = open(&sandbox);
    for (keys, is_light) in [("\x1b]11;rgb:ffff/ffff/ffff\x07", true), (FOCUS, false)] {
        reader.press(keys);
        let is_now_light = || matches!(cell_at(&reader, "+ two").bgcolor(), Color::Rgb(200.., ..));
        wait_until(|| (is_now_light() == is_light).then_some(()), || format!("light: {is_light}"));
    }
}

#[test]
fn a_wrapped_reader_knows_the_background_or_brings_its_own() {
    let mut sandbox = one_line();
    sandbox.set_env("COLORTERM", "truecolor");
    let wrapped = Wrapped::start(&sandbox, &[]);
    let reader = wrapped.open_reader().wait_for("+ two");
    let tmux_asked = memchr::memmem::find(&reader.received(), b"\x1b]11;?").is_some();
    let has_own_paper = || reader.screen().cell(20, 80).unwrap().bgcolor() != Color::Default;
    wait_until(|| (has_own_paper() != tmux_asked).then_some(()), || "readable colours".into());
}

#[test]
fn without_colour_signs_and_underlines_tell_the_changes() {
    let mut sandbox = change("a.txt", "the old word\n", "the new word\n");
    sandbox.set_env("NO_COLOR", "1");
    let reader = open(&sandbox);
    reader.wait_for("- the old word").wait_for("+ the new word");
    assert!(cell_at(&reader, "new word").underline());
    let written = written(&reader);
    assert!(!regex::Regex::new(r"[34]8;[25];").unwrap().is_match(&written));
}

#[test]
fn an_empty_view_says_how_to_fill_it() {
    let sandbox = Sandbox::with_commit(&[("a.txt", "a\n")]);
    let reader = sandbox.open(&["review", "--unstaged"]);
    reader.wait_for("Nothing has changed").wait_for("S compares something else");
    reader.press("2").wait_for("c comments on a line");
    reader.press("F").wait_for("no open comment to send");
}

#[test]
fn the_header_counts_hidden_paths_and_a_key_lists_them() {
    let sandbox = shop();
    sandbox.git(&["update-index", "--assume-unchanged", "shop/views.py"]);
    sandbox.edit("shop/views.py", "/rates", "/secret");
    open(&sandbox).wait_for("1 hidden path (H)").press("H").wait_for("│ shop/views.py");
}

/// None of these quits, suspends or starts a program.
const HARMLESS_KEYS: &str =
    "   jjkknpp[]gGhl\r\rrucVOCdxxFyiwsoafz/NL=RH?123456\t\x04\x15\x10\x0f\x0e";

#[test]
fn no_run_of_keys_stops_the_reader() {
    let keys: Vec<_> = HARMLESS_KEYS.split_inclusive(|_| true).chain([ESC; 6]).collect();
    for (columns, rows) in [(20, 5), (80, 24), (180, 50)] {
        let sandbox = shop();
        let mut reader = open(&sandbox);
        reader.resize(columns, rows);
        for step in 0..600 {
            let random = usize::from(Digest::of(format!("{columns} {step}")).0[0]);
            reader.press(keys[random % keys.len()]);
        }
        // Ctrl+C closes whatever is open, and then quits.
        reader.press(&"\x03".repeat(4));
        assert_eq!(reader.exit_code(), 0, "at {columns}x{rows}:\n{}", reader.text());
    }
}
