//! Which symbols are taken for one another, and the word for what happened to them.

use super::{analysis, changes, edit, named};
use crate::domain::unit::Group;

#[track_caller]
fn check(path: &str, before: &str, after: &str, expected: &str) {
    assert_eq!(changes(&edit(path, before, after)), expected);
}

const WEIGH: &str = "def weigh(parcel):
    grams = sum(item.grams * item.count for item in parcel.items)
    padding = parcel.box.volume * DENSITY
    label = printer.label_for(parcel.address)
    return round(grams + padding + label.grams, 2)
";

#[test]
fn layout_is_format_and_words_about_code_are_comments() {
    check(
        "a.py",
        "def f(a, b='x'):\n    go(a)\n",
        "def f(\n  a,\n  b=\"x\",\n):\n  go(a)\n",
        "f format",
    );
    check(
        "a.go",
        "package a\nfunc F() {\n\t// why\n}\n",
        "package a\nfunc F() {\n\t// how\n}\n",
        "F comments",
    );
    check("a.rs", "fn f() {}\nfn g() {}\n", "fn f() {}\n\nfn g() {}\n", "g format");
}

#[test]
fn what_only_looks_like_layout_is_modified() {
    for (path, before, after) in [
        ("a.py", "def f():\n  if x:\n    a()\n    b()\n", "def f():\n  if x:\n    a()\n  b()\n"),
        ("a.py", "def f():\n  return (1,)\n", "def f():\n  return (1)\n"),
        ("a.rs", "fn f() { say(\"a b\") }\n", "fn f() { say(\"a  b\") }\n"),
        ("a.py", "def f():\n  return (1 +\n", "def f():\n  return (1  +\n"),
    ] {
        let units = edit(path, before, after);
        assert!(units.iter().all(|unit| unit.change.word() == "modified"), "{}", changes(&units));
    }
    check("a.xyz", "a b\n", "a  b\n", "a.xyz modified");
}

#[test]
fn top_level_code_and_items_in_macros_are_units() {
    check("a.js", "function f() {}\nf(1)\n", "function f() {}\nf(2)\n", "top level modified");
    check(
        "a.rs",
        "on_unix! {\n  fn f() { a() }\n}\n",
        "on_unix! {\n  fn f() { b() }\n}\n",
        "f modified",
    );
    check("a.py", "import a\nimport b\n", "import b\nimport a\n", "imports modified");
}

#[test]
fn a_shared_brace_does_not_make_a_neighbour_change() {
    let units = edit(
        "a.rs",
        "fn a() {\n    go();\n}\n",
        "fn a() {\n    go();\n}\n\nfn b() {\n    go();\n}\n",
    );
    assert_eq!((changes(&units), units[0].added()), ("b added".to_owned(), &[4, 5, 6, 7][..]));
}

#[test]
fn a_statement_that_moves_past_a_function_is_modified() {
    check("a.py", &format!("{WEIGH}start()\n"), &format!("start()\n{WEIGH}"), "top level modified");
}

#[test]
fn overloads_are_told_apart_by_their_parameters() {
    let class = |members: &[&str]| format!("class A {{\n{}\n}}\n", members.join("\n"));
    let (number, text) = ("int f(int n) { return n; }", "int f(String s) { return 0; }");
    check("A.java", &class(&[number, text]), &class(&[text]), "A.f removed");
    check(
        "A.java",
        &class(&[number, text]),
        &class(&[&text.replace('0', "1")]),
        "A.f modified, A.f removed",
    );
    check(
        "A.java",
        &class(&[number, text]),
        &class(&[&number.replace("int n", "long n"), text]),
        "A.f signature",
    );
}

#[test]
fn a_rename_is_found_by_its_body_even_when_edited() {
    let renamed = WEIGH.replace("weigh", "mass");
    check("a.py", WEIGH, &renamed, "mass renamed was weigh");
    check("a.py", WEIGH, &renamed.replace(", 2)", ", 3)"), "mass renamed was weigh");
}

#[test]
fn symbols_stay_apart_when_unlike_or_when_two_could_be_the_one() {
    check("a.py", WEIGH, "def ship(order):\n    return post(order)\n", "ship added, weigh removed");
    let twins = WEIGH.replace("weigh", "one") + &WEIGH.replace("weigh", "two");
    check("a.py", WEIGH, &twins, "one added, two added, weigh removed");
}

#[test]
fn a_move_lists_all_its_lines_and_folds_only_if_it_is_pure() {
    let before = format!("=== a.py\nLIMIT = 1\n{WEIGH}");
    let units = analysis(&before, &format!("=== a.py\nLIMIT = 1\n=== b.py\n{WEIGH}")).units;
    assert_eq!(changes(&units), "weigh moved from a.py");
    assert_eq!(
        (units[0].removed(), units[0].added()),
        (&[2, 3, 4, 5, 6][..], &[1, 2, 3, 4, 5][..])
    );
    assert_eq!(units[0].group, Some(Group::Moved));

    let edited = WEIGH.replace("grams + padding", "grams - padding");
    let units = analysis(&before, &format!("=== a.py\nLIMIT = 1\n=== b.py\n{edited}")).units;
    assert_eq!((changes(&units).as_str(), &units[0].group), ("weigh modified from a.py", &None));
}

#[test]
fn of_two_functions_that_swap_places_the_shorter_has_moved() {
    let short = "def one():\n    return 1\n";
    check("a.py", &format!("{short}{WEIGH}"), &format!("{WEIGH}{short}"), "one moved");
}

#[test]
fn members_follow_their_renamed_type() {
    let class = "class Box:\n    def size(self):\n        return self.wide * self.high * self.deep\n\n    \
        def is_flat(self):\n        return self.deep == 0 or self.high == 0\n\n    def tag(self):\n        return 1\n";
    let renamed = class.replace("Box", "Crate");
    check("a.py", class, &renamed, "Crate renamed was Box");
    check(
        "a.py",
        class,
        &renamed.replace("return 1", "return 2"),
        "Crate renamed was Box, Crate.tag modified was Box.tag",
    );
}

#[test]
fn a_method_that_finds_itself_in_another_class_is_a_unit() {
    let method = "    def total(self):\n        return sum(line.price * line.count for line in self.lines)\n";
    let before = format!("class A:\n    x = 1\n{method}");
    let units = edit("a.py", &before, &format!("class A:\n    x = 1\nclass B:\n{method}"));
    let total = named(&units, "B.total");
    assert_eq!((total.old_name.as_deref(), &total.group), (Some("A.total"), &None));
}

#[test]
fn a_new_key_is_one_unit_with_the_keys_below_it_and_a_new_document_is_one_unit() {
    check("a.yml", "a: 1\n", "a: 1\nb:\n  c: 1\n  d: 2\n", "b added");
    assert_eq!(changes(&analysis("", "=== a.md\n# A\n\n## B\n").units), "a.md added");
}
