//! Who calls a symbol, in the languages whose imports are followed.

use itertools::Itertools;

use super::{labelled, units};

/// Edits the line marked `here`, and expects that unit's callers on the lines marked `sure` and `possible`.
#[track_caller]
pub fn check(project: &str) {
    let units = units(&project.replace(" here\n", " there\n"), project);
    let [unit] = &units[..] else { panic!("{} units changed", units.len()) };
    let listed = unit.callers.iter().map(|call| {
        format!("{}:{} {:?}", call.place.path, call.place.line, call.confidence)
            .replace(" S", " s")
            .replace(" P", " p")
    });
    assert_eq!(
        listed.sorted().collect_vec(),
        labelled(project, &["sure", "possible"]),
        "of {}",
        unit.name
    );
}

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

#[test]
fn typescript_through_index_files_paths_and_workspaces() {
    check(
        r#"
=== tsconfig.json
{ /* aliases */ "compilerOptions": { "paths": { "@/*": ["./pay/src/*"], }, }, }
=== pay/package.json
{ "name": "@shop/pay", "main": "dist/index.js" }
=== pay/src/charge.ts
export function charge(cents: number) {
  return cents // here
}
=== pay/src/index.ts
export * from './charge.js'
export { charge as bill } from './charge'
=== web/a.ts
import { charge as pay } from '@/charge'
import * as all from '../pay/src'
import { charge } from 'stripe'
pay(1) // sure
all.charge(1) // sure
charge(1)
=== web/a.test.ts
import { charge } from '@/charge'
describe('charge', () => {
  it('charge', () => charge(1)) // sure
})
=== web/b.tsx
import { bill } from '@shop/pay'
export const Buy = () => <a onClick={() => bill(1)} /> // sure
"#,
    );
}

#[test]
fn typescript_methods_through_typed_receivers() {
    check(
        "
=== cart.ts
export class Cart {
  total() {
    return 1 // here
  }
  show = () => this.total() // sure
  detached() { return function () { return this.total() } } // possible
}
export async function load(): Promise<Cart | null> { return null }
=== use.ts
import { Cart, load } from './cart'
class Shop {
  private made = new Cart()
  constructor(private given: Cart) {}
  async sum(carts: Cart[], anything: any, text: string) {
    this.made.total() // sure
    this.given?.total() // sure
    const loaded = await load()
    loaded!.total() // sure
    for (const cart of carts) cart.total() // sure
    carts.map((cart) => cart.total()) // sure
    anything.total() // possible
    text.total()
  }
}
",
    );
}

#[test]
fn a_callback_is_handed_what_the_function_that_takes_it_says() {
    check(
        "
=== app.ts
export class Context {
  json() {
    return 1 // here
  }
}
type Handler<T> = (c: Context, next: T) => void
interface Route { (path: string, ...handlers: Handler<number>[]): void; }
export class App {
  get!: Route
  use(handler: (c: Context) => void) {}
  either(good: Handler<number>, bad: (error: Error) => void) {}
}
=== use.ts
import { App } from './app'
const app = new App()
app.get('/', (c) => c.json()) // sure
app.use(async c => c.json()) // sure
app.use((c: Response) => c.json())
app.either(none, (error) => error.json()) // possible
",
    );
}

#[test]
fn javascript_through_require_default_exports_and_jsx() {
    check(
        "
=== lib/pay.js
function charge() {
  return 1 // here
}
module.exports = { charge }
=== a.js
const pay = require('./lib/pay')
const { charge } = require('./lib/pay')
pay.charge() // sure
charge() // sure
",
    );
    check(
        "
=== button.jsx
export default function Button() {
  return 1 // here
}
=== page.jsx
import Fancy from './button'
export const Page = () => <Fancy /> // sure
",
    );
}

