//! The order, its priorities and reasons, and what folds.

use itertools::Itertools;

use super::{analysis, analysis_of, edit, named};
use crate::analysis::dismiss;
use crate::analysis::inline::InlineProject;
use crate::domain::finding::Rule;
use crate::domain::unit::{Group, Priority, Unit};

fn queue(units: &[Unit]) -> String {
    units.iter().map(|unit| format!("{} {}", unit.priority, unit.name)).join(", ")
}

const BEFORE: &str = "=== CHANGES.txt
=== Cargo.lock
=== a_test.py
def test_a():
    assert 1
=== b.py
def tidy(): go( )
def plain(x):
    return x
def forks(x):
    return x + 1
def charge(x):
    return 2
def buy():
    charge(*cart)
def run(x):
    return 3
def erase(x):
    if x.locked:
        return
    x.erase()
=== z.txt
";

const AFTER: &str = "=== CHANGES.txt
Many words about all that is new.
=== Cargo.lock
a
=== a_test.py
def test_a():
    assert 2
=== b.py
def tidy(): go()
def plain(x):
    return -x
def forks(x):
    for y in x:
        if y > 1:
            go(y)
def charge(x, y):
    return 2
def buy():
    charge(*cart)
def run(x):
    return eval(x)
def erase(x):
    x.erase()
=== z.txt
>>>>>>> topic
";

#[test]
fn the_queue_runs_from_what_is_broken_to_what_is_folded() {
    let units = analysis(BEFORE, AFTER).units;
    let expected = "P0 z.txt, P1 erase, P1 run, P1 charge, P2 forks, P2 plain, P3 test_a, \
        P3 CHANGES.txt, P3 tidy, P3 Cargo.lock";
    assert_eq!(queue(&units), expected);
    let reasons = |name| named(&units, name).reasons.iter().map(|it| &it.short).join(", ");
    assert_eq!(reasons("charge"), "parameters changed, 1 caller");
    assert_eq!(reasons("forks"), "2 conditions changed");
}

#[test]
fn a_dismissed_finding_no_longer_raises_its_unit() {
    let mut analysis = analysis(BEFORE, AFTER);
    let id = named(&analysis.units, "run").id;
    dismiss(&mut analysis, &[(id, Rule::DynamicEval)]);
    assert!(queue(&analysis.units).contains("P1 charge, P2 forks, P2 run"));
}

#[test]
fn a_lock_outranks_a_long_table_and_a_name_raises_nothing() {
    let table = (0..500).map(|n| format!("(\"w{n}\", \"v{n}\"),\n")).join("");
    let after = format!(
        "const AUTH_PASSWORD_WORDS: &[(&str, &str)] = &[\n{table}];\n\
        fn bump(n: &Mutex<u8>) {{\n    *n.lock().unwrap() += 1;\n}}\n"
    );
    assert_eq!(queue(&edit("auth.rs", "", &after)), "P2 bump, P2 AUTH_PASSWORD_WORDS");
}

#[test]
fn a_new_type_comes_just_before_its_members() {
    let after = "def f(x):\n    return x\nclass A:\n    def m(self, x):\n        if x:\n            x.go()\n";
    assert_eq!(queue(&edit("a.py", "", after)), "P2 A, P2 A.m, P2 f");
}

#[test]
fn a_short_new_file_is_read_from_top_to_bottom() {
    let file = |name: &str| {
        format!(
            "=== {name}.py\nimport os\ndef {name}_plain(): os.sync()\ndef {name}_forks(x):\n    if x: os.sync()\n"
        )
    };
    let expected = "P2 imports, P2 a_plain, P2 a_forks, P2 imports, P2 b_plain, P2 b_forks";
    assert_eq!(queue(&analysis("", &(file("a") + &file("b"))).units), expected);
}

#[test]
fn a_constant_has_uses_and_no_callers() {
    let file = |rate| format!("RATE = {rate}\ndef tax(n):\n    return n * RATE\n");
    assert_eq!(edit("a.py", &file(1), &file(2))[0].reasons[0].short, "1 use");
}

#[test]
fn one_edit_in_many_places_folds_but_not_one_with_more_to_it() {
    let file = |word: &str, last: &str| {
        let calls =
            (0..6).map(|n| format!("function f{n}() {{\n  draw({n}, {word}, !{word})\n}}\n"));
        format!("{}function g() {{\n  draw({last}, {word})\n}}\n", calls.format(""))
    };
    let units = edit("a.js", &file("isFlat", "1"), &file("depth", "2"));
    assert_eq!((units[0].name.as_str(), &units[0].group), ("g", &None));
    let group = Some(Group::Repeated("isFlat → depth".to_owned()));
    assert_eq!(units.iter().filter(|unit| unit.group == group).count(), 6);
}

#[test]
fn a_name_that_discards_its_value_has_no_uses() {
    let user = "func f() {\n\t_, err = g()\n}\n";
    let units = edit("a.go", user, &format!("var _ Shape = Box{{}}\n{user}"));
    assert_eq!(named(&units, "_").callers.len(), 0);
}

#[test]
fn a_condition_that_is_rewritten_in_many_places_does_not_fold() {
    let file = |test: &str| {
        (0..6).map(|n| format!("def f{n}(x):\n    if x {test}:\n        go({n})\n")).join("")
    };
    let units = edit("a.py", &file("> 0"), &file(">= 0"));
    assert_eq!(units.iter().filter(|unit| unit.group.is_none()).count(), 6);
}

#[test]
fn only_a_contract_that_may_break_a_call_comes_before_logic() {
    for (parameters, priority, reason) in [
        ("n: int, tip=1", Priority::P1, "parameters changed"),
        ("n: float, tip=0", Priority::P2, "parameter types changed"),
        ("n: int, tip=0, note=None", Priority::P2, "1 caller"),
    ] {
        let file =
            |parameters| format!("def pay({parameters}):\n    return n\ndef buy():\n    pay(1)\n");
        let units = edit("a.py", &file("n: int, tip=0"), &file(parameters));
        assert_eq!((units[0].priority, units[0].reasons[0].short.as_str()), (priority, reason));
    }
}

#[test]
fn a_change_cannot_make_a_file_fold() {
    let header = "// Code generated by a tool. DO NOT EDIT.\n";
    let (old, new) = ("package a\nvar N = 1\n", "package a\nvar N = 2\n");
    let is_folded = |units: &[Unit]| units.iter().any(|unit| unit.group == Some(Group::Generated));
    assert!(is_folded(&edit("a.go", &format!("{header}{old}"), &format!("{header}{new}"))));
    assert!(is_folded(&analysis("", &format!("=== a.pb.go\n{new}")).units));
    assert!(!is_folded(&edit("a.go", old, &format!("{header}{new}"))));

    let mut project = InlineProject::new("", &format!("=== a.go\n{header}{new}"));
    project.files[0].generated = true;
    assert!(!is_folded(&analysis_of(&project).units));

    let mut project = InlineProject::new("=== a.min.js\nf(1)\n", "=== a.min.js\nf(2)\n");
    project.files[0].old_path = Some("a.js".into());
    assert!(!is_folded(&analysis_of(&project).units));
}

#[test]
fn a_unit_with_an_introduced_finding_never_folds() {
    let units = edit("a_pb2.py", "x = 1\n", "x = eval(y)\n");
    assert_eq!((&units[0].group, units[0].priority), (&None, Priority::P1));
}

#[test]
fn the_result_does_not_depend_on_the_number_of_threads() {
    let with = |threads| {
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| format!("{:?}", analysis(BEFORE, AFTER).units))
    };
    assert_eq!(with(1), with(5));
}
