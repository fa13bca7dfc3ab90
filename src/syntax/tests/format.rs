//! What keeps a fingerprint, and what never does.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use regex::Regex;

use super::outline;
use crate::domain::digest::Digest;
use crate::domain::source::Source;
use crate::syntax::Outlines;
use crate::syntax::outline::Fingerprint;

fn fingerprints(path: &str, text: impl Into<Vec<u8>>) -> Vec<Fingerprint> {
    outline(path, text).symbols.iter().map(|symbol| symbol.fingerprint).collect()
}

fn code(path: &str, text: impl Into<Vec<u8>>) -> Vec<(Digest, Digest)> {
    fingerprints(path, text).iter().map(|it| (it.code, it.context)).collect()
}

#[test]
fn the_text_of_a_template_counts_to_the_byte() {
    for path in ["a.js", "a.ts"] {
        let spellings =
            ["`${a} ${b}`", "`${a}  ${b}`", "`${a}${b}`", "` ${a}${b}`", "`${a}\n${b}`"];
        let prints = spellings.map(|template| code(path, format!("f({template})")));
        assert!(itertools::Itertools::all_unique(&mut prints.iter()), "{path}");
    }
    assert_ne!(code("a.js", "while (a);\nb()"), code("a.js", "while (a)\nb()"));
}

#[test]
fn a_shebang_counts_with_what_stands_before_it_and_ends_it() {
    for path in ["a.py", "a.js", "a.rb", "a.sh"] {
        let spellings = ["#!/bin/x\n", "#!/bin/x\r\n", "\u{feff}#!/bin/x\n"];
        let prints = spellings.map(|shebang| code(path, format!("{shebang}go\n")));
        assert!(itertools::Itertools::all_unique(&mut prints.iter()), "{path}");
        assert_ne!(code(path, "\n#!/bin/x\ngo\n"), prints[0], "{path}");
    }
}

#[test]
fn a_comment_or_a_space_that_a_tool_reads_is_code() {
    for (path, text, from, to) in [
        ("a.go", "// #include <a.h>\nimport \"C\"\n", ">\n", ">\n\n"),
        ("a.go", "func ExampleA() {\n\tA()\n\t// Output:\n\t// 1\n}\n", "// 1", "// 2"),
        ("a.py", "# /// script\n# dependencies = []\n# ///\nimport a\n", "[]", "['a']"),
        ("a.yml", "a: {{ .b }}\n", "{{", "{ {"),
    ] {
        assert_ne!(code(path, text), code(path, text.replace(from, to)), "{text}");
    }
}

#[test]
fn what_a_formatter_does_changes_nothing() {
    for (path, before, after) in [
        (
            "a.py",
            "def f(a,b='x'):\n  return a,b\n",
            "def f(\r\n    a,\r\n    b=\"x\",\r\n):\r\n    return (a, b)\r\n",
        ),
        ("a.py", "x = a + \\\n b  #one two\n", "\u{feff}x = (\n    a + b\n)  # one  two\n"),
        (
            "a.rs",
            "fn f() { match a { B => g(|x| x), } }",
            "fn f() { match a { B => { g(|x| { x },) } } }",
        ),
        ("a.go", "func f() { if (a > 1) { } }", "func f() { if a > 1 { } }"),
        ("a.ts", "const f = x => ({a: 'it\\'s'})", "const f = (x) => ({\n  a: \"it's\",\n});"),
        (
            "a.js",
            "function f() { ;[a] = `x ${g('y')}` }",
            "function f() {\n  [a] = `x ${\n g(\"y\")\n}`;\n}",
        ),
        (
            "a.go",
            "package a\n// One two\n// three.\nfunc f() { g(a) }",
            "package a\n// One\n// two three.\nfunc f() {\n\tg(\n\t\ta,\n\t)\n}\n",
        ),
        ("a.py", "try: a; b\nexcept E: c", "try:\n    a\n    b\nexcept E:\n    c\n"),
        ("a.js", "f = () => { return a + b }", "f = () => {\n  return (\n    a +\n    b\n  );\n};"),
        (
            "a.go",
            "package a\ntype T struct{ n int }\nfunc f() { if a { b(); c() } }",
            "package a\ntype T struct {\n\tn int\n}\nfunc f() {\n\tif a {\n\t\tb()\n\t\tc()\n\t}\n}\n",
        ),
        (
            "a.c",
            "#include <a.h>\nint f() { return 1; }",
            "#include <a.h>\r\n\r\nint f()\r\n{\r\n  return 1;\r\n}\r\n",
        ),
        ("a.yml", "a:\n  b: 'x'\n", "a:\n    b: \"x\"\n"),
    ] {
        assert_eq!(fingerprints(path, before), fingerprints(path, after), "{after}");
    }
}

