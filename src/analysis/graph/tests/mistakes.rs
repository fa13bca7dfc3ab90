//! New code that uses a name which does not exist, or calls with arguments that cannot fit.

use itertools::Itertools;

use super::{labelled, units};
use crate::analysis::analyse;
use crate::analysis::inline::InlineProject;
use crate::config::Rules;
use crate::domain::finding::Rule;

/// Expects a finding on exactly the lines of `after` that are marked `missing` or `misfit`.
#[track_caller]
pub fn check(before: &str, after: &str) {
    let mut found = Vec::new();
    for unit in units(before, after) {
        found.extend(unit.introduced().filter_map(|finding| {
            let label = match finding.rule {
                Rule::BrokenReference => "missing",
                Rule::CallerNotUpdated => "misfit",
                _ => return None,
            };
            Some(format!("{}:{} {label}", unit.path, finding.line))
        }));
    }
    assert_eq!(found.into_iter().sorted().collect_vec(), labelled(after, &["missing", "misfit"]));
}

const PYTHON_CART: &str = "
=== shop/__init__.py
=== shop/cart.py
def total(items, tax=0):
    subtotal = sum(items)
    return subtotal + tax
class Cart:
    def __init__(self, owner): pass
    def add(self, item): pass
";

#[test]
fn python_names_that_do_not_exist() {
    check(
        PYTHON_CART,
        "
=== pay.py
from shop.cart import Cart, total
from shop.cart import totl  # missing
from shop.cart import subtotal  # missing
from shop.crat import other  # missing
from shop import cart
from shop import basket  # missing
def charge():
    cart.total([])
    cart.sum_up([])  # missing
    Cart('me').append_item(1)  # missing
    json.dumps(len([]))  # missing
",
    );
}

#[test]
fn python_arguments_that_cannot_fit() {
    check(
        PYTHON_CART,
        "
=== pay.py
from shop.cart import Cart, total
def fee(cents): pass
def charge(given):
    total([], 1)
    total(*given)
    total()  # misfit
    total([], rate=2)  # misfit
    fee(1, 2)  # misfit
    Cart()  # misfit
    Cart('me').add(1, 2)  # misfit
    given.add(1, 2)
",
    );
}

#[test]
fn a_helper_that_was_added_and_then_renamed_leaves_a_call_behind() {
    let projects = [
        "=== a.py\ndef tidy(x): pass\ndef f():\n    # clean is quick\n    clean(1)  # missing\n",
        "=== a.py\nclass A:\n    def tidy(self): pass\n    def f(self):\n        self.clean()  # missing\n",
        "=== a.js\nfunction tidy() {}\nexport function f() {\n  setTimeout(clean()) // missing\n}\n",
        "=== a.ts\nclass A {\n  tidy() {}\n  f() { this.clean() } // missing\n}\n",
        "=== a.ts\nclass A {\n  #tidy() {}\n  f() { this.#clean() } // missing\n}\n",
        "=== src/lib.rs\nenum E {}\nuse E::*;\nfn tidy() {}\nfn f() { assert!(clean()); } // missing\n",
        "=== src/lib.rs\nstruct A;\nimpl A {\n  fn tidy(&self) {}\n  fn f(&self) { self.clean(); } // missing\n}\n",
        "=== a.go\npackage a\nfunc tidy() {}\n=== b.go\npackage a\nfunc f() { clean(len(x)) } // missing\n",
        "=== A.java\nclass A {\n  void tidy() {}\n  void f() { clean(); } // missing\n}\n",
    ];
    for project in projects {
        check("", project);
    }
}

#[test]
fn typescript_mistakes() {
    check(
        "=== cart.ts\nexport function total(items: number[], tax?: number) {}\n=== index.ts\nexport * from './cart'\n",
        "
=== pay.ts
import { total } from './cart'
import { totl } from './cart' // missing
import { sum } from './index' // missing
import { other } from './crat' // missing
import * as cart from './cart'
export function charge() {
  total([])
  total() // misfit
  cart.sumUp() // missing
}
=== lax.js
import { total } from './cart'
total()
",
    );
}

