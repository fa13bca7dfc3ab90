//! Who calls a symbol, in the languages whose imports are not followed.

use super::check;

#[test]
fn c_is_sure_within_a_file() {
    check(
        "
=== a.c
int total(int n) {
  return n; // here
}
int twice(int n) { return total(n); } // sure
int through(int (*total)(int)) { return 0; }
=== b.c
int main(void) { return total(1); } // possible
",
    );
}

#[test]
fn cpp_is_sure_within_a_type() {
    check(
        "
=== a.cpp
int Cart::total() {
  return 1; // here
}
int Cart::twice() { return total(); } // sure
=== b.cpp
int Cart::show() { return this->total(); } // sure
int main() { Cart cart; return cart.total(); } // possible
",
    );
}

#[test]
fn c_sharp_is_sure_within_a_file() {
    check(
        "
=== A.cs
class Cart {
  public int Total() {
    return 1; // here
  }
  int Twice() { return Total(); } // sure
  int Thrice() { return this.Total(); } // sure
}
class Shop { int Sum(Cart cart) { return cart.Total(); } } // sure
=== B.cs
class Page { void Show(Cart cart) { cart?.Total(); } } // possible
",
    );
}

#[test]
fn ruby_is_sure_within_a_file() {
    check(
        "
=== a.rb
class Cart
  def total
    1 # here
  end
  def twice
    total * 2 # sure
  end
  def shadowed(total)
    total * 2
  end
end
Cart.new.total # sure
=== b.rb
cart.total # possible
",
    );
}

#[test]
fn php_is_sure_within_a_file() {
    check(
        "
=== a.php
<?php
class Cart {
  function total() {
    return 1; // here
  }
  function twice() { return $this->total(); } // sure
}
function sum(Cart $cart) { return $cart->total(); } // sure
=== b.php
<?php
$cart->total(); // possible
",
    );
}

#[test]
fn kotlin_is_sure_within_a_file() {
    check(
        "
=== A.kt
class Cart {
  fun total(): Int {
    return 1 // here
  }
  fun twice() = total() // sure
}
fun sum(cart: Cart) = cart.total() // sure
=== B.kt
fun show(cart: Cart) = cart.total() // possible
",
    );
}

#[test]
fn swift_is_sure_within_a_type() {
    check(
        "
=== A.swift
class Cart {
  func total() -> Int {
    return 1 // here
  }
  func twice() -> Int { return total() } // sure
}
=== B.swift
extension Cart { func show() { self.total() } } // sure
func sum(cart: Cart) { cart.total() } // possible
",
    );
}

#[test]
fn bash_is_sure_within_a_file() {
    check(
        "
=== a.sh
build-all() {
  make # here
}
build-all now # sure
=== bin/deploy
#!/bin/bash
build-all # possible
",
    );
}
