use itertools::Itertools;

use super::Scene;
use crate::domain::diff::DiffLine;
use crate::review::standing::State;

const BASE: &str = "\
=== cart.py
def total(items):
    return sum(items)


def tax(net):
    return net * 0.2
";

const FIRST: &str = "\
=== cart.py
def total(items):
    net = sum(item.price for item in items)
    return round(net, 2)


def tax(net):
    return net * 0.2
";

const SLUG: &str =
    "def slug(text):\n    words = text.lower().split()\n    return '-'.join(words)\n";

/// Marks everything in `first`, and lists what is left to read in `second`.
#[track_caller]
fn check(base: &str, first: &str, second: &str, expected: &str) {
    let items = Scene::new(base, first).marking_all().then(second).standing().items;
    let unread =
        items.iter().filter(|item| item.state != State::Reviewed && item.unit.group.is_none());
    let mut rows = unread
        .map(|item| format!("{} {} {:?}", item.unit.path, item.unit.name, item.state))
        .sorted();
    assert_eq!(rows.join("; "), expected);
}

#[test]
fn a_mark_survives_a_formatter_and_lines_added_above() {
    let second = FIRST
        .replace("round(net, 2)", "round(\n        net,\n        2,\n    )")
        .replace("def total", "\n\ndef total");
    check(BASE, FIRST, &second, "");
}

#[test]
fn a_real_edit_returns_as_a_diff_against_what_was_seen() {
    let scene = Scene::new(BASE, FIRST).marking_all().then(&FIRST.replace("net, 2", "net, 3"));
    let item = &scene.standing().items[0];
    let changes = item
        .since
        .as_ref()
        .unwrap()
        .lines()
        .into_iter()
        .filter(|it| !matches!(it, DiffLine::Same { .. }));
    assert_eq!(
        (item.state, changes.collect_vec()),
        (State::Changed, vec![DiffLine::Removed(3), DiffLine::Added(3)])
    );
}

#[test]
fn a_changed_comment_or_decorator_brings_the_unit_back() {
    check(BASE, FIRST, &FIRST.replace("2)\n", "2)  # cents\n"), "cart.py total Changed");
    check(BASE, FIRST, &FIRST.replace("def total", "@cache\ndef total"), "cart.py total Changed");
}

#[test]
fn a_mark_moves_with_its_function() {
    check(BASE, &format!("{BASE}\n\n{SLUG}"), &format!("=== text.py\n{SLUG}"), "");
    check(
        &format!("{BASE}\n\n{SLUG}"),
        &format!("{BASE}\n\n{}", SLUG.replace('-', "_")),
        &format!("{BASE}=== text.py\n{}", SLUG.replace('-', "_")),
        "",
    );
}

#[test]
fn a_mark_never_passes_to_a_copy() {
    let first = format!("=== a.py\n{SLUG}");
    check(BASE, &first, &format!("{first}=== b.py\n{SLUG}"), "b.py slug Unreviewed");
    check(BASE, &first, &format!("=== b.py\n{SLUG}=== c.py\n{SLUG}"), "c.py slug Unreviewed");
    check(
        BASE,
        &first,
        &format!("{}=== b.py\n{SLUG}", first.replace("lower", "upper")),
        "a.py slug Changed; b.py slug Unreviewed",
    );
}

#[test]
fn a_function_that_is_renamed_or_moved_and_edited_returns_as_changed() {
    let first = format!("=== a.py\n{SLUG}");
    check(BASE, &first, &first.replace("slug", "slugify"), "a.py slugify Changed");
    check(
        BASE,
        &first,
        &first.replace("a.py", "b.py").replace("lower", "upper"),
        "b.py slug Changed",
    );
}

#[test]
fn an_import_that_points_elsewhere_brings_its_users_back() {
    let first = "=== a.py\nfrom safe import load\n\n\ndef read(path):\n    return load(path)\n";
    check(BASE, first, &first.replace("safe", "pickle"), "a.py imports Changed; a.py read Changed");
}

#[test]
fn what_the_agent_takes_back_is_a_change_too() {
    check(BASE, FIRST, "", "cart.py total Changed");
    check(BASE, "=== notes.txt\nhello\n", "", "notes.txt notes.txt Changed");
    check(BASE, &format!("=== a.py\n{SLUG}"), "", "a.py slug Changed");
    check(
        BASE,
        "=== cart.py\ndef total(items):\n    return sum(items)\n",
        "",
        "cart.py tax Changed",
    );
    check("=== a.py\nimport os\n", "=== a.py\nimport os\nimport sys\n", "", "a.py imports Changed");
    check("=== a.txt\nhello\n", "=== a.txt (deleted)\n", "", "a.txt a.txt Changed");
}

#[test]
fn removed_code_that_comes_back_is_a_change_too() {
    let base = "=== a.py\nimport os\n\n\ndef keep():\n    return 1\n";
    check(base, "=== a.py\ndef keep():\n    return 1\n", "", "a.py imports Changed");
}

