//! The agent's side of a review: its documents and skills, the brief, and the tests.

mod documents;
mod reports;
mod round_trip;
mod runs;
mod skills;
mod views;

use rustix::process::Pid;
use serde_json::{Value, json};

use crate::support::{Sandbox, is_alive, wait_until};

const CART: &str = "\
class Cart:
    def __init__(self, prices: list[int]) -> None:
        self.prices = prices

    def total(self) -> int:
        return 0

    def average(self) -> float:
        return self.total() / len(self.prices)
";
const VIEWS: &str = "\
from billing.cart import Cart


@app.post(\"/checkout\")
def checkout(cart: Cart) -> int:
    return cart.total()
";
const TESTS: &str = "\
import pytest

from billing.cart import Cart


def test_total() -> None:
    assert Cart([1, 2]).total() == 3


class TestAverage:
    def test_empty(self) -> None:
        assert Cart([]).average() == 0
";

/// A shop whose `Cart.total` has changed, and whose `Cart.clear` is new and untested.
fn shop() -> Sandbox {
    let shop = Sandbox::with_commit(&[
        (".gitignore", "/out\n"),
        ("billing/__init__.py", ""),
        ("billing/cart.py", CART),
        ("shop/views.py", VIEWS),
        ("tests/test_cart.py", TESTS),
    ]);
    let cart = CART.replace("return 0", "return sum(self.prices)");
    shop.write(
        "billing/cart.py",
        cart + "\n    def clear(self) -> None:\n        self.prices = []\n",
    );
    shop
}

fn context(shop: &Sandbox) -> Value {
    serde_json::from_str(&shop.klaub(&["context"])).unwrap()
}

fn flow(shop: &Sandbox) -> Value {
    let step = |id, title, path, symbol, next: &[&str]| json!({ "id": id, "title": title, "ref": { "path": path, "symbol": symbol }, "next": next });
    json!({ "version": 1, "snapshot": context(shop)["snapshot"], "title": "Checkout", "steps": [
        step("route", "A customer pays", "shop/views.py", "checkout", &["sum", "mean"]),
        step("sum", "Add up the cart", "billing/cart.py", "Cart.total", &[]),
        step("mean", "Work out the mean", "billing/cart.py", "Cart.average", &["sum"]),
    ] })
}

/// Has the project propose `script` as its test command.
fn propose(shop: &Sandbox, script: &str) {
    shop.write("out/tests.sh", script);
    shop.write(".klaub.toml", "[tests]\ncommand = [\"sh\", \"out/tests.sh\", \"pytest\"]\n");
}

/// Waits until the process whose id a test command wrote to `file` has ended.
fn wait_for_end_of(shop: &Sandbox, file: &str) {
    let id = Pid::from_raw(shop.read(file).trim().parse().unwrap()).unwrap();
    wait_until(|| (!is_alive(id)).then_some(()), || format!("process {id} to end"));
}
