use std::fmt::Write;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::Scene;
use crate::domain::source::LineRange;
use crate::domain::unit::Side;
use crate::review::thread::Fate;

/// Comments on the lines of `then` that end in `<<`, and expects them on those of `now`, or nowhere.
#[track_caller]
fn check(then: &str, now: &str, fate: Fate) {
    let (path, lines) = marked(then).unwrap();
    let scene =
        Scene::new("", &then.replace(" <<", "")).commenting(Side::New, &path, lines, "why?");
    let thread = scene.then(&now.replace(" <<", "")).standing().threads.remove(0);
    let found =
        thread.lines().map(|lines| (thread.place.path.as_ref().unwrap().to_string(), lines));
    assert_eq!((found, thread.place.fate), (marked(now), fate));
}

fn marked(files: &str) -> Option<(String, LineRange)> {
    files.split("=== ").find_map(|file| {
        let lines: Vec<_> = (0..)
            .zip(file.lines())
            .filter(|(_, it)| it.ends_with("<<"))
            .map(|(at, _)| at)
            .collect();
        Some((file.lines().next()?.to_owned(), LineRange::new(*lines.first()?, *lines.last()?)))
    })
}

const PAY: &str = "\
=== pay.js
function charge(order) {
  if (order.empty) {
    skip(order)
  }
  if (order.large) {
    audit(order)
  }
  return gateway.send(order.total)
}
";

fn on(text: &str, line: &str) -> String {
    text.replacen(line, &format!("{line} <<"), 1)
}

#[test]
fn it_follows_lines_inserted_above() {
    let then = on(PAY, "audit(order)");
    check(&then, &then.replace("function", "const a = 1\n\nfunction"), Fate::Untouched);
    check(
        &then,
        &then.replace("  if (order.empty)", "  log()\n  if (order.empty)"),
        Fate::EditedNearby,
    );
}

#[test]
fn it_stays_on_a_line_that_is_edited_or_wrapped() {
    let then = on(PAY, "order.total)");
    check(&then, &then.replace("order.total)", "order.total, retries)"), Fate::Edited);
    check(
        &then,
        &then.replace("send(order.total) <<", "send( <<\n    order.total <<\n  )"),
        Fate::Edited,
    );
}

#[test]
fn it_is_outdated_once_its_line_is_gone() {
    let then = on(PAY, "audit(order)");
    check(&then, &PAY.replace("audit(order)", "throw new Refusal()"), Fate::Outdated);
    check(&then, "=== pay.js\nfunction other() {}\n", Fate::Outdated);
    check(&then, "", Fate::Outdated);
}

#[test]
fn a_lone_brace_keeps_to_its_own_block() {
    let then = on(PAY, "audit(order)\n  }");
    check(
        &then,
        &then.replace("  if (order.empty) {\n    skip(order)\n  }\n", ""),
        Fate::EditedNearby,
    );
    check(&then, &PAY.replace("  if (order.large) {\n    audit(order)\n  }\n", ""), Fate::Outdated);
    check(
        &then,
        &then.replace("  return", "  if (late) {\n    warn()\n  }\n  return"),
        Fate::EditedNearby,
    );
}

#[test]
fn it_follows_its_function_through_a_move_and_a_rename() {
    let then = on(PAY, "audit(order)");
    check(
        &then,
        &format!("=== pay.js\nlet a\n{}", then.replace("pay.js", "bill.js")),
        Fate::Untouched,
    );
    check(&then, &then.replace("charge", "bill"), Fate::EditedNearby);
}

#[test]
fn it_never_jumps_to_a_twin_that_was_there_all_along() {
    let twin = PAY.replace("pay.js", "copy.js");
    check(
        &format!("{}{twin}", on(PAY, "audit(order)")),
        &format!("=== pay.js\nlet a\n{twin}"),
        Fate::Outdated,
    );
}

#[test]
fn it_keeps_to_its_own_overload() {
    let (first, second) = (
        "  int size(int n) {\n    return 0;\n  }\n",
        "  int size(String s) {\n    return 0;\n  }\n",
    );
    let class = |body: &str| format!("=== A.java\nclass A {{\n{body}}}\n");
    check(
        &class(&(first.to_owned() + &on(second, "0;"))),
        &class(&on(second, "0;")),
        Fate::Untouched,
    );
    check(&class(&(on(first, "0;") + second)), &class(second), Fate::Outdated);
}

#[test]
fn it_follows_plain_text_and_a_range() {
    let then = "=== notes.txt\nintroduction\nfirst point <<\nsecond point <<\n";
    check(then, &then.replace("introduction", "title\n\nintroduction"), Fate::Untouched);
    check(then, &then.replace("second", "between\nsecond"), Fate::Edited);
}

