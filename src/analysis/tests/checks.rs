//! Guards, assertions and tests that were lost, and those that only look it.

use super::analysis;
use super::findings::{check, check_body, findings, function};

const GUARD: &str = "if not x.allowed:\n    raise Denied()\n";

#[test]
fn a_guard_is_removed_only_when_nothing_takes_its_place() {
    let guarded = format!("{GUARD}db.erase(x)");
    check_body(&guarded, "db.erase(x)", "guard-removed:2");
    check_body(&guarded, &guarded.replace("allowed", "owned"), "");
    check_body(&guarded, "if x.allowed:\n    db.erase(x)", "");
    let helper = function("permit", &GUARD.replace("x.", "db."));
    check(
        "a.py",
        &function("f", &guarded),
        &(function("f", "permit(x, 1)\ndb.erase(x)") + &helper),
        "",
    );
    check("a.py", &function("f", &guarded), "", "");
    let two = "if x.old or x.big:\n    return\nif x.odd:\n    return\ngo(x)";
    let one = function("f", "if unfit(db, x):\n    return\ngo(x)")
        + &function("unfit", "return x.old or x.big or x.odd");
    check("a.py", &function("f", two), &one, "");
}

#[test]
fn an_edit_to_the_line_that_a_guard_protected_does_not_excuse_its_loss() {
    let total = "return sum(i.price for i in x.items)";
    let guarded = format!("if not x.items:\n    return 0\n{total}");
    check_body(&guarded, &total.replace("price", "price * i.qty"), "guard-removed:2");
    check_body("if not x or not db:\n    return\ndb.save(x)", "db.save(x, 1)", "guard-removed:2");
}

#[test]
fn an_early_return_that_is_rewritten_with_its_surroundings_is_no_lost_guard() {
    let body = "a = x.a\nb = x.b\nif a > b:\n    return 0\nreturn b - a";
    check_body(body, "return gap(x)", "");
    check_body(&body.replace("return 0", "raise Late()"), "return gap(x)", "guard-removed:4");
    check_body("if x.empty:\n    return 0\nreturn x.sum", "return x.sum", "guard-removed:2");
    let go = |body: &str| format!("package a\nfunc F() error {{\n{body}\nreturn nil\n}}\n");
    let checked = go("err := save()\nif err != nil {\nreturn err\n}");
    check("a.go", &checked, &go("err := save()"), "guard-removed:4");
    check("a.go", &checked, &go("log()"), "");
    let read = go("text, err := read()\nif err != nil {\nreturn err\n}\nshow(text)");
    check("a.go", &read, &go("text, _ := read()\nshow(text)"), "guard-removed:4");
}

#[test]
fn an_assertion_is_removed_only_when_nothing_takes_its_place() {
    let test = |body: &str| function("test_sum", body);
    let both = test("assert x.total == 2\nassert x.count > 0");
    check("test_a.py", &both, &test("assert x.count > 0"), "assertion-removed:2");
    check("test_a.py", &both, &both.replace('2', "3"), "");
    let split = test("assert x.count > 0") + &function("test_total", "assert x.total == 2");
    check("test_a.py", &both, &split, "");
}

#[test]
fn a_test_is_removed_unless_it_was_renamed_or_moved() {
    let test = function("test_sum", "assert total(x, [1, 2]) == 3");
    check("test_a.py", &test, "", "test-removed:1");
    check("test_a.py", &test, &test.replace("test_sum", "test_total"), "");
    let moved = analysis(
        &format!("=== test_a.py\n{test}"),
        &format!("=== test_a.py\n=== test_b.py\n{test}"),
    );
    assert_eq!(findings(&moved.units), "");
}

#[test]
fn something_unrelated_does_not_make_up_for_a_guard() {
    let guard = "if not user.owns(doc):\n    raise Denied()\n";
    let before = format!("{guard}doc.lock(user)\ndoc.erase()");
    for after in [
        "doc.lock(user)\nif doc.size > LIMIT:\n    raise TooBig()\ndoc.erase()",
        "doc.lock(user)\nif doc.size > user.quota:\n    raise Denied()\ndoc.erase()",
        "if db.is_closed:\n    raise Closed()\ndoc.lock(user)\ndoc.erase()",
        "doc.lock(user)\nif doc.is_big:\n    compress(doc)\ndoc.erase()",
        "doc.lock(user)\ndoc.erase()\ncheck_quota(db)",
        "log(user, doc)\ndoc.lock(user)\ndoc.erase()",
        "if not user.owns(doc): log(Denied)\ndoc.lock(user)\ndoc.erase()",
        "if not user.owns(doc):\n    log('denied')\ndoc.lock(user)\ndoc.erase()",
    ] {
        check_body(&before, after, "guard-removed:2");
    }
    check_body(
        "if not x:\n    return\ngo(x)",
        "if db.count == 0:\n    return\ngo(x)",
        "guard-removed:2",
    );
    let (before, bare) = (function("f", &before), function("f", "doc.lock(user)\ndoc.erase()"));
    let helper = "    sweep(db, x)\n".to_owned()
        + &function("sweep", "if db.is_closed:\n    return\ndb.vacuum()");
    let sibling = function("archive", &format!("{guard}doc.pack()"));
    for other in [helper, sibling] {
        check("a.py", &before, &(bare.clone() + &other), "guard-removed:2");
    }
}