#[test]
fn what_only_looks_like_formatting_is_code() {
    for (path, before, after) in [
        ("a.py", "x = (a,)", "x = (a)"),
        ("a.py", "x = b[a,]", "x = b[a]"),
        ("a.py", "(a,) = x", "(a) = x"),
        ("a.py", "x = (a + b) * c", "x = a + b * c"),
        ("a.py", "x = '\\n \\n'", "x = '\\n\\n'"),
        ("a.py", "x = r'\\\"'", "x = r'\"'"),
        ("a.py", "x = 1", "x = 1  # noqa"),
        ("a.py", "def f():\n  a\n  b\n", "def f():\n  a\n   b\n"),
        (
            "a.py",
            "if a:\n  def f(): pass\n  def g(): pass\n",
            "if a:\n  def f(): pass\ndef g(): pass\n",
        ),
        ("a.py", "x = 1 ? 2", "x = 1 $ 2"),
        ("a.rs", "fn f() { a; }", "fn f() { a }"),
        ("a.rs", "fn f() { (a.b)() }", "fn f() { a.b() }"),
        ("a.rs", "fn f() { m!((a,)) }", "fn f() { m!((a)) }"),
        ("a.js", "x = [a,,]", "x = [a,]"),
        ("a.js", "x = (a?.b).c", "x = a?.b.c"),
        ("a.js", "function f() { return a }", "function f() { return\na }"),
        ("a.jsx", "x = <p>a <b/></p>", "x = <p>a\n<b/></p>"),
        ("a.go", "//go:build a\npackage a", "//go:build b\npackage a"),
        ("a.go", "package a\nconst (\nA = iota\nB\nC\n)", "package a\nconst (\nA = iota\nC\nB\n)"),
        ("a.rb", "x = '#{a}'", "x = \"#{a}\""),
        ("a.sh", "make\n", "make\r\n"),
        ("a.yml", "a: 1\n", "a: '1'\n"),
        ("a.yml", "a: |\n  b\n   c\n", "a: |\n  b\n  c\n"),
    ] {
        assert_ne!(code(path, before), code(path, after), "{after}");
    }
    assert_ne!(code("a.py", b"x = '\xe9'"), code("a.py", b"x = '\xe8'"));
}

#[test]
fn white_space_that_the_language_reads_is_code() {
    let go = |body| format!("package a\nfunc f() {{\n{body}\n}}\n");
    for (before, after) in
        [("g(a,\n)", "g(a\n)"), ("g(a +\nb)", "g(a\n+ b)"), ("if a {}", "if a\n{}")]
    {
        assert_ne!(code("a.go", go(before)), code("a.go", go(after)), "{after}");
    }
    for (path, before, after) in [
        ("a.py", "x = (a +\n  b)", "x = a +\n  b"),
        ("a.py", "x = a + \\\n  b", "x = a +  # c\\\n  b"),
        ("a.py", "if (a and\n  b): c", "if a and\n  b: c"),
        ("a.py", "if a:\n    b\nelse:\n    c", "if a:\n    b\n  else:\n    c"),
        ("a.py", "@a\ndef f(): b", "@a\n  def f(): b"),
        ("a.py", "y = (x := 1)", "y = x := 1"),
        ("a.js", "f = () => { return [a] }", "f = () => { return\n[a] }"),
        ("a.tsx", "f = () => { return (\n<a/>) }", "f = () => { return\n<a/> }"),
        ("a.js", "throw a", "throw /*\n*/ a"),
        ("a.js", "f = a => b", "f = a\n=> b"),
        ("a.js", "x = (a || b) ?? c", "x = a || b ?? c"),
        ("a.ts", "x = (-a) ** b", "x = -a ** b"),
        ("a.js", "(function () {})()", "function () {}()"),
        ("a.kt", "fun f() {\n  val x = a (b)\n}", "fun f() {\n  val x = a\n(b)\n}"),
        ("a.kt", "fun f() {\n  val x = a * b\n}", "fun f() {\n  val x = a\n* b\n}"),
        ("a.swift", "let x = a - b", "let x = a -b"),
        ("a.c", "#if A && B\nint a;\n#endif\n", "#if A &&\nB\nint a;\n#endif\n"),
        ("a.cpp", "#include <a.h>\nint a;\n", "#include <a.h> int a;\n"),
        ("a.c", "int a;\n#define B 1\n", "int a; #define B 1\n"),
        ("a.c", "#define A 1 + \\\n 2\n", "#define A 1 + \\ 2\n"),
        ("a.sh", "a b\\\nc\n", "a b \\\nc\n"),
        ("a.sh", "[ \"$a\" = b ]\n", "[ \"$a\" = b]\n"),
        ("a.yml", "a: |+\n  b\n\nc: 1\n", "a: |+\n  b\nc: 1\n"),
        ("a.yml", "a:\n  b: |2\n      c\n", "a:\n    b: |2\n      c\n"),
        ("a.toml", "a = 1\nb = 2\n", "a = 1 b = 2\n"),
    ] {
        assert_ne!(code(path, before), code(path, after), "{after}");
    }
}

#[test]
fn a_rename_and_a_comment_each_change_their_own_digest() {
    let of = |text| fingerprints("a.py", text)[0];
    let before = of("def load(n):\n    'Old.'\n    return load(json.load(n))\n");
    let renamed = of("def read(n):\n    'Old.'\n    return read(json.load(n))\n");
    let reworded = of("def load(n):\n    'New.'\n    return load(json.load(n))\n");
    assert!(before.nameless == renamed.nameless && before.code != renamed.code);
    assert!(before.code == reworded.code && before.comments != reworded.comments);
}

