//! What a mark rests on: a unit's id and its meaning. And its contract.

use super::{analysis, analysis_of, edit, named};
use crate::analysis::contract;
use crate::analysis::inline::InlineProject;
use crate::domain::snapshot::Mode;

const BASE: &str = "def fee(order):\n    return 0\n";
const FEE: &str = "def fee(order):\n    # per parcel\n    return max(order.weight * 2, 'min')\n";

#[test]
fn meaning_survives_formatting_and_another_file() {
    let meaning = edit("a.py", BASE, FEE)[0].meaning;
    let formatted = FEE.replace("(order.weight * 2, 'min')", "(\n  order.weight*2,\n  \"min\",\n)");
    assert_eq!(named(&edit("a.py", BASE, &format!("\n\n{formatted}")), "fee").meaning, meaning);
    assert_eq!(analysis("", &format!("=== b.py\n{FEE}")).units[0].meaning, meaning);
}

#[test]
fn meaning_changes_with_tokens_comments_conditions_and_mode() {
    let meaning = |text: &str| named(&edit("a.py", BASE, text), "fee").meaning;
    let conditional = format!("if DEBUG:\n  {}", FEE.replace("\n ", "\n   "));
    for other in [&FEE.replace('2', "3"), &FEE.replace("parcel", "item"), &conditional] {
        assert_ne!(meaning(other), meaning(FEE), "{other}");
    }
    let mut project = InlineProject::new("", &format!("=== a.py\n{FEE}"));
    let plain = analysis_of(&project).units[0].meaning;
    project.files[0].new.as_mut().unwrap().mode = Mode::Executable;
    assert_ne!(analysis_of(&project).units[0].meaning, plain);
}

#[test]
fn removing_a_function_does_not_mean_the_same_as_adding_it() {
    assert_ne!(edit("a.py", FEE, "")[0].meaning, edit("a.py", "", FEE)[0].meaning);
}

#[test]
fn an_id_outlasts_further_edits_and_a_new_overload_above() {
    let class = |members: &str| format!("class A {{\n{members}\n}}\n");
    let base = class("int f(int n) { return 0; }");
    let first = edit("A.java", &base, &class("int f(int n) { return 1; }"));
    let later =
        edit("A.java", &base, &class("int f() { return 5; }\n\nint f(int n) { return 2; }"));
    let same: Vec<_> =
        later.iter().filter(|unit| unit.id == first[0].id).map(|it| it.line()).collect();
    assert_eq!(same, [4]);
}

#[test]
fn a_contract_has_each_aspect_before_and_after() {
    let project = InlineProject::new(
        "=== a.py\n@app.get('/pay')\ndef pay(cents: int) -> str:\n    return ''\n",
        "=== a.py\n@app.post('/pay')\ndef pay(cents: int, *, tip=0) -> str:\n    raise Declined()\n",
    );
    let terms = contract(&analysis_of(&project).units[0], &project);
    let term = |aspect| {
        let term = terms.iter().find(|term| term.aspect == aspect).unwrap();
        (term.before.as_deref(), term.after.as_deref())
    };
    assert_eq!(term("parameters"), (Some("(cents: int)"), Some("(cents: int, *, tip = 0)")));
    assert_eq!(
        (term("returns"), term("raises")),
        ((Some("str"), Some("str")), (None, Some("Declined")))
    );
    assert!(term("routes").1.unwrap().starts_with("@app.post"));
}
