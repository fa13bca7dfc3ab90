//! Callers in Rust, Go and Java.

use super::check;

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
