//! Code that does not parse: what is saved of it, and whether it is called broken.

use itertools::Itertools;

use super::outline;

#[track_caller]
fn check(path: &str, text: &str, names: &str, error_lines: &str) {
    let found = outline(path, text);
    let named = found.symbols.iter().map(|it| &it.name).filter(|name| !name.is_empty()).join(" ");
    assert_eq!((&*named, &*found.errors.iter().join(" ")), (names, error_lines), "{text}");
    assert!(found.is_broken, "{text}");
}

#[test]
fn a_function_that_ends_in_an_open_bracket_is_still_a_symbol() {
    for ending in ["[2,", "(2 +", "g({1: [2,\n", "[2,  # more\n\n"] {
        let text = format!("def good():\n    return 1\n\n\ndef torn():\n    return {ending}");
        check("a.py", &text, "good torn", "6");
    }
    check("a.py", "class A:\n    def torn(self):\n        return [2,\n", "A A.torn", "3");
    check("a.rs", "impl A {\n    fn torn() {\n        g([2,\n", "A A.torn", "3");
    check("a.ts", "class A {\n  torn() {\n    return [2,\n", "A A.torn", "3");
    check("A.java", "class A {\n  void torn() {\n    g(2);\n", "A A.torn", "3");
    check("a.json", "{\n  \"torn\": [2\n", "torn", "2");
}

#[test]
fn an_unclosed_bracket_does_not_swallow_the_rest_of_the_file() {
    for (path, keyword) in [("a.rs", "fn"), ("a.js", "function"), ("a.go", "func")] {
        let text =
            format!("{keyword} bad() {{\n  if (a) {{ g(2 +\n}}\n\n{keyword} good() {{\n}}\n");
        check(path, &text, "bad good", "2");
    }
    check("a.py", "def bad():\n    return g([2, 3)\n\ndef good():\n    pass\n", "bad good", "2");
    check("a.py", "def bad():\n    return [2,\n\ndef good():\n    pass\n", "bad good", "2");
    let class = "class A {\n  void bad() {\n    if (a) {\n      g();\n  }\n  void good() {}\n}\n";
    check("A.java", class, "A A.bad A.good", "4");
}

#[test]
fn a_merge_conflict_leaves_the_code_around_it_as_it_was() {
    let conflict =
        |ours, theirs| format!("<<<<<<< HEAD\n{ours}\n=======\n{theirs}\n>>>>>>> next\n");
    let imports = conflict("// new\nuse a::B;", "use a::C;") + "\nenum E {\n    A(B),\n}\n";
    check("a.rs", &imports, "E", "1 4 6");
    let heads = conflict("fn f(a: u8) {", "fn f(b: u8) {") + "}\nfn g() {}\n";
    check("a.rs", &heads, "f g", "1 3-5");
    let bodies = conflict("    return 1\n||||||| base\n    return 0", "    return 2");
    check("a.py", &format!("def f():\n{bodies}\ndef g():\n    pass\n"), "f g", "2 4-6 8");
    assert_eq!(outline("a.py", format!("text = '''\n{bodies}'''\n")).errors, []);
}

#[test]
fn a_slip_is_found_beside_syntax_that_the_parser_does_not_know() {
    let text = "export type * from './a'\ninterface B<out T> {}\nfunction c() { g(1 +) }\n";
    check("a.ts", text, "B c", "3");
}

#[test]
fn a_stand_in_hides_no_edit_to_the_text_that_it_stands_for() {
    let code = |path, text: &str| outline(path, text).symbols[0].fingerprint.code;
    for (path, before, after) in [
        ("a.ts", "interface A<out T> {}", "interface A<in T> {}"),
        ("a.ts", "export type * from 'a'", "export * from 'a'"),
        ("a.ts", "let a: import('b').C<D>", "let a: import('e').C<D>"),
        ("a.rs", "fn f() { try!(a) }", "fn f() { str!(a) }"),
        ("a.yml", "a: \"b\\\nc\"\n", "a: \"b\\\nd\"\n"),
    ] {
        assert_ne!(code(path, before), code(path, after), "{after}");
    }
}

#[test]
fn semicolons_between_call_signatures_are_format() {
    let text = "interface A {\n  (a: B): C;\n  <T>(a: T): T;\n}\n";
    let prints = |text: &str| outline("a.ts", text).symbols[0].fingerprint;
    assert_eq!(prints(text), prints(&text.replace(';', "")));
}

#[test]
fn valid_code_that_a_parser_stumbles_on_is_not_broken() {
    for (path, text) in [
        ("a.c", "int API f(int a) { EACH(a) g('(', \")\") } /* { */\n"),
        ("a.c", "void f() {\n#if A\n  if (a) {\n#else\n  if (b) {\n#endif\n  }\n}\n"),
        ("a.c", "#define END /* a */ \\\n  } while (0)\n#if 0\n{ \"\n#endif\nint API f() {}\n"),
        ("a.swift", "func f() {\n  send((), \"\\(g(\")\"))\")\n}\n"),
        ("a.kt", "fun `it's (`() = a.zip(b, String?::plus, \"${c[\"}\"]}\")\n"),
    ] {
        let found = outline(path, text);
        assert!(!found.errors.is_empty() && !found.is_broken, "{text}");
    }
}

#[test]
fn odd_indentation_that_python_allows_is_not_broken() {
    for text in [
        "def f():\n    a = 1; \\\n        b = 2\n",
        "import os\n\x0cdef g():\n    pass\n",
        "def f(a):\n    return [a and\n1]\n",
    ] {
        assert!(!outline("a.py", text).is_broken, "{text}");
    }
}

#[test]
fn a_real_slip_is_broken_in_every_language() {
    for (path, text) in [
        ("a.py", "def f()\n    pass\n"),
        ("a.py", "def f():\n    a = 1\n      return a\n"),
        ("a.py", "def f():\n    a = 1\n  return a\n"),
        ("a.py", "def f(a):\n    if a:\n    return 1\n"),
        ("a.py", "try:\n    f()\ng()\n"),
        ("a.py", "def f(a=1, b): pass\n"),
        ("a.rs", "fn f(a u8) {}\n"),
        ("a.js", "const a = { b 1 }\n"),
        ("a.ts", "interface A<T {}\n"),
        ("a.tsx", "const a = <p>b & c</p\n"),
        ("a.go", "package a\nfunc f() { new( }\n"),
        ("A.java", "class A { void f() { g() } }\n"),
        ("a.c", "int f(int a) { g(a; }\n"),
        ("a.c", "void f() {\n#if A\n  g(a);\n#else\n  g(b;\n#endif\n}\n"),
        ("a.cpp", "int f() { g(\"a); }\n"),
        ("a.cs", "class A { void F() {\n"),
        ("a.rb", "def f\n  g(1\n"),
        ("a.php", "<?php function f() { g() \n"),
        ("a.kt", "fun f() { g(listOf(1) }\n"),
        ("a.swift", "func f() {\n  if a {\n}\n"),
        ("a.sh", "if a; then\n  b\n"),
        ("a.json", "{\"a\": 1 \"b\": 2}\n"),
        ("a.yml", "a: \"b\nc: \"d\"\n"),
        ("a.toml", "a = { b = 1\n"),
    ] {
        assert!(outline(path, text).is_broken, "{text}");
    }
}