#[test]
fn rust_mistakes() {
    check(
        "
=== src/lib.rs
mod cart;
mod pay;
=== src/cart.rs
pub fn total(items: &[u8]) {}
#[derive(Clone, Default)]
pub struct Cart;
impl Cart { pub fn add(&self, item: u8) {} }
",
        "
=== src/pay.rs
use crate::cart::{self, Cart, total};
use crate::cart::totl; // missing
use crate::crat::other; // missing
fn charge(held: &Cart) {
    cart::sum_up(); // missing
    Cart::empty(); // missing
    Cart::default().clone();
    total(); // misfit
    held.add(1);
    Cart.add(1);
}
",
    );
}

#[test]
fn go_mistakes() {
    check(
        "
=== .gitignore
_testmain.go
=== go.mod
module example.com/shop
=== cart/cart.go
package cart
type Cart struct{ Hook func() }
func Total(items []int) {}
func (c Cart) Add(item int) {}
",
        r#"
=== main.go
package main
import "example.com/shop/cart"
func charge(c cart.Cart) {
	cart.Totl(nil) // missing
	cart.Total() // misfit
	c.Append(1) // missing
	c.Add(1, 2) // misfit
	c.Hook()
	cart.Cart.Add(c, 1)
}
"#,
    );
}

#[test]
fn java_mistakes() {
    check(
        "
=== shop/Base.java
package shop;
public class Base { public void add(int a, int b) {} }
=== shop/Cart.java
package shop;
public class Cart extends Base { public Cart(String owner) {} public void add(int item) {} }
",
        "
=== web/Page.java
package web;
import shop.Cart;
import shop.Crat; // missing
import shop.QCart;
import static shop.Cart.totl; // missing
class Page {
  void show(Cart cart) {
    cart.append(1); // missing
    cart.add(1, 2);
    cart.add(); // misfit
    new Cart(); // misfit
    cart.getClass();
    new Thread() {
      public void run() { interrupt(); }
    };
  }
}
",
    );
}

#[test]
fn an_import_that_is_taken_away_is_blamed_for_its_uses() {
    let user = "def home():\n    return os.environ\n";
    let units = units(
        &format!("=== a.py\nimport os, sys\n{user}"),
        &format!("=== a.py\nimport sys\n{user}"),
    );
    let [finding] = &units[0].findings[..] else { panic!("{:?}", units[0].findings) };
    assert_eq!((finding.rule, &*finding.message), (Rule::BrokenReference, "os is still used"));
    assert_eq!(
        units[0].callers.iter().map(|it| (it.place.line, it.broken)).collect_vec(),
        [(3, true)]
    );
}

#[test]
fn a_fragment_may_use_what_it_does_not_declare() {
    check("", "=== sample.py\ndef f():\n    return render(page())\n");
    check(
        "=== build.py\nimport os\ntarget('a')\n",
        "=== build.py\nimport os\ntarget('a')\nrule('b')\n",
    );
    let total = "=== a.py\ndef total(): pass\n";
    check(total, &format!("{total}totl()  # missing\n"));
}

#[test]
fn doubtful_uses_past_the_limit_are_not_reported() {
    let calls = (0..300).map(|n| format!("gone{n}()\n")).join("");
    let units = units("", &format!("=== a.py\nimport os\n{calls}"));
    assert_eq!(units.iter().flat_map(|unit| &unit.findings).count(), 256);
}

#[test]
fn a_rule_that_is_turned_off_leaves_the_other_on() {
    let project = InlineProject::new("", "=== a.py\ndef total(): pass\ntotal(1)\ntotl()\n");
    let rules = Rules { disabled: vec![Rule::BrokenReference], ..Rules::default() };
    let units = analyse(&project.files, &project, &rules).units;
    let messages = units.iter().flat_map(|unit| &unit.findings).map(|it| &it.message);
    assert_eq!(messages.collect_vec(), ["wrong arguments for total"]);
}

#[test]
fn a_mistake_that_the_base_had_is_not_introduced() {
    let with = |value| format!("=== a.py\ndef f(): pass\ndef g():\n    gone(f({value}))\n");
    check(&with(1), &with(2));
}
