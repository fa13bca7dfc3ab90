//! When what a unit's names resolve to changes its meaning, and when it does not.

use super::units;
use crate::domain::digest::Digest;

const PAY: &str = "def pay(order):\n    return check(order)\n";
const CHECK: &str = "def check(order):\n    return order.total > 0 and order.paid\n";

fn meaning(before: &str, after: &str) -> Digest {
    units(before, after).iter().find(|unit| unit.name == "pay").unwrap().meaning
}

#[test]
fn repointing_an_import_changes_the_meaning() {
    let base = format!("=== strict.py\n{CHECK}=== lax.py\ndef check(order): return True\n");
    let with = |import| meaning(&base, &format!("=== shop.py\n{import}\n{PAY}"));
    assert_ne!(with("from strict import check"), with("from lax import check"));
    assert_ne!(with("from one_library import check"), with("from another import check"));
    assert_eq!(with("from strict import check"), with("from strict import (\n    check,\n)"));
}

#[test]
fn moving_a_function_or_its_helper_keeps_the_meaning() {
    let together = meaning("", &format!("=== shop.py\n{CHECK}{PAY}"));
    let apart = format!("=== app/rules.py\n{CHECK}=== app/pay.py\nfrom .rules import check\n{PAY}");
    assert_eq!(together, meaning("", &apart));
    assert_eq!(together, meaning(&format!("=== app/rules.py\n{CHECK}"), &apart));
}

#[test]
fn a_helper_with_a_namesake_is_followed_through_a_move() {
    let base = format!("=== a.py\nA = 1\n{CHECK}=== lax.py\ndef check(order): return True\n");
    let moved =
        format!("=== a.py\nA = 1\n=== b.py\n{CHECK}=== shop.py\nfrom b import check\n{PAY}");
    assert_eq!(
        meaning(&base, &format!("=== shop.py\nfrom a import check\n{PAY}")),
        meaning(&base, &moved)
    );
}