#[test]
fn a_guard_that_was_restated_grew_or_moved_is_not_removed() {
    let guard = "if x.mode == 'strict':\n    raise Invalid('dates cannot be shown')\n";
    let before = format!("{guard}show(db)");
    check_body(&before, "give_up_if(x.mode == 'strict')\nshow(db)", "");
    check_body(&before, "validate(x)\nshow(db)", "");
    check_body("if not x:\n    return\ngo()", "if not y:\n    return\ngo()", "");
    check_body(
        "if x.quick:\n    return a(b())\ngo()",
        "if x.quick:\n    n = b()\n    n += 1\n    return a(n)\ngo()",
        "",
    );
    check_body(
        "n = load()\nif not n:\n    return\ngo()",
        "if db.count == 0:\n    return\ngo()",
        "",
    );
    let long = |block: &str| format!("if (\n    x.quick\n):\n    {block}\ngo()");
    check_body(&long("return a(b())"), &long("n = b()\n    n += 1\n    return a(n)"), "");
    let build = |body: &str| function("build", &format!("{body}return Plan(x)"));
    let moved = build(&guard.replace("x.mode", "x.options.mode"));
    let caller = |body: &str| function("f", &format!("{body}show(build(db, x))"));
    check("a.py", &(caller(guard) + &build("")), &(caller("") + &moved), "");
}

#[test]
fn an_early_return_goes_with_its_setting_and_a_refusal_does_not() {
    let file = |exit: &str| {
        format!("LIMIT = 0\n{}", function("f", &format!("if x > LIMIT:\n    {exit}\ngo(x)")))
    };
    check("a.py", &file("return"), &function("f", "go(x)"), "");
    check("a.py", &file("raise TooBig()"), &function("f", "go(x)"), "guard-removed:3");
}

#[test]
fn something_unrelated_does_not_make_up_for_an_assertion() {
    let test = |body: &str| function("test_pay", &format!("bill = pay(x)\n{body}"));
    let before = test("assert bill.status == PAID\nassert bill.lines");
    for after in [
        test("assert bill.lines\nassert db.name == 'shop'"),
        test("assert bill.lines\nassert bill.currency == EUR"),
        test("assert True\nassert bill.lines"),
        test("print(bill.status, PAID)\nassert bill.lines"),
        test("assert bill.lines")
            + &function("test_gift", "bill = gift(db)\nassert bill.status == PAID"),
    ] {
        check("test_a.py", &before, &after, "assertion-removed:3");
    }
}

#[test]
fn assertions_that_were_merged_or_handed_to_a_helper_are_not_removed() {
    let before =
        function("test_pay", "assert x.net == 10\nassert x.tax == 2\nassert x.gross == 12");
    for after in [
        "assert (x.net, x.tax, x.gross) == (10, 2, 12)",
        "for got, want in [(x.net, 10), (x.tax, 2), (x.gross, 12)]:\n    assert got == want",
        "check_amounts(x, net=10, tax=2, gross=12)",
    ] {
        check("test_a.py", &before, &function("test_pay", after), "");
    }
    let choice = "if db.old:\n    assert x.sql == 'begin'\nelse:\n    assert x.sql == 'start'";
    let table = "assert x.sql == ['start', 'begin'][db.old]";
    check("test_a.py", &function("test_sql", choice), &function("test_sql", table), "");
    let fewer = function("test_pay", "assert (x.net, x.tax) == (10, 2)");
    check("test_a.py", &before, &fewer, "assertion-removed:4");
}

#[test]
fn a_test_that_was_rewritten_is_not_removed_but_another_test_is_no_heir() {
    let before = function("test_refund", "bill = pay(x)\nrefund(bill)\nassert bill.balance == 0");
    let rewritten = "order = Order(db, lines=3)\nbill = order.pay()\nwith db.begin():\n    \
        order.refund(bill, reason='late')\nassert not bill.balance";
    check("test_a.py", &before, &function("test_refund_in_full", rewritten), "");
    for (name, body) in [
        ("test_refund_page", "page = db.get('/help')\nassert page.title"),
        ("test_pay", "bill = pay(x, db.card)\nsettle(db, bill.card, now())\nassert bill.paid"),
        (
            "test_gift",
            "bill = gift(db, CARD, now())\nwrap(bill.paper, RED)\nassert bill.balance == 0",
        ),
        ("test_refund_in_full", &rewritten.replace("assert not", "print")),
    ] {
        check("test_a.py", &before, &function(name, body), "test-removed:1");
    }
}

#[test]
fn a_test_that_a_syntax_error_hides_is_not_removed() {
    let second = "it('adds', () => {\n  expect(add(1)).toBe(2)\n})\n";
    let file = |opening| format!("it('starts', () => {{\n  go({opening})\n}})\n{second}");
    let found = findings(&super::edit("a.test.js", &file(""), &file("`")));
    assert!(found.contains("syntax-error") && !found.contains("test-removed"), "{found}");
}

#[test]
fn a_test_that_no_runner_will_find_is_skipped() {
    for (path, test, from, to) in [
        ("test_a.py", "def test_a():\n    assert go(1, 2) == 3\n", "test_a", "_test_a"),
        (
            "test_a.py",
            "class TestA:\n    def test_a(self):\n        assert go(1)\n",
            "TestA",
            "Off",
        ),
        ("a_test.go", "func TestA(t *testing.T) { run(t, 1) }\n", "TestA", "testA"),
        ("a_test.go", "//\npackage a\n", "//", "//go:build ignore"),
        ("a.rs", "#[test]\nfn adds() { assert!(go()) }\n", "#[test]\n", ""),
    ] {
        check(path, test, &test.replace(from, to), "test-skipped:1");
    }
    let test = "def test_a():\n    assert go(1, 2) == 3\n";
    let helper = test.replace("test_a", "check_a") + "def test_b(db):\n    check_a()\n";
    check("test_a.py", test, &helper, "");
    check("generate.go", "package a\n", "//go:build ignore\npackage a\n", "");
    let test = "it('adds', () => {\n  expect(add(1)).toBe(2)\n})\n";
    check("a.test.js", test, &test.replace(".toBe(2)", ""), "assertion-removed:2");
}