#[test]
fn a_comment_on_a_removed_line_says_whether_its_replacement_changed() {
    let first = PAY.replace("audit(order)", "log(order)");
    let fate_after = |second: &str| {
        let scene = Scene::new(PAY, &first).commenting(
            Side::Old,
            "pay.js",
            LineRange::single(6),
            "keep it",
        );
        let thread = scene.then(second).standing().threads.remove(0);
        (thread.lines(), thread.place.fate)
    };
    assert_eq!(
        fate_after(&first.replace("skip", "pass")),
        (Some(LineRange::single(6)), Fate::Untouched)
    );
    let indented = first.replace("\n  ", "\n\t\t");
    assert_eq!(fate_after(&indented), (Some(LineRange::single(6)), Fate::Untouched));
    assert_eq!(fate_after(PAY), (Some(LineRange::single(6)), Fate::Edited));
}

/// A program as functions of blocks, each block known by a number that its code also shows.
#[derive(Debug, Clone)]
struct Program {
    functions: Vec<Function>,
    numbers_used: usize,
}

#[derive(Debug, Clone)]
struct Function {
    file: usize,
    name: usize,
    blocks: Vec<usize>,
}

/// A path and a line number.
type Line = (String, u32);
/// A block, and a row of it.
type Owner = (usize, usize);

impl Program {
    fn new() -> Self {
        let function = |n| Function { file: n % 2, name: n, blocks: (n * 4..n * 4 + 4).collect() };
        Self { functions: (0..4).map(function).collect(), numbers_used: 16 }
    }

    fn edit(&mut self, (kind, which, at): (u8, usize, usize)) {
        self.numbers_used += 1;
        let (fresh, which) = (self.numbers_used, which % self.functions.len());
        let blocks = &mut self.functions[which].blocks;
        let at = at % blocks.len();
        match kind {
            0 | 1 => blocks.insert(at, fresh),
            2 | 3 if blocks.len() > 1 => drop(blocks.remove(at)),
            4 => blocks.swap(0, at),
            5 => self.functions[which].file ^= 1,
            6 => self.functions[which].name = fresh,
            7 => self.functions.swap(0, which),
            8 if self.functions.len() > 1 => drop(self.functions.remove(which)),
            _ => self
                .functions
                .insert(which, Function { file: at % 2, name: fresh, blocks: vec![fresh] }),
        }
    }

    /// The files, and for each of their lines what it is part of.
    fn write(&self) -> (String, Vec<(Line, Owner)>) {
        let (mut text, mut owners) = (String::new(), Vec::new());
        for file in 0..2 {
            let (path, mut line) = (format!("f{file}.js"), 0);
            writeln!(text, "=== {path}").unwrap();
            for function in self.functions.iter().filter(|function| function.file == file) {
                writeln!(text, "function task{}() {{", function.name).unwrap();
                for block in &function.blocks {
                    writeln!(text, "  if (ready{block}(flag{block})) {{\n    retry()\n  }}")
                        .unwrap();
                    owners.extend(
                        (0..3).map(|row| ((path.clone(), line + 2 + row as u32), (*block, row))),
                    );
                    line += 3;
                }
                text += "}\n";
                line += 2;
            }
        }
        (text, owners)
    }
}

proptest! {
    #![proptest_config(Config { cases: 150, rng_seed: RngSeed::Fixed(3), failure_persistence: None, ..Config::default() })]

    /// Two of a block's three lines are the same in every block, which is what misleads a diff.
    #[test]
    fn random_edits_never_put_a_comment_on_other_code(edits in prop::collection::vec((0..10_u8, 0..9_usize, 0..9_usize), 1..6)) {
        let mut program = Program::new();
        let (text, before) = program.write();
        let comment = |scene: Scene, ((path, line), _): &(Line, _)| scene.commenting(Side::New, path, LineRange::single(*line), "?");
        let scene = before.iter().fold(Scene::new("", &text), comment);
        for edit in edits { program.edit(edit); }
        let (text, after) = program.write();
        for (thread, (_, owner)) in scene.then(&text).standing().threads.iter().zip(&before) {
            let Some(lines) = thread.lines() else { continue };
            let place = (thread.place.path.as_ref().unwrap().to_string(), lines.first);
            let found = after.iter().find(|(at, _)| *at == place).map(|(_, owner)| owner);
            prop_assert_eq!(found, Some(owner), "in\n{}", text);
        }
    }
}
