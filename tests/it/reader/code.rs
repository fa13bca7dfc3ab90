//! How lines of code are drawn, whatever is in them and however many there are.

use super::*;

#[test]
fn nothing_in_code_names_or_replies_reaches_the_terminal() {
    let sandbox = Sandbox::with_commit(&[]);
    sandbox.write("a\x1b]2;name\x07.txt", "x\x1b]2;code\x07 \u{202e}y\n");
    let reader = open(&sandbox);
    reader.wait_for("a␛]2;name␇.txt").wait_for("x␛]2;code␇ ‹U+202E›y");
    reader.press("c\x1b[200~see \x1b]2;paste\x07this\x1b[201~\r").wait_for("you: see this");
    let written = written(&reader);
    assert!(!written.contains("\x1b]2;") && !written.contains('\u{202e}'));
}

#[test]
fn tabs_are_drawn_alike_in_changed_lines_and_unfolded_context() {
    let before = numbered(40, "\tline");
    let sandbox = change("a.txt", &before, &before.replace("line 40.", "last"));
    let reader = open(&sandbox);
    reader.wait_for("unchanged lines").press("gjjjjj").wait_for("enter unfold").press(ENTER);
    let context = position(&reader, "line 20.").0;
    reader.press("G");
    assert_eq!(position(&reader, "last").0, context);
    reader.wait_for("+     last");
}

#[test]
fn changes_to_the_end_of_a_line_are_visible() {
    let sandbox = change("a.txt", "one\ntwo\nthree\n", "one\r\ntwo\nthree");
    open(&sandbox)
        .wait_for("- one ‹LF›")
        .wait_for("+ one ‹CRLF›")
        .wait_for("+ three ‹no final newline›");
}

#[test]
fn a_tab_that_became_spaces_is_visible() {
    let sandbox = change("Makefile", "all:\n\techo hi\n", "all:\n    echo hi\n");
    open(&sandbox).wait_for("-     echo hi ‹tab›").wait_for("+     echo hi ‹spaces›");
}

#[test]
fn a_selection_shows_just_the_lines_that_a_comment_will_quote() {
    let sandbox = change("a.txt", "same\nbefore\nend\n", "same\nafter\nend\n");
    let reader = open(&sandbox);
    let screen = frame_where(reader.press("gVG"), "a selection", |it| it.matches('┃').count() == 2);
    assert!(screen.lines().all(|line| !(line.contains('┃') && line.contains("before"))));
    reader.press("c").wait_for("Comment on a.txt:1-3");
}

#[test]
fn a_unit_without_lines_says_why() {
    let sandbox = change("logo.png", "\0one", "\0three");
    open(&sandbox).wait_for("╰ binary").press(" ").wait_for("1/1 reviewed");
}

#[test]
fn a_type_shows_where_its_methods_were_left_out() {
    let class = "class A:\n    size = 1\n\n    def f(self):\n        return 1\n\n    name = 'a'\n";
    let sandbox = change("a.py", class, &class.replace("size = 1", "size = 2"));
    let reader = open(&sandbox);
    assert!(!reader.wait_for("outside this unit").text().contains("def f"));
    reader.press("o").wait_for("def f").wait_for("whole file");
    reader.press("o").wait_for_no("def f").press("j").wait_for("enter whole file");
    reader.press(ENTER).wait_for("def f");
}

#[test]
fn side_by_side_pairs_the_lines_and_either_side_takes_a_comment() {
    let sandbox = change("a.txt", "same\nbefore\n", "same\nafter\n");
    let reader = open(&sandbox);
    reader.press("s").wait_for_screen("a pair", |screen| {
        screen.lines().any(|line| line.contains("- before") && line.contains("+ after"))
    });
    reader.press("hc").wait_for("Comment on a.txt:2 (old)");
}

#[test]
fn wide_text_wraps_whole_and_a_long_path_keeps_its_end() {
    let path = format!("{}の終わり.txt", "long/directory/".repeat(9));
    let sandbox = change(&path, "", &format!("{}👩‍💻終\n", "日本語".repeat(30)));
    let screen = frame(open_at(&sandbox, 61, 24).wait_for("終\n"), "/の終わり.txt");
    assert_eq!(screen.matches('語').count(), 30);
}

#[test]
fn a_huge_file_and_a_huge_line_open_at_their_change() {
    let (lines, filler) = (numbered(200_000, "line"), "word ".repeat(500_000));
    let sandbox = change("a.txt", &lines, &lines.replace("line 150000.", "edited"));
    let reader = open(&sandbox);
    wait_for_cursor_on(&reader, "edited");
    reader.press("o").wait_for("line 150010.").press("G").wait_for("line 200000.");

    let sandbox =
        change("a.txt", &format!("{filler}old {filler}"), &format!("{filler}new {filler}"));
    open(&sandbox).wait_for("more bytes").wait_for(" new ").wait_for("more of this line");
}

#[test]
fn thousands_of_untracked_files_start_no_process_each() {
    let mut sandbox = Sandbox::with_commit(&[]);
    for number in 0..2000 {
        sandbox.write(format!("notes/{number}.txt"), format!("note {number}\r\n"));
    }
    let calls = run_before_git(&mut sandbox, r#"echo "$*" >> "$0.calls""#).with_extension("calls");
    open(&sandbox).wait_for("0/2000 reviewed");
    let calls = sandbox.read(calls);
    assert!(calls.lines().count() < 20, "{calls}");
}
