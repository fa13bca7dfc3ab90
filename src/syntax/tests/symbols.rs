//! The symbols and signatures of each language.

use itertools::Itertools;

use super::outline;

/// Each symbol is `Kind name(parameters)`, where an optional parameter ends in `?`.
#[track_caller]
fn check(path: &str, text: &str, expected: &str) {
    let outline = outline(path, text);
    let mut found = outline.symbols.iter().map(|symbol| {
        let parameters = symbol.signature.parameters.iter().flatten();
        let list =
            parameters.map(|it| it.name.clone() + if it.optional { "?" } else { "" }).join(" ");
        let list = if list.is_empty() { list } else { format!("({list})") };
        format!("{:?} {}{list}", symbol.kind, symbol.name).trim_end().to_owned()
    });
    assert_eq!(found.join(", "), expected);
}

#[test]
fn python() {
    let text = "import a\nRATE = 1\nclass Cart:\n    def total(self, tax=0, *more):\n        def inner(): pass\nif a:\n    def test_x(): pass\ndef test_sum(): pass\n";
    check(
        "a.py",
        text,
        "Imports, Constant RATE, Type Cart, Method Cart.total(self tax? more?), Statements, Function test_x, Test test_sum",
    );
}

#[test]
fn rust() {
    let text = "use a::b;\nstruct Pool;\nimpl<T> Stop for Pool<T> { fn stop(&self, n: u8, _: u8) {} }\n#[cfg(test)]\nmod tests { #[test] fn stops() {} }\n";
    check(
        "a.rs",
        text,
        "Imports, Type Pool, Type Pool, Method Pool.stop(&self n _), Module tests, Test tests.stops",
    );
}

#[test]
fn items_inside_nested_rust_macros() {
    let text = "cfg_rt! { cfg_io! { fn start() {} } }\nfn f() { vec![fn_like()]; }\n";
    check("a.rs", text, "Statements, Function start, Statements, Function f");
}

#[test]
fn javascript() {
    let text = "const fs = require('fs')\nexport const f = (a, b = 1) => {}\nconst api = { get(id) {} }\nCart.prototype.total = function () {}\ndescribe('cart', () => { it('adds', () => {}) })\n";
    check(
        "a.js",
        text,
        "Imports, Function f(a b?), Constant api, Method api.get(id), Method Cart.total, Module cart, Test cart.adds",
    );
}

#[test]
fn typescript_and_tsx() {
    let text = "export interface Shop { buy(n?: number): void }\nexport class Cart { private add = (n: number) => {} }\nenum Size { S }\n";
    for path in ["a.ts", "a.tsx"] {
        check(
            path,
            text,
            "Type Shop, Method Shop.buy(n?), Type Cart, Method Cart.add(n), Type Size",
        );
    }
}

#[test]
fn go() {
    let text = "package a\nimport \"b\"\nfunc (c *Cart[T]) Add(a, b int) {}\nconst (\n\tA = iota\n\tB\n)\nfunc TestAdd(t *testing.T) {}\n";
    check("a.go", text, "Statements, Imports, Method Cart.Add(a b), Constant A, Test TestAdd(t)");
}

#[test]
fn java() {
    let text = "class A { static final int N = 1; A(int a) {} @Test void adds(int... r) {} }";
    check("A.java", text, "Type A, Constant A.N, Method A.A(a), Test A.adds(r?)");
}

#[test]
fn c() {
    let text = "#include <a.h>\n#define N 1\ntypedef struct { int a; } pair;\nstatic char *name(int id) { return 0; }\nint none(void);\n";
    check("a.c", text, "Imports, Constant N, Type pair, Function name(id), Function none");
}

#[test]
fn cpp() {
    let text = "namespace n { class Cart { int size(); };\nstd::string Cart::name(int a = 1) { return x; } }\nTEST(Cart, Adds) {}\n";
    check(
        "a.cc",
        text,
        "Module n, Type Cart, Method Cart.size, Method Cart.name(a?), Test Cart.Adds",
    );
}

#[test]
fn c_sharp() {
    let text = "using A;\nnamespace Shop { class Cart { int Total(int tax = 0) => 1; [Fact] void Adds() {} } }";
    check("a.cs", text, "Imports, Module Shop, Type Cart, Method Cart.Total(tax?), Test Cart.Adds");
}

#[test]
fn ruby() {
    let text = "require 'a'\nclass Cart\n  def total(a, tax: 0)\n  end\nend\ndescribe Cart do\n  it 'adds' do\n  end\nend\n";
    check(
        "a.rb",
        text,
        "Imports, Type Cart, Method Cart.total(a tax?), Module Cart, Test Cart.adds",
    );
}

#[test]
fn php() {
    let text = "<?php\nuse A\\B;\nclass Cart extends TestCase { function total($tax = 0) {} function testAdds() {} }";
    check(
        "a.php",
        text,
        "Statements, Imports, Type Cart, Method Cart.total($tax?), Test Cart.testAdds",
    );
}

#[test]
fn kotlin() {
    let text = "class Cart {\n  fun total(tax: Int = 0) = 1\n  @Test\n  fun `adds up`() {}\n}\nfun String.slug() = 1\n";
    check(
        "a.kt",
        text,
        "Type Cart, Method Cart.total(tax?), Test Cart.adds up, Method String.slug",
    );
}

#[test]
fn swift() {
    let text = "import A\nclass Cart: XCTestCase {\n  func add(_ n: Int, to list: Int = 0) {}\n  func testAdds() {}\n}\n";
    check("a.swift", text, "Imports, Type Cart, Method Cart.add(n to?), Test Cart.testAdds");
}

#[test]
fn bash() {
    check(
        "a.sh",
        ". ./lib\nN=1\nbuild() { :; }\nbuild\n",
        "Imports, Constant N, Function build, Statements",
    );
}

#[test]
fn keys_and_sections() {
    check("a.json", r#"{"deps": {"b": {"c": 1}}}"#, "Statements, Key deps, Key deps.b, Statements");
    check("a.yml", "jobs:\n  build:\n    os: x\non: [a]\n", "Key jobs, Key jobs.build, Key on");
    check("a.yml", "- name: Stop\n  service: {}\n", "Key Stop");
    check("a.toml", "a = 1\n[deps]\nb = '1'\n", "Key a, Key deps, Key deps.b");
    check("a.md", "# Shop\n\n## Use\n\n```\n# code\n```\n", "Section Shop, Section Shop.Use");
}

#[test]
fn a_comment_after_an_attribute_does_not_cut_it_off() {
    let outline = outline("a.rs", "#[test]\n#[ignore] // slow\nfn adds() {}\n");
    assert_eq!(*outline.symbols[0].signature.attributes, ["#[test]", "#[ignore]"]);
}

#[test]
fn attributes_and_the_comments_above_belong_to_the_symbol() {
    let found = outline("a.rs", "\u{feff}// Apart.\n\n/// Doc.\n#[inline]\nfn f() {} // Beside.\n");
    let symbol = &found.symbols[1];
    assert_eq!((symbol.lines.to_string(), symbol.line), ("3-5".to_owned(), 5));
    assert_eq!(*symbol.signature.attributes, ["#[inline]"]);
}
