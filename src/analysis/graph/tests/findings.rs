//! What a change leaves broken, and what only looks so.

use itertools::Itertools;

use super::{labelled, units};
use crate::analysis::analyse;
use crate::analysis::inline::InlineProject;
use crate::config::{ForbiddenImport, Rules};
use crate::domain::finding::Rule::{self, BrokenReference, CallerNotUpdated};

/// Expects `rule` for exactly the lines marked `broken`, in either text.
#[track_caller]
fn check(rule: Rule, before: &str, after: &str) {
    let units = units(before, after);
    let flagged = units.iter().filter(|unit| unit.introduced().any(|finding| finding.rule == rule));
    let sites = flagged.flat_map(|unit| &unit.callers).filter(|call| call.broken);
    let found = sites.map(|call| format!("{}:{} broken", call.place.path, call.place.line));
    assert_eq!(found.sorted().collect_vec(), labelled(&format!("{before}\n{after}"), &["broken"]));
}

#[test]
fn a_rename_leaves_its_import_and_its_call_behind() {
    check(
        BrokenReference,
        "=== rates.py\ndef load(): return 1\n=== cart.py\nfrom rates import load  # broken\nload()  # broken\n",
        "=== rates.py\ndef read(): return 1\n",
    );
}

#[test]
fn an_updated_import_leaves_a_call_behind() {
    check(
        BrokenReference,
        "=== r.ts\nexport function load() {}\n=== c.ts\nimport { load } from './r'\nload()\n",
        "=== r.ts\nexport function read() {}\n=== c.ts\nimport { read } from './r'\nload() // broken\n",
    );
}

#[test]
fn a_move_leaves_its_old_file_without_it() {
    let slug = "def slug(text):\n    return '-'.join(text.lower().split())\n";
    let before = format!("=== a.py\n{slug}def title(): return slug('x')\n");
    check(
        BrokenReference,
        &before,
        &format!("=== a.py\ndef title(): return slug('x')  # broken\n=== b.py\n{slug}"),
    );
    check(
        BrokenReference,
        &before,
        &format!("=== a.py\nfrom b import slug\ndef title(): return slug('x')\n=== b.py\n{slug}"),
    );
}

#[test]
fn a_deleted_file_is_still_imported() {
    check(
        BrokenReference,
        "=== a.js\nexport default function setup() {}\n=== b.js\nimport './a' // broken\n=== c.js\nimport go from './a' // broken\n",
        "=== a.js (deleted)\n",
    );
    check(
        BrokenReference,
        "=== a.py\nprint(1)\n=== b.py\nimport a  # broken\n",
        "=== a.py (deleted)\n",
    );
}

#[test]
fn a_removed_method_is_still_called() {
    let user = "=== src/lib.rs\nmod a;\nfn f(a: a::A) { a.stop(); } // broken\nfn g() { each(|it| it.stop()) }\n";
    check(
        BrokenReference,
        &format!("=== src/a.rs\npub struct A;\nimpl A {{ pub fn stop(&self) {{}} }}\n{user}"),
        "=== src/a.rs\npub struct A;\n",
    );
    check(
        BrokenReference,
        "=== a.go\npackage a\ntype A struct{}\nfunc (a A) stop() {}\n=== b.go\npackage a\nfunc f(a A) { a.stop() } // broken\n",
        "=== a.go\npackage a\ntype A struct{}\n",
    );
    check(
        BrokenReference,
        "=== A.java\nclass A { void stop() {} }\n=== B.java\nclass B { void f(A a) { a.stop(); } } // broken\n",
        "=== A.java\nclass A { }\n",
    );
    check(
        BrokenReference,
        "=== a.c\nint one(void) { return 1; }\nint f(void) { return one(); }\n",
        "=== a.c\nint f(void) { return one(); } // broken\n",
    );
}

#[test]
fn an_impl_block_does_not_stand_in_for_its_type() {
    check(
        BrokenReference,
        "=== lib.rs\nstruct Old;\nimpl Old {}\n",
        "=== lib.rs\nstruct New;\nimpl Old {} // broken\n",
    );
}

#[test]
fn an_interface_that_becomes_an_alias_keeps_its_methods() {
    let with = |declaration| format!("=== a.ts\n{declaration}\nfunction f(a: A) {{ a.go() }}\n");
    let alias = "type A = Readonly<{ go(): void }>";
    check(BrokenReference, &with("interface A { go(): void }"), &with(alias));
}

#[test]
fn a_renamed_inner_function_is_still_called() {
    let outer =
        |inner, mark| format!("=== a.py\ndef f():\n    def {inner}(): pass\n    old(){mark}\n");
    check(BrokenReference, &outer("old", ""), &outer("new", "  # broken"));
}

#[test]
fn what_something_else_now_provides_is_not_broken() {
    let caller = "    def run(self): self.save()\n";
    let before = format!(
        "=== a.py\nfrom lib import Model\nclass A(Model):\n    def save(self): pass\n{caller}"
    );
    check(
        BrokenReference,
        &before,
        &format!("=== a.py\nfrom lib import Model\nclass A(Model):\n{caller}"),
    );
    check(
        BrokenReference,
        &before,
        &format!("=== a.py\nclass A:\n{caller}class B(A):\n    def save(self): return 2\n"),
    );
    check(BrokenReference, "=== a.py\ndef f(): pass\nf()\n", "=== a.py\nfrom lib import *\nf()\n");
    check(BrokenReference, "=== a.py\ndef f(): pass\nf()\n", "=== a.py\nf, g = make()\nf()\n");
    let (min, user) =
        ("func min(a, b int) int { return a }\n", "=== b.go\npackage a\nvar x = min(1, 2)\n");
    check(BrokenReference, &format!("=== a.go\npackage a\n{min}{user}"), "=== a.go (deleted)\n");
    let blank = "=== b.go\npackage a\nfunc f() { _ = 1 }\n";
    check(
        BrokenReference,
        &format!("=== a.go\npackage a\nvar _ = 1\n{blank}"),
        "=== a.go\npackage a\n",
    );
    let (one, user) = ("package a\nfunc one() {}\n", "=== b.go\npackage a\nfunc f() { one() }\n");
    check(
        BrokenReference,
        &format!("=== a.go\n{one}{user}"),
        &format!("=== a.go (deleted)\n=== c.go\n{one}"),
    );
}