const PROGRAMS: &[(&str, &str)] = &[
    (
        "a.py",
        "import os\n@route('/a b')\ndef f(a, b=2):\n    if a > b:\n        g(a)\n        h[b] = -a\n    return f'{a} x'\nclass C(D):\n    n = 1\n",
    ),
    (
        "a.rs",
        "#[inline]\npub fn f(a: &mut u8) -> u8 { if *a > 1 { g(a, \"x y\"); h() } else { m!(a, 2) } }\nm! { struct S { n: u8 } }\n",
    ),
    (
        "a.js",
        "export async function f(a, b = 2) { if (a > b) { g(a); h[b] = `x ${a}` } return /a b/.test('x y') }\n",
    ),
    (
        "a.tsx",
        "export class C<T> extends D { private n: T[] = []; f(a?: number) { return <p id=\"x y\">{a}</p> } }\n",
    ),
    (
        "a.go",
        "package a\nfunc (c *C) F(a int) error {\n\tif a > 1 {\n\t\tg(a, \"x y\")\n\t\tc.n++\n\t}\n\treturn nil\n}\n",
    ),
    ("A.java", "class A { @B int f(int a) { if (a > 1) { g(a, \"x y\"); n++; } return -a; } }\n"),
    ("a.cpp", "#define N 2\nint C::f(int *a) { if (*a > N) { g(a, \"x y\"); n++; } return 0; }\n"),
    ("a.cs", "class A { int F(int a) { if (a > 1) { G(a, \"x y\"); n++; } return -a; } }\n"),
    ("a.rb", "class A\n  def f(a)\n    g(a, 'x y') if a > 1\n  end\nend\n"),
    ("a.php", "<?php function f($a) { if ($a > 1) { g($a, 'x y'); } return 2; }\n"),
    ("a.kt", "fun f(a: Int): Int {\n  if (a > 1) { g(a, \"x y\") }\n  return 2\n}\n"),
    ("a.swift", "func f(a: Int) -> Int {\n  if a > 1 { g(a, \"x y\") }\n  return 2\n}\n"),
    ("a.sh", "f() {\n  if [ -f a ]; then g \"x y\" | h; fi\n}\n"),
    ("a.json", "{\"a\": {\"b\": [1, \"x y\"]}, \"c\": null}\n"),
    ("a.toml", "[a]\nb = [1, \"x y\"]\n"),
];

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 1500,
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Commas, semicolons and round brackets have their own cases above, since some are optional.
    #[test]
    fn no_edit_to_a_token_keeps_the_code(
        (path, text) in select(PROGRAMS),
        place in any::<Index>(),
        replacement in select(&["", "z", "7", "!", "+", "$0$0", "$0 z"][..]),
    ) {
        static TOKEN: std::sync::LazyLock<Regex> =
            std::sync::LazyLock::new(|| Regex::new(r#"x y|\w+|[^\w\s,;()'"]"#).unwrap());
        let tokens: Vec<_> = TOKEN.find_iter(text).collect();
        let token = place.get(&tokens);
        let mut edited = text.to_owned();
        edited.replace_range(token.range(), &replacement.replace("$0", token.as_str()));
        prop_assume!(edited != text);
        prop_assert_ne!(code(path, text), code(path, edited.clone()), "{}", edited);
    }

    #[test]
    fn an_outline_does_not_depend_on_the_other_version_of_its_file(
        (path, text) in select(PROGRAMS),
        place in any::<Index>(),
        replacement in select(&["", "$0$0", "  $0", "\n$0", "z$0", "$0(", "$0z"][..]),
    ) {
        let old = text.repeat(3);
        let mut lines: Vec<_> = old.split_inclusive('\n').map(str::to_owned).collect();
        let line = place.get_mut(&mut lines);
        *line = replacement.replace("$0", line);
        let sources = [old, lines.concat()].map(Source::new);
        let both = Outlines::in_memory().get_both(&path.into(), &sources[0], &sources[1]);
        prop_assert_eq!(both.1, Ok(outline(path, lines.concat())));
    }

    #[test]
    fn no_edit_to_block_structure_keeps_the_code(a in 1..6usize, b in 1..6usize, rest in 6..9usize) {
        prop_assume!(a != b);
        let calls = |count: usize, indent: &str| format!("{indent}g();\n").repeat(count);
        let python = |n| format!("def f():\n if a:\n{}{}", calls(n, "  "), calls(rest - n, " "));
        prop_assert_ne!(code("a.py", python(a)), code("a.py", python(b)));
        for (path, head) in [("a.rs", "fn f()"), ("a.ts", "function f()"), ("a.c", "void f()")] {
            let braced = |n| format!("{head} {{ if (a) {{ {} }} {} }}", calls(n, ""), calls(rest - n, ""));
            prop_assert_ne!(code(path, braced(a)), code(path, braced(b)));
        }
    }
}
