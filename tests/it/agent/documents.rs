//! `klaub context`, and the commands for flow and decisions.

use std::os::unix::fs::symlink;

use serde_json::{Value, json};

use super::{context, flow, shop};
use crate::support::{Sandbox, stderr, stdout};

/// All that a failed validation prints.
fn refusal(shop: &Sandbox) -> String {
    let output = shop.try_klaub(&["flow", "validate"]);
    assert_eq!(output.status.code(), Some(1));
    stdout(&output) + &stderr(&output)
}

#[test]
fn every_unit_can_be_referred_to_as_the_context_gives_it() {
    let shop = shop();
    shop.edit("shop/views.py", "from", "import os\nfrom");
    shop.write("notes.txt", "plain\n");
    shop.write("settings.json", "{\"a\": {\"b\": 1}}\n");
    shop.write("logo.png", b"\x89PNG\0");
    let context = context(&shop);
    let units = context["units"].as_array().unwrap().iter().filter(|unit| !unit["ref"].is_null());
    let by_name = |unit: &Value| json!({ "path": unit["path"], "symbol": unit["name"] });
    let mut refs: Vec<_> = units.flat_map(|unit| [unit["ref"].clone(), by_name(unit)]).collect();
    assert!(refs.len() >= 10, "{refs:?}");
    refs.push(json!({ "path": "logo.png" }));
    let decision = json!({ "id": "d", "title": "t", "choice": "c", "why": "w", "refs": refs });
    let document =
        json!({ "version": 1, "snapshot": context["snapshot"], "decisions": [decision] });
    shop.write(".klaub/decisions.json", document.to_string());
    let output = shop.try_klaub(&["decisions", "validate"]);
    assert!(output.status.success(), "{}", stdout(&output));
}

#[test]
fn a_valid_flow_is_told_what_the_code_does_not_bear_out() {
    let shop = shop();
    shop.write(".klaub/flow.json", format!("\u{feff}{:#}", flow(&shop)).replace('\n', "\r\n"));
    let printed = shop.klaub(&["flow", "validate"]);
    assert!(printed.contains("is valid"), "{printed}");
    assert!(printed.contains("no call confirms: A customer pays → Work out the mean"), "{printed}");
    assert!(printed.contains("left out: Cart.clear"), "{printed}");
}

#[test]
fn staging_keeps_a_document_and_an_edit_makes_it_stale() {
    let shop = shop();
    shop.write(".klaub/flow.json", flow(&shop).to_string());
    shop.git(&["add", "billing"]);
    shop.klaub(&["flow", "validate"]);
    shop.edit("billing/cart.py", "sum(", "max(");
    assert!(refusal(&shop).contains("$.snapshot: the document describes another snapshot"));
}

#[test]
fn a_reference_through_a_symlink_is_refused() {
    let shop = shop();
    shop.write(shop.home.join("private.py"), "def hidden(): ...\n");
    symlink(shop.home.join("private.py"), shop.repo.join("link.py")).unwrap();
    symlink(&shop.home, shop.repo.join("home")).unwrap();
    for path in ["link.py", "home/private.py"] {
        let mut flow = flow(&shop);
        flow["steps"][0]["ref"] = json!({ "path": path, "symbol": "hidden" });
        shop.write(".klaub/flow.json", flow.to_string());
        assert!(refusal(&shop).contains("is not a regular file of the reviewed tree"));
    }
}

#[test]
fn a_document_is_read_through_no_link_that_leads_out_and_from_no_pipe() {
    let shop = shop();
    let (outside, document) = (shop.home.join("flow.json"), shop.repo.join(".klaub/flow.json"));
    shop.write(&outside, flow(&shop).to_string());
    shop.klaub(&["flow", "validate", outside.to_str().unwrap()]);
    assert!(refusal(&shop).contains("klaub flow prompt"));
    shop.write(".klaub/.gitignore", "*\n");
    symlink(&outside, &document).unwrap();
    assert!(refusal(&shop).contains("outside the worktree"));
    std::fs::remove_file(&document).unwrap();
    assert!(shop.command("mkfifo").arg(&document).status().unwrap().success());
    assert!(refusal(&shop).contains("not a regular file"));
}

#[test]
fn the_commands_need_no_home_and_write_nothing_in_the_git_directory() {
    let mut shop = shop();
    shop.write(shop.root.join("not-a-directory"), "");
    shop.set_env("HOME", shop.root.join("not-a-directory"));
    shop.write(".klaub/flow.json", flow(&shop).to_string());
    shop.klaub(&["flow", "validate"]);
    assert!(!shop.repo.join(".git/klaub").exists());
}

#[test]
fn the_schema_and_the_prompt_need_no_repository() {
    let nowhere = Sandbox::empty();
    for kind in ["flow", "decisions"] {
        let schema: Value = serde_json::from_str(&nowhere.klaub(&[kind, "schema"])).unwrap();
        assert_eq!(schema["additionalProperties"], false);
        assert!(nowhere.klaub(&[kind, "prompt"]).contains(&format!(".klaub/{kind}.json")));
    }
}
