//! Callers where the search meets a cycle or a limit, and callers in tests.

use itertools::Itertools;

use super::{check, units};

#[test]
fn cycles_of_imports_and_bases_end() {
    check(
        "
=== a.py
from b import *
from b import Loop
class Ring(Loop):
    def go(self):
        return 1  # here
=== b.py
from a import *
class Loop(Ring): pass
Loop().go()  # sure
Loop().missing().go()  # possible
",
    );
}

#[test]
fn constants_that_hold_each_other_end() {
    let class = "class A:\n    def go(self):\n        pass  # here\n";
    check(&format!("=== a.py\n{class}ONE = TWO\nTWO = ONE\nTWO = TWO\nONE.go()  # possible\n"));
}

#[test]
fn a_long_chain_is_followed_without_deep_recursion() {
    let chain = ".next()".repeat(5_000);
    check(&format!(
        "=== a.py\nclass A:\n    def end(self):\n        pass  # here\nx{chain}.end()  # possible\n"
    ));
}

#[test]
fn a_helper_in_a_file_of_tests_calls_from_a_test() {
    let callers =
        "=== tests/conftest.py\nfrom a import f\ndef made(): f()\n=== b.py\nimport a\na.f()\n";
    let units = units(&format!("=== a.py\ndef f(): 1\n{callers}"), "=== a.py\ndef f(): 2\n");
    assert_eq!(units[0].callers.iter().map(|call| call.in_test).collect_vec(), [false, true]);
}

#[test]
fn files_past_the_allowance_for_a_common_name_are_counted() {
    let class = |body| format!("=== a.py\nclass Job:\n    def run(self): return {body}\n");
    let padding = format!("# {}\n", "x".repeat(40_000));
    let others = (0..30).map(|n| format!("=== other{n}.py\n{padding}thing.run()\n")).join("");
    let before = format!("{}{others}=== user.py\nfrom a import Job\nJob().run()\n", class(1));
    let units = units(&before, &class(2));
    assert_eq!((units[0].sure_callers().count(), units[0].callers_left_out), (1, 30));
}

#[test]
fn possible_callers_past_the_limit_are_counted() {
    let class = |body| format!("=== a.py\nclass A:\n    def run(self): return {body}\n");
    let most = crate::analysis::graph::callers::MOST_POSSIBLE_OF_A_UNIT;
    let calls = "thing().run()\n".repeat(most + 7);
    let units = units(&format!("{}=== b.py\n{calls}", class(1)), &class(2));
    assert_eq!((units[0].callers.len(), units[0].callers_left_out), (most, 7));
}