#[test]
fn rust_functions_through_modules_crates_and_macros() {
    check(
        r#"
=== core/Cargo.toml
[package]
name = "shop-core"
=== core/src/lib.rs
mod parse;
mod cart;
pub use parse::parse;
=== core/src/parse.rs
pub fn parse(text: &str) -> u8 {
    1 // here
}
#[cfg(test)]
mod tests {
    use super::*;
    fn it() { assert_eq!(parse(""), 1); } // sure
}
=== core/src/cart/mod.rs
use crate::{parse::{self, parse as read}};
fn a() { read(""); } // sure
fn b() { super::parse(""); } // sure
fn c() { let parse = 1; parse::parse(""); } // sure
fn d(text: &str) { text.parse(); syn::parse(""); }
=== cli/src/main.rs
fn main() { shop_core::parse(""); } // sure
"#,
    );
}

#[test]
fn rust_methods_through_fields_results_and_distant_impls() {
    check(
        "
=== src/lib.rs
mod pool;
mod stop;
use pool::Pool;
struct Runtime { pool: std::sync::Arc<Pool>, spare: Option<Pool> }
impl Runtime {
    fn pool(&self) -> &Pool { &self.pool }
    fn halt(&self, timer: Timer) -> Result<u8> {
        self.pool.stop(); // sure
        self.pool().stop(); // sure
        Pool::open()?.stop(); // sure
        if let Some(spare) = &self.spare { spare.stop(); } // sure
        timer.stop();
        each(|it| it.stop()) // possible
    }
}
=== src/pool.rs
pub struct Pool;
impl Pool { pub fn open() -> Result<Self> { Ok(Self) } }
=== src/stop.rs
use crate::pool::Pool;
impl Pool {
    pub fn stop(&self) -> u8 {
        1 // here
    }
}
",
    );
}

#[test]
fn rust_through_newtypes_closures_and_older_paths() {
    check(
        r#"
=== src/lib.rs
#[path = "pools/main_pool.rs"]
mod pool;
mod user;
=== src/pools/main_pool.rs
pub struct Pool;
impl Pool {
    pub fn stop(&self) -> u8 {
        1 // here
    }
}
=== src/user.rs
use pool::Pool;
struct Shared(pub Pool, Timer);
fn halt(shared: Shared, all: Vec<Pool>) {
    shared.0.stop(); // sure
    all.iter().for_each(|it| { it.stop(); }); // sure
}
case!(halts, |timer: Timer, mut pool: Pool| {
    let other = pool;
    other.stop(); // sure
    timer.stop();
});
"#,
    );
}

#[test]
fn go_through_packages_embedding_and_interfaces() {
    check(
        r#"
=== go.mod
module example.com/shop
=== cart/cart.go
package cart
type Cart struct{}
func New() (*Cart, error) { return nil, nil }
=== cart/total.go
package cart
func (c *Cart) Total() int {
	return 1 // here
}
func (c *Cart) show() { c.Total() } // sure
=== main.go
package main
import ("bytes"; "example.com/shop/cart")
type Basket struct{ *cart.Cart }
type Totaller interface{ Total() int }
func run(b Basket, t Totaller, other bytes.Buffer, all []cart.Cart) {
	c, _ := cart.New()
	c.Total() // sure
	b.Total() // sure
	for _, each := range all { each.Total() } // sure
	t.Total() // possible
	other.Total()
}
"#,
    );
}

#[test]
fn java_through_packages_imports_and_overloads() {
    check(
        "
=== src/main/java/shop/Cart.java
package shop;
public class Cart {
  public int total(int tax) {
    return 1; // here
  }
  public int total() { return total(0); } // sure
}
=== src/main/java/web/Page.java
package web;
import shop.Cart;
class Page extends Cart {
  private Cart cart;
  void show(String text) {
    cart.total(1); // sure
    total(1); // sure
    cart.total();
    text.total(1);
    each(it -> it.total(1)); // possible
  }
}
=== src/test/java/shop/CartTest.java
package shop;
class CartTest { void it() { var cart = new Cart(); cart.total(2); } } // sure
",
    );
}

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