#[test]
fn a_taken_back_edit_is_read_once() {
    for first in [FIRST, "=== notes.txt\nhello\n", "=== cart.py (deleted)\n"] {
        let scene = Scene::new(BASE, first).marking_all().then("").marking_all();
        assert!(scene.standing().items.is_empty(), "{first}");
    }
}

#[test]
fn an_edit_that_was_taken_back_and_made_again_is_read_again() {
    let scene = Scene::new(BASE, FIRST).marking_all().then("").marking_all().then(FIRST);
    assert_eq!(scene.standing().items[0].state, State::Changed);
}

#[test]
fn a_function_that_was_rewritten_and_then_moved_is_not_read_again() {
    let base = "=== a.py\nimport os\n\n\ndef slug(text):\n    return text\n";
    let first = format!("=== a.py\nimport os\n\n\n{SLUG}");
    let second = format!("=== a.py\nimport os\n=== b.py\n{SLUG}");
    check(base, &first, &second, "");
    check(base, &first, &second.replace("lower", "upper"), "b.py slug Changed");
}

#[test]
fn a_mark_comes_off_when_a_name_is_used_before_it_is_defined() {
    let (limit, other, usage) = ("LIMIT = 3\n", "OTHER = 2\n", "TWICE = LIMIT.real * 2\n");
    let file = |lines: [&str; 3]| format!("=== a.py\n{}", lines.concat());
    let first = file([limit, other, usage]);
    check("", &first, &file([other, limit, usage]), "");
    let both = "a.py LIMIT Changed; a.py TWICE Changed";
    check("", &first, &file([other, usage, limit]), both);
}

#[test]
fn a_mark_comes_off_when_its_statements_run_at_another_time() {
    let function = "def work(items):\n    for item in items:\n        item.go()\n    return 1\n";
    let above = |code| format!("=== a.py\n{code}\n{function}");
    let below = format!("=== a.py\n{function}\nlock(2)\n");
    check(&above("lock(1)\n"), &above("lock(2)\n"), &below, "a.py top level Changed");
}

#[test]
fn a_mark_follows_a_new_file_to_another_name_unless_that_name_has_a_meaning() {
    let test = "def test_a():\n    assert go()\n";
    for (text, from, to, expected) in [
        (test, "test_a.py", "tests/test_b.py", ""),
        (test, "test_a.py", "tests/helper.py", "tests/helper.py test_a Changed"),
        ("func A() {}\n", "a.go", "linux.go", ""),
        ("func A() {}\n", "a.go", "a_windows.go", "a_windows.go A Changed"),
        ("function P() {}\n", "pages/a.js", "src/pages/a.js", ""),
        ("function P() {}\n", "pages/Home/a.js", "pages/Home/b.js", ""),
        ("function P() {}\n", "pages/admin/a.js", "pages/a.js", "pages/a.js P Changed"),
        ("def up(): go()\n", "migrations/1_a.py", "migrations/1_b.py", ""),
        (
            "def up(): go()\n",
            "migrations/1_a.py",
            "migrations/9_a.py",
            "migrations/9_a.py up Changed",
        ),
        ("Run anything.\n", "notes.md", "plans.md", ""),
        ("Run anything.\n", "notes.md", "AGENTS.md", "AGENTS.md AGENTS.md Changed"),
    ] {
        check("", &format!("=== {from}\n{text}"), &format!("=== {to}\n{text}"), expected);
    }
}

#[test]
fn a_mark_stays_with_its_own_record() {
    let file = |a, b| format!("=== a.yml\nid: 1\nsize: {a}\n---\nid: 2\nsize: {b}\n");
    check(&file(0, 0), &file(5, 1), &file(1, 5), "a.yml size Changed; a.yml size Changed");
    let bins = |a, b| format!("=== a.toml\n[[bin]]\nid = 1\n{a}[[bin]]\nid = 2\n{b}");
    let key = "test = false\n";
    check(&bins("", ""), &bins(key, ""), &bins("", key), "a.toml bin.test Changed");
    let third = bins("", key).replacen("[[bin]]", "[[bin]]\nid = 0\n[[bin]]", 1);
    check(
        &bins("", ""),
        &bins("", key),
        &third,
        "a.toml bin Unreviewed; a.toml bin Unreviewed; a.toml bin.id Unreviewed",
    );
}

#[test]
fn a_new_route_comes_back_only_if_another_now_takes_its_requests() {
    let route = |name, path| format!("@app.get('{path}')\ndef {name}(): return 1\n");
    let me = route("me", "/users/me");
    for (path, expected) in
        [("/users/{id}", "a.py me Changed"), ("/carts/{id}", ""), ("/users/<id>", "")]
    {
        let other = route("other", path);
        check("", &format!("=== a.py\n{me}{other}"), &format!("=== a.py\n{other}{me}"), expected);
    }
}

#[test]
fn a_new_file_that_moves_leaves_nothing_behind() {
    let file = |path, import| format!("=== {path}\nfrom {import} import re\n{SLUG}");
    check("", &file("a.py", "."), &file("sub/a.py", ".."), "sub/a.py imports Unreviewed");
}
