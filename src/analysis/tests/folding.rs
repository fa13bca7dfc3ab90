//! What looks like a pure move or a mechanical edit, and is more than that.

use itertools::Itertools;

use super::{analysis, changes, edit, named};
use crate::domain::unit::{Change, Group, Priority};

#[test]
fn records_that_exchange_a_value_are_modified() {
    let toml = |a, b| format!("[[user]]\nid = 1\nadmin = {a}\n\n[[user]]\nid = 2\nadmin = {b}\n");
    let units = edit("a.toml", &toml(true, false), &toml(false, true));
    assert_eq!(changes(&units), "user.admin modified, user.admin modified");
    let yaml = |a, b| format!("id: 1\nreplicas: {a}\n---\nid: 2\nreplicas: {b}\n");
    assert_eq!(
        changes(&edit("a.yml", &yaml(5, 1), &yaml(1, 5))),
        "replicas modified, replicas modified"
    );
}

#[test]
fn records_that_only_shift_are_not_modified() {
    let bins = |from| (from..from + 8).map(|n| format!("[[bin]]\nname = 'b{n}'\n")).join("");
    let units = edit("a.toml", &bins(0), &bins(1));
    assert!(units.iter().filter(|it| it.change == Change::Modified).count() <= 1);
}

#[test]
fn a_swap_folds_only_where_the_order_says_nothing() {
    for (path, frame, a, b, folds) in [
        ("a.py", "_", "def f():\n    return 1\n", "def g():\n    return 2\n", true),
        ("a.py", "_", "def f():\n    return 1\n", "def f():\n    return 2\n", false),
        ("a.go", "_", "func init() { one() }\n", "func init() { two() }\n", false),
        ("A.java", "class A {\n_}\n", "void f(int a) { }\n", "void f(long a) { }\n", true),
        ("a.ts", "class A {\n_}\n", "@Get('me') me() { }\n", "@Get(':id') one() { }\n", false),
        ("a.yml", "_", "a: 1\n", "b: 2\n", true),
        ("a.yml", "_", "- name: save\n  run: x\n", "- name: wipe\n  run: y\n", false),
        (
            "a.json",
            "{\"exports\": {\n_\"z\": 3}}\n",
            "\"import\": 1,\n",
            "\"default\": 2,\n",
            false,
        ),
    ] {
        let file = |first, second| frame.replace('_', &format!("{first}{second}"));
        let units = edit(path, &file(a, b), &file(b, a));
        assert_eq!(units.iter().map(|it| it.group.is_some()).collect_vec(), [folds], "{a}");
    }
}

#[test]
fn a_move_folds_only_if_its_names_mean_the_same_there() {
    let read = "def read(text):\n    return loads(text)['data'][:LIMIT]\n";
    let head = |module, limit| format!("from {module} import loads\nLIMIT = {limit}\n");
    let moved_below = |other: &str| {
        let own = head("json", 1);
        let before = format!("=== a.py\n{own}{read}=== b.py\n{other}");
        let units = analysis(&before, &format!("=== a.py\n{own}=== b.py\n{other}{read}")).units;
        (changes(&units), units[0].group.is_some())
    };
    let imported = "from json import loads\nfrom a import LIMIT\n";
    assert_eq!(moved_below(imported), ("read moved from a.py".into(), true));
    for other in [imported.replace("json", "pickle"), head("json", 9)] {
        assert_eq!(moved_below(&other), ("read modified from a.py".into(), false), "{other}");
    }
}

#[test]
fn a_safeguard_that_is_dropped_in_many_places_does_not_fold() {
    let file = |line: &str| (0..5).map(|n| format!("{line}def f{n}():\n    return {n}\n")).join("");
    let folds = |line| edit("a.py", &file(line), &file("")).iter().all(|it| it.group.is_some());
    assert!(folds("@deprecated\n") && !folds("@login_required\n"));
}

#[test]
fn a_value_folds_only_together_with_what_it_is_given_to() {
    let file = |value| {
        let names = ["retries"; 5].into_iter().chain(["timeout"]).enumerate();
        names.map(|(n, name)| format!("def f{n}():\n    get({name}={value})\n")).join("")
    };
    let units = edit("a.py", &file(3), &file(0));
    assert_eq!(named(&units, "f0").group, Some(Group::Repeated("retries=3 → retries=0".into())));
    assert_eq!(named(&units, "f5").group, None);
}

#[test]
fn code_that_moves_to_a_name_with_another_meaning_does_not_fold() {
    let moved = |code: &str, from: &str, to: &str| {
        let before = format!("=== {from}\n{code}");
        let units = analysis(&before, &format!("=== {from}\n=== {to}\n{code}")).units;
        let unit = units.iter().find(|unit| unit.old_path.is_some()).unwrap();
        (unit.priority, unit.reasons[0].short.clone(), unit.group.is_some())
    };
    let test = "def test_total():\n    assert total([1, 2], coupon=None) == 3\n";
    assert_eq!(moved(test, "test_a.py", "test_b.py"), (Priority::P3, "moved only".into(), true));
    let hidden = (Priority::P1, "its file is no longer named like a test".into(), false);
    assert_eq!(moved(test, "test_a.py", "checks.py"), hidden);
    let function = "func Total(a, b int) int {\n\treturn a + b*2\n}\n";
    assert!(moved(function, "a.go", "b.go").2 && !moved(function, "a.go", "a_plan9.go").2);
}