#[test]
fn a_case_of_an_enum_is_not_a_use_of_a_constant_with_its_name() {
    let method = "  int f(Token t) {\n    switch (t) {\n      case NUMBER: return 1;\n    }\n  }\n";
    check(
        BrokenReference,
        &format!("=== A.java\nclass A {{\n  static final int NUMBER = 1;\n{method}}}\n"),
        &format!("=== A.java\nclass A {{\n{method}}}\n"),
    );
}

#[test]
fn a_new_parameter_leaves_calls_behind() {
    check(
        CallerNotUpdated,
        "=== pay.py
class Pay:
    def charge(self, cents, note=None): pass
=== shop.py
from pay import Pay
Pay().charge(5)  # broken
Pay().charge(5, 'EUR')
Pay.charge(Pay(), 5)  # broken
Pay().charge(5, note='x')  # broken
Pay().charge(*given)
Pay().charge()
unknown.charge(5)
",
        "=== pay.py\nclass Pay:\n    def charge(self, cents, currency): pass\n",
    );
    check(
        CallerNotUpdated,
        "=== lib.rs\nstruct A;\nimpl A { fn f(&self) {} }\nfn g(a: A) { assert!(a.f()); } // broken\n",
        "=== lib.rs\nstruct A;\nimpl A { fn f(&self, n: u8) {} }\nfn g(a: A) { assert!(a.f()); }\n",
    );
}

#[test]
fn a_decorator_an_overload_or_a_default_may_make_a_call_fit() {
    let call = "=== b.py\nfrom a import f\nf()\n";
    check(
        CallerNotUpdated,
        &format!("=== a.py\ndef f(): pass\n{call}"),
        "=== a.py\n@inject\ndef f(db): pass\n",
    );
    check(
        CallerNotUpdated,
        &format!("=== a.py\ndef f(): pass\n{call}"),
        "=== a.py\ndef f(db=None): pass\n",
    );
    check(
        CallerNotUpdated,
        "=== A.java\nclass A { void f() {} void g() { f(); } }\n",
        "=== A.java\nclass A { void f(int n) {} void f(String... s) {} void g() { f(); } }\n",
    );
}

#[test]
fn javascript_minds_only_an_argument_that_lands_elsewhere() {
    let before = |mark| {
        format!(
            "=== a.js\nexport function f(a) {{}}\n=== b.js\nimport {{ f }} from './a'\nf(1){mark}\n"
        )
    };
    check(CallerNotUpdated, &before(""), "=== a.js\nexport function f(a, options) {}\n");
    check(CallerNotUpdated, &before(" // broken"), "=== a.js\nexport function f(db, a) {}\n");
}

#[test]
fn a_forbidden_import_is_introduced_existing_or_removed() {
    let project = InlineProject::new(
        "=== db/a.py\n=== db/b.py\n=== db/c.py\nthing = 1\n=== core/x.py\nfrom db import a\nimport db.b\n",
        "=== core/x.py\nfrom db import a\nimport json\nfrom db.c import thing\n=== web/y.py\nimport db.a\n",
    );
    let forbidden_imports = vec![ForbiddenImport { from: "core/**".into(), to: "db/**".into() }];
    let units =
        analyse(&project.files, &project, &Rules { forbidden_imports, ..Rules::default() }).units;
    let findings = units.iter().flat_map(|unit| unit.findings.iter().map(move |it| (unit, it)));
    let found = findings.map(|(unit, it)| format!("{}:{} {:?}", unit.path, it.line, it.state));
    assert_eq!(
        found.collect_vec(),
        ["core/x.py:1 Existing", "core/x.py:2 Removed", "core/x.py:3 Introduced"]
    );
}

#[test]
fn a_name_that_is_no_longer_exported_is_still_imported() {
    let load = "function load() { return 1 }\n";
    let user = "=== b.ts\nimport { load } from './a' // broken\n";
    let before = format!("=== a.ts\nexport {load}{user}");
    check(BrokenReference, &before, &format!("=== a.ts\n{load}"));
    for apart in ["export { load }", "const cached = memo(load)\nexport { cached as load }"] {
        let after = format!("=== a.ts\nimport memo from 'memo'\n{load}{apart}\n");
        check(BrokenReference, &before.replace("// broken", ""), &after);
    }
}

#[test]
fn an_index_file_no_longer_passes_a_name_on() {
    let python = |names| format!("=== shop/__init__.py\nfrom .tax import {names}\n");
    let rest = "=== shop/tax.py\ndef net(): pass\ndef gross(): pass\n=== a.py\n\
        from shop import net\nfrom shop import gross  # broken\n=== b.py\nfrom shop.tax import gross\n";
    check(BrokenReference, &(python("net, gross") + rest), &python("net"));
    let script = |names| format!("=== shop/index.ts\nexport {{ {names} }} from './tax'\n");
    let rest = "=== shop/tax.ts\nexport const net = 1, gross = 2\n=== a.ts\n\
        import { net } from './shop'\nimport { gross } from './shop' // broken\n";
    check(BrokenReference, &(script("net, gross") + rest), &script("net"));
}
