//! An agent that knows only the skills and the validator's messages writes both documents, and
//! hears the reviewer's answers.

use regex::Regex;
use serde_json::{Value, json};

use super::shop;
use crate::support::{F12, Sandbox, Wrapped, stdout};

fn first<'a>(pattern: &str, text: &'a str) -> &'a str {
    let found = Regex::new(pattern).unwrap().captures(text);
    found.unwrap_or_else(|| panic!("no {pattern} in {text}")).get(1).unwrap().as_str()
}

/// Does what `skill` says, carelessly: it gives bare file and method names, and has one try to
/// repair them.
fn follow(skill: &str, shop: &Sandbox) {
    let run = |pattern| shop.try_klaub(&Vec::from_iter(first(pattern, skill).split(' ')));
    let context: Value = serde_json::from_str(&stdout(&run(r"2\. Run `klaub (.*?)`"))).unwrap();
    let example = first(r"(?s)```json(.*?)```", skill);
    let mut document: Value = serde_json::from_str(example).unwrap();
    document["snapshot"] = context["snapshot"].clone();
    let items = document.as_object_mut().unwrap().values_mut().find_map(Value::as_array_mut);
    for (item, unit) in items.unwrap().iter_mut().zip(context["units"].as_array().unwrap()) {
        let end = |field: &str| unit[field].as_str().unwrap().rsplit(['/', '.']).next().unwrap();
        let path = unit["path"].as_str().unwrap().rsplit('/').next();
        let place = if item.get("ref").is_some() { "/ref" } else { "/refs/0" };
        *item.pointer_mut(place).unwrap() = json!({ "path": path, "symbol": end("name") });
        item["title"] = format!("About {}", end("name")).into();
    }
    let validate = |document: &Value| {
        shop.write(first(r"Write `(.*?)`", skill), document.to_string());
        run(r"4\. Run `klaub (.*?)`")
    };
    let refusal = validate(&document);
    assert_eq!(refusal.status.code(), Some(1));
    for fault in stdout(&refusal).lines() {
        let pointer = first(r"^\$(\S+):", fault).replace(['.', '['], "/").replace(']', "");
        *document.pointer_mut(&pointer).unwrap() = first(r#"did you mean "(.*)"\?"#, fault).into();
    }
    assert!(validate(&document).status.success());
}

#[test]
fn an_agent_writes_both_documents_and_the_answers_reach_it() {
    let shop = shop();
    shop.klaub(&["skills", "install"]);
    let wrapped = Wrapped::start(&shop, &[]);
    let (reader, agent) = (wrapped.open_reader(), &wrapped.agent);
    reader.press("3").wait_for("no decisions").press("A");
    let request = agent.wait_for_input("\x1b[201~");
    follow(&shop.klaub(&Vec::from_iter(first(r"run klaub (\w+ \w+)", &request).split(' '))), &shop);
    follow(&shop.read(shop.home.join(".agents/skills/klaub-flow/SKILL.md")), &shop);

    wrapped.wait_for_agent().press(F12).wait_for("They are stored in whole cents");
    reader.press("4").wait_for("agent: Checkout").wait_for("About clear").wait_for("About total");
    reader.press("3a").wait_for("Which of the agent's alternatives?").press("total\r");
    reader.wait_for("alternative picked").press("c").wait_for("decision d1");
    reader.press("And round half to even\r").wait_for("Saved c2");
    reader.press("F").wait_for("write and paste").wait_for("Round the total").wait_for("To ");
    assert!(!agent.input().contains("feedback"));

    reader.press("y");
    let pasted = agent.wait_for_input("act on it");
    let feedback = shop.read(first(r"(\.klaub/feedback/\S+)", &pasted));
    assert!(feedback.contains("instead: \"Round the total\""), "{feedback}");
    assert!(feedback.contains("And round half to even"));
    assert!(!pasted.contains(['\r', '\n']));
}
