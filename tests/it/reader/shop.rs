//! A small shop, and what an agent did to it: the change that the screens of the tests show.

use crate::support::Sandbox;

const CART: &str = r#"from billing.errors import EmptyCart
from billing.tax import tax_for


class Cart:
    def __init__(self, items, region):
        self.items = items
        self.region = region

    def total(self, coupon=None):
        """What the customer pays, tax included."""
        if not self.items:
            raise EmptyCart()
        net = sum(item.price for item in self.items)
        average = net / len(self.items)
        if coupon and coupon.applies_to(average):
            net -= coupon.discount(net)
        return round(net + tax_for(net, self.region), 2)

    def describe(self):
        return f"{len(self.items)} items for {self.region}"
"#;

const TAX: &str = r#"import json
from decimal import Decimal


def load_rates(path="rates.json"):
    with open(path) as file:
        rates = json.load(file)
    return {region: Decimal(rate) for region, rate in rates.items()}


def tax_for(net, region):
    return net * load_rates()[region]
"#;

const INVOICE: &str = r#"class Invoice:
    def __init__(self, cart):
        self.cart = cart

    def render(self):
        lines = [f"{item.name}: {item.price}" for item in self.cart.items]
        return "\n".join(lines)
"#;

const VIEWS: &str = r#"from flask import Flask, request

from billing.cart import Cart
from billing.tax import load_rates

app = Flask(__name__)


@app.post("/checkout")
def checkout():
    cart = Cart(request.json["items"], request.json["region"])
    return {"total": cart.total()}


@app.get("/rates")
def rates():
    return load_rates()
"#;

const STOCK: &str = r#"def reserve(item, count):
    return {'item': item, 'count': count}


def release(item):
    return {'item': item, 'count': 0}
"#;

const TESTS: &str = r#"from billing.cart import Cart


def test_empty_cart(refused):
    assert refused(Cart([], "eu").total)
"#;

pub fn shop() -> Sandbox {
    let sandbox = Sandbox::with_commit(&[
        ("billing/cart.py", CART),
        ("billing/errors.py", "class EmptyCart(Exception):\n    pass\n"),
        ("billing/tax.py", TAX),
        ("billing/invoice.py", INVOICE),
        ("shop/views.py", VIEWS),
        ("shop/stock.py", STOCK),
        ("tests/test_cart.py", TESTS),
        ("README.md", "# Shop\n\nSells one of each thing.\n"),
    ]);
    sandbox.git(&["switch", "-c", "quantities"]);
    sandbox.edit(
        "billing/cart.py",
        "        if not self.items:\n            raise EmptyCart()\n",
        "",
    );
    sandbox.edit("billing/cart.py", "sum(item.price for", "sum(item.price * item.quantity for");
    sandbox.write("billing/tax.py", TAX.replace("load_rates", "read_rates"));
    sandbox.edit("billing/invoice.py", "{item.name}: ", "{item.quantity} x {item.name}: ");
    sandbox.edit(
        "billing/invoice.py",
        "        return",
        "        lines.append(\"Thank you\")\n        return",
    );
    sandbox.write("shop/stock.py", STOCK.replace('\'', "\""));
    sandbox.write("tests/test_cart.py", format!("import pytest\n\n{TESTS}"));
    sandbox.edit("tests/test_cart.py", "def test", "@pytest.mark.skip\ndef test");
    sandbox.edit("README.md", "one of each", "any number of each");
    sandbox
}
