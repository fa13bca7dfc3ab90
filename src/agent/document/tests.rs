//! Each kind of bad document, against one small change.

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::json;

use super::*;
use crate::agent::decisions::Decisions;
use crate::agent::flow::Flow;
use crate::analysis::inline::InlineProject;

const BEFORE: &str = "\
=== billing/cart.py
class Cart:
    def total(self):
        return 0
=== shop/views.py
from billing.cart import Cart

@app.post('/checkout')
def checkout(cart: Cart):
    return cart.total()
";
const AFTER: &str = "\
=== billing/cart.py
class Cart:
    def total(self):
        return sum(self.prices)
";

pub(crate) struct Shop {
    project: InlineProject,
    units: Vec<Arc<Unit>>,
}

impl Shop {
    pub fn new() -> Self {
        let project = InlineProject::new(BEFORE, AFTER);
        let analysis = crate::analysis::analyse(&project.files, &project, &Default::default());
        Self { project, units: analysis.units.into_iter().map(Arc::new).collect() }
    }

    pub fn subject(&self) -> Subject<'_> {
        Subject { snapshot: Digest::default(), units: &self.units, project: &self.project }
    }

    fn faults<D: Document>(&self, bytes: impl AsRef<[u8]>) -> Vec<String> {
        let refusal = validate::<D>(bytes.as_ref(), self.subject()).err();
        refusal.iter().flat_map(|refusal| &refusal.faults).map(Fault::to_string).collect()
    }
}

pub(crate) fn flow() -> Value {
    json!({ "version": 1, "snapshot": Digest::default(), "title": "Checkout", "steps": [
        { "id": "route", "title": "Pay", "ref": { "path": "shop/views.py", "symbol": "checkout" }, "next": ["sum"] },
        { "id": "sum", "title": "Total", "ref": { "path": "billing/cart.py", "symbol": "Cart.total" }, "next": [] },
    ] })
}

fn decisions() -> Value {
    json!({ "version": 1, "snapshot": Digest::default(), "decisions": [
        { "id": "d1", "title": "Rounding", "choice": "None", "why": "Cents", "alternatives": ["Round"],
          "refs": [{ "path": "billing/cart.py", "line": 3 }] },
    ] })
}

fn with(mut document: Value, pointer: &str, value: Value) -> Value {
    *document.pointer_mut(pointer).unwrap() = value;
    document
}

#[track_caller]
fn check_flow(pointer: &str, value: Value, expected: &str) {
    assert_eq!(Shop::new().faults::<Flow>(with(flow(), pointer, value).to_string()), [expected]);
}

#[test]
fn a_good_document_leads_to_its_code_however_it_was_saved() {
    let shop = Shop::new();
    let text = format!("\u{feff}{:#}\n", decisions()).replace('\n', "\r\n");
    let utf16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for bytes in [text.as_bytes(), &utf16] {
        let valid = validate::<Decisions>(bytes, shop.subject()).unwrap();
        let target = valid.target(&valid.decisions[0].refs[0]).unwrap();
        assert_eq!(target.unit(&shop.units).unwrap().name, "Cart.total");
    }
}

#[test]
fn every_fault_is_reported_at_once() {
    let document = json!({ "version": 2, "snapshot": Digest::default(), "titel": "x", "steps": [
        { "id": "a", "title": 7, "ref": { "path": "cart.py", "symbol": "total" }, "next": ["summ"] },
        { "id": "sum", "title": " ", "ref": { "path": "shop/views.py", "line": 0 }, "colour": 1 },
    ] });
    assert_eq!(
        Shop::new().faults::<Flow>(document.to_string()),
        [
            "$.version: 2 is out of range; write 1",
            "$.titel: unknown field; did you mean \"title\"?",
            "$.steps[0].title: expected string, found integer",
            "$.steps[1].title: must not be empty",
            "$.steps[1].ref.line: 0 is out of range; count from 1",
            "$.steps[1].colour: unknown field; remove it: the fields here are id, title, detail, ref, next",
            "$.title: missing field; add it. What the tour is about.",
            "$.steps[0].next[0]: no step has the id \"summ\"; did you mean \"sum\"?",
            "$.steps[0].ref.path: \"cart.py\" is not a regular file of the reviewed tree; did you mean \"billing/cart.py\"?",
            "$.steps[0].ref.symbol: billing/cart.py has no symbol \"total\"; did you mean \"Cart.total\"?",
        ]
    );
}

