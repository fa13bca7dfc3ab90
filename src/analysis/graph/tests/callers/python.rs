//! Callers in Python.

use super::check;

#[test]
fn python_functions_through_imports_aliases_and_packages() {
    check(
        "
=== src/shop/__init__.py
from .rates import load as load_rates
=== src/shop/rates.py
def load(path):
    return 1  # here
def again():
    return load('x')  # sure
def shadowed(load):
    return load('x')
=== src/shop/cart.py
from . import rates
from .rates import *
from json import load as other
rates.load(1)  # sure
load(1)  # sure
other(1)
map(load, [])  # possible
=== tests/test_it.py
import json, shop.rates
import shop.rates as r
shop.rates.load(1)  # sure
r.load(1)  # sure
json.load(1)
def test():
    from shop.rates import load as local
    local(1)  # sure
=== tool.py
from shop import load_rates
load_rates(1)  # sure
",
    );
}

#[test]
fn python_methods_through_typed_receivers_and_inheritance() {
    check(
        "
=== ctx.py
class Context:
    def pop(self):
        return 1  # here
    def close(self):
        self.pop()  # sure
class Child(Context):
    def end(self):
        self.pop()  # sure
class Other(Context):
    def pop(self):
        super().pop()  # sure
def current() -> 'Context': ...
=== use.py
from typing import Optional
from ctx import Context, Other, current
class App:
    def __init__(self, given: Optional[Context]):
        self.given = given
        self.made = Context()
    @property
    def top(self) -> Context | None: ...
    def end(self, stack: list[Context], other: Other, thing, **kwargs):
        self.given.pop()  # sure
        self.made.pop()  # sure
        self.top.pop()  # sure
        current().pop()  # sure
        for each in stack:
            each.pop()  # sure
        with Context() as entered:
            entered.pop()  # sure
        stack.pop()
        other.pop()
        kwargs.pop('a')
        thing.pop()  # possible
        thing.pop('too many')
=== other.js
function last(stack) { return stack.pop() }
",
    );
}

#[test]
fn a_constructor_is_called_through_its_class_and_its_heirs() {
    check(
        "
=== a.py
class Cart:
    def __init__(self):
        self.items = []  # here
class Basket(Cart): pass
class Bag(Cart):
    def __init__(self):
        super().__init__()  # sure
Cart()  # sure
Bag()
=== b.py
from a import Basket
Basket()  # sure
",
    );
}

#[test]
fn an_override_is_possibly_called_through_its_base() {
    check(
        "
=== a.py
class Base:
    def run(self): ...
    def start(self):
        self.run()  # possible
class Job(Base):
    def run(self):
        super().run()  # here
Job().run()  # sure
",
    );
}

#[test]
fn types_and_constants_count_their_uses() {
    check(
        "
=== limits.py
LIMIT = 5  # here
=== use.py
from limits import LIMIT
def clamp(n):
    return min(n, LIMIT)  # sure
",
    );
}
