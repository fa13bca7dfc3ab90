//! The analysis of real repositories, as `klaub review --format json` prints it.

use serde_json::{Value, json};

use crate::support::Sandbox;

fn review(before: &[(&str, &str)], after: &[(&str, &str)]) -> Vec<Value> {
    let sandbox = Sandbox::with_commit(before);
    for (path, text) in after {
        sandbox.write(path, text);
    }
    sandbox.review(&[])["units"].as_array().unwrap().clone()
}

fn introduced(unit: &Value) -> Vec<&str> {
    let findings = unit["findings"].as_array().unwrap().iter();
    findings
        .filter(|it| it["state"] == "introduced")
        .map(|it| it["rule"].as_str().unwrap())
        .collect()
}

fn sure_callers(unit: &Value) -> Vec<String> {
    let sure = unit["callers"].as_array().unwrap().iter().filter(|it| it["confidence"] == "sure");
    let mut places: Vec<_> =
        sure.map(|it| format!("{}:{}", it["path"].as_str().unwrap(), it["line"])).collect();
    places.sort();
    places
}

#[test]
fn a_rename_that_leaves_a_caller_behind_comes_first() {
    let stock = "def count_stock(shelf):\n    return sum(box.count for box in shelf.boxes)\n";
    let report =
        "from stock import count_stock\n\ndef report(shelf):\n    print(count_stock(shelf))\n";
    let units = review(
        &[("stock.py", stock), ("report.py", report), ("NOTES.md", "# Notes\n")],
        &[("stock.py", &stock.replace("count_stock", "tally")), ("NOTES.md", "# Notes\n\nMore.\n")],
    );
    let first = ["name", "old_name", "change", "priority"].map(|field| &units[0][field]);
    assert_eq!(json!(first), json!(["tally", "count_stock", "renamed", "P0"]));
    assert!(introduced(&units[0]).contains(&"broken-reference"));
}

#[test]
fn a_required_parameter_breaks_a_caller_and_an_optional_one_does_not() {
    let ship = |parameters| format!("export function ship({parameters}) {{\n  return id\n}}\n");
    let caller = "import { ship } from './ship'\nexport const go = () => ship(1)\n";
    for (parameters, expected) in
        [("id: number, to: string", &["caller-not-updated"][..]), ("id: number, to = 'home'", &[])]
    {
        let units = review(
            &[("ship.ts", &ship("id: number")), ("go.ts", caller)],
            &[("ship.ts", &ship(parameters))],
        );
        assert_eq!(
            (&units[0]["change"], introduced(&units[0])),
            (&json!("signature"), expected.to_vec())
        );
        assert_eq!(sure_callers(&units[0]), ["go.ts:2"]);
    }
}

#[test]
fn a_method_of_the_same_name_on_another_type_is_no_sure_caller() {
    let queue = "class Queue:\n    def clear(self):\n        return 1\n";
    let user = "from jobs import Queue\n\ndef reset(queue: Queue, **seen):\n    seen.clear()\n    queue.clear()\n";
    let units =
        review(&[("jobs.py", queue), ("use.py", user)], &[("jobs.py", &queue.replace('1', "2"))]);
    assert_eq!(sure_callers(&units[0]), ["use.py:5"]);
}

#[test]
fn a_call_through_a_typed_field_is_sure() {
    let door = "pub struct Door;\nimpl Door {\n    pub fn open(&self) -> u8 { 1 }\n}\n";
    let house = "mod door;\nstruct House { door: door::Door }\nimpl House {\n    fn enter(&self) { self.door.open(); }\n}\n";
    let units = review(
        &[
            ("Cargo.toml", "[package]\nname = \"house\"\n"),
            ("src/door.rs", door),
            ("src/lib.rs", house),
        ],
        &[("src/door.rs", &door.replace('1', "2"))],
    );
    assert_eq!(sure_callers(&units[0]), ["src/lib.rs:4"]);
}

#[test]
fn a_rule_is_turned_off_at_the_base_and_not_by_the_change() {
    let settings = (".klaub.toml", "[rules]\ndisabled = [\"dynamic-eval\"]\n");
    let (before, after) =
        (("a.py", "def f(x):\n    return x\n"), ("a.py", "def f(x):\n    return eval(x)\n"));
    let units = review(&[before], &[after, settings]);
    assert_eq!(
        units.iter().flat_map(introduced).collect::<Vec<_>>(),
        ["agent-config-changed", "dynamic-eval"]
    );
    assert!(introduced(&review(&[before, settings], &[after])[0]).is_empty());
}

#[test]
fn a_sound_function_keeps_its_unit_beside_a_syntax_error() {
    let before = "def fine():\n    return 1\n\n\ndef torn():\n    return 2\n";
    let units =
        review(&[("a.py", before)], &[("a.py", &before.replace('1', "7").replace('2', "[2,"))]);
    assert_eq!((&units[0]["name"], introduced(&units[0])), (&json!("torn"), vec!["syntax-error"]));
    let fine = units.iter().find(|unit| unit["name"] == "fine").unwrap();
    assert_eq!(
        json!([fine["change"], fine["added"], fine["findings"]]),
        json!(["modified", [2], []])
    );
}

#[test]
fn a_test_file_that_only_loses_its_name_is_reported() {
    let sandbox = Sandbox::with_commit(&[("test_a.py", "def test_a():\n    assert True\n")]);
    sandbox.git(&["mv", "test_a.py", "a.py"]);
    assert_eq!(sandbox.review(&[])["units"][0]["findings"][0]["rule"], "test-skipped");
}