#[test]
fn a_path_must_be_relative_and_stay_inside() {
    for (path, problem) in
        [("/x/shop/views.py", "is absolute"), ("../shop/views.py", "goes through \"..\"")]
    {
        let fault =
            format!("$.steps[0].ref.path: \"{path}\" {problem}; did you mean \"shop/views.py\"?");
        check_flow("/steps/0/ref/path", json!(path), &fault);
    }
}

#[test]
fn a_symbol_and_a_line_must_exist() {
    let at = "/steps/1/ref";
    check_flow(
        at,
        json!({ "path": "billing/cart.py", "symbol": "Cart.totl" }),
        "$.steps[1].ref.symbol: billing/cart.py has no symbol \"Cart.totl\"; did you mean \"Cart.total\"?",
    );
    check_flow(
        at,
        json!({ "path": "shop/views.py", "symbol": "Cart.total" }),
        "$.steps[1].ref.symbol: shop/views.py has no symbol \"Cart.total\"; \"Cart.total\" is in billing/cart.py",
    );
    check_flow(
        at,
        json!({ "path": "billing/cart.py", "line": 4 }),
        "$.steps[1].ref.line: line 4 is out of range; billing/cart.py has 3 lines",
    );
    check_flow(
        at,
        json!({ "path": "billing/cart.py", "symbol": "Cart.total", "line": 1 }),
        "$.steps[1].ref.line: line 1 is out of range; \"Cart.total\" is at lines 2-3",
    );
}

#[test]
fn an_id_or_a_key_may_not_come_twice() {
    let fault = "$.steps[1].id: \"sum\" is already the id of $.steps[0]; choose another";
    check_flow("/steps/0/id", json!("sum"), fault);
    let twice = flow().to_string().replacen('{', "{\"title\":\"Other\",", 1);
    assert_eq!(Shop::new().faults::<Flow>(twice), ["$.title: this field is given twice; keep one"]);
}

#[test]
fn size_items_length_and_depth_are_limited() {
    let shop = Shop::new();
    let padded = flow().to_string() + &" ".repeat(MAX_BYTES as usize);
    assert!(shop.faults::<Flow>(padded)[0].contains("larger than the limit"));
    assert!(shop.faults::<Flow>("[".repeat(100_000))[0].contains("nested deeper"));
    check_flow(
        "/title",
        json!("é".repeat(4_001)),
        "$.title: has 4001 characters, over the limit of 4000",
    );
    let listing = |items| with(decisions(), "/decisions/0/alternatives", json!(vec!["x"; items]));
    assert!(shop.faults::<Decisions>(listing(500).to_string()).is_empty());
    assert!(shop.faults::<Decisions>(listing(501).to_string())[0].contains("has 501 items"));
}

#[test]
fn a_control_or_bidi_character_in_any_text_refuses_the_document() {
    let shop = Shop::new();
    for field in ["id", "title", "choice", "why", "alternatives/0", "refs/0/path"] {
        for control in ['\x1b', '\n', '\u{9b}', '\u{202e}'] {
            let text = json!(format!("a{control}b"));
            let document = with(decisions(), &format!("/decisions/0/{field}"), text);
            let faults = shop.faults::<Decisions>(document.to_string());
            assert!(faults[0].contains("control character"), "{faults:?}");
            assert!(!faults.concat().contains(control));
        }
    }
}

#[test]
fn a_document_for_another_snapshot_is_stale() {
    let document = with(decisions(), "/snapshot", json!(Digest::of("other"))).to_string();
    let refusal = validate::<Decisions>(document.as_bytes(), Shop::new().subject()).unwrap_err();
    assert!(refusal.stale && refusal.faults[0].at == "$.snapshot");
}

#[test]
fn a_mutated_document_is_accepted_or_explained() {
    const PIECES: [&str; 10] =
        ["", "\"", "null", "[]", "{}", "-1", "\\u001b", "../", "99999999999", ",\"id\":\"sum\""];
    let shop = Shop::new();
    let config =
        Config { rng_seed: RngSeed::Fixed(5), failure_persistence: None, ..Config::default() };
    let edits = prop::collection::vec((0..400usize, 0..12usize, 0..PIECES.len()), 1..4);
    proptest!(config, |(edits in edits)| {
        for mut text in [flow().to_string(), decisions().to_string()] {
            for (at, length, piece) in &edits {
                let at = at % text.len();
                text.replace_range(at..(at + length).min(text.len()), PIECES[*piece]);
            }
            let refusals = [
                validate::<Flow>(text.as_bytes(), shop.subject()).err(),
                validate::<Decisions>(text.as_bytes(), shop.subject()).err(),
            ];
            prop_assert!(refusals.iter().flatten().all(|refusal| !refusal.faults.is_empty()));
        }
    });
}
