//! Paths from entry points and tests to a unit, and single links.

use itertools::Itertools;

use crate::analysis::analyse;
use crate::analysis::graph::{confirms, reach};
use crate::analysis::inline::InlineProject;
use crate::domain::impact::{CallPath, Place, Reach};

/// Of the unit with the line marked `here`.
fn reach_of(project: &str) -> Reach {
    let project = InlineProject::new(&project.replace(" here\n", " there\n"), project);
    let units = analyse(&project.files, &project, &Default::default()).units;
    reach(&[&units[0]], &project).remove(0)
}

fn origins(paths: &[CallPath]) -> Vec<&str> {
    paths.iter().map(|path| path.origin.as_str()).sorted().collect()
}

const SHOP: &str = r#"
=== cart.py
def tax(): return 0
def total():
    return tax()  # here
def summary(): return total()
=== views.py
from cart import summary
@app.post("/checkout")
def checkout(): return summary()
@cli.command()
def report(): summary()
def detail(request): summary()
urls = [path("cart/", detail)]
if __name__ == "__main__":
    summary()
=== test_cart.py
from cart import summary
def test_summary(): assert summary() == 0
"#;

#[test]
fn calls_lead_up_to_routes_commands_and_tests() {
    let reach = reach_of(SHOP);
    assert_eq!(
        origins(&reach.entry_points),
        ["POST /checkout", "command report", "main", "route cart/"]
    );
    assert_eq!(origins(&reach.tests), ["test_summary"]);
    assert_eq!(reach.callees.iter().map(|it| &it.symbol).collect_vec(), ["tax"]);
    let calls = reach.entry_points[0].calls.iter().map(|it| format!("{}:{}", it.symbol, it.line));
    assert_eq!(calls.collect_vec(), ["checkout:3", "summary:4"]);
    assert!(!reach.cut_short);
}

#[test]
fn routes_are_found_by_registration_and_annotation() {
    let projects = [
        "=== a.js\nfunction h() {\n  go() // here\n}\napp.get('/x', h)\n",
        "=== a.ts\nfunction h() {\n  go() // here\n}\napp.get('/x', (c) => {\n  h()\n})\n",
        "=== a.go\npackage a\nfunc h() {\n  run() // here\n}\nfunc routes() { r.GET(\"/x\", h) }\n",
        "=== a.rs\n#[get(\"/x\")]\nfn h() {\n  go() // here\n}\n",
        "=== a.rs\nfn h() {\n  go() // here\n}\nfn app() { Router::new().route(\"/x\", get(h)) }\n",
        "=== A.java\nclass A {\n  @GetMapping(\"/x\")\n  void h() {\n    go(); // here\n  }\n}\n",
    ];
    for project in projects {
        assert_eq!(origins(&reach_of(project).entry_points), ["GET /x"], "{project}");
    }
}

#[test]
fn a_chain_past_the_limit_says_that_it_was_cut_short() {
    let chain = (0..20).map(|n| format!("def f{}(): f{n}()\n", n + 1)).join("");
    assert!(reach_of(&format!("=== a.py\ndef f0():\n    pass  # here\n{chain}")).cut_short);
}

#[test]
fn only_a_direct_sure_call_confirms_a_link() {
    let place =
        |path: &str, symbol: &str| Place { path: path.into(), line: 1, symbol: symbol.into() };
    let link = |callee| (place("views.py", "checkout"), place("cart.py", callee));
    let links = [link("summary"), link("total"), link("missing")];
    assert_eq!(confirms(&links, &InlineProject::new("", SHOP)), [true, false, false]);
}
