//! Holds JSON against the schema that was derived from a document's type. It descends only as far
//! as the schema does.

use itertools::Itertools;
use serde_json::{Map, Value};

use super::elements;
use super::faults::{Faults, JsonPath, did_you_mean};
use crate::domain::text::{count, is_terminal_control};

pub(super) fn check(json: &Value, schema: &Value, at: &JsonPath, faults: &mut Faults) {
    let allowed = words(&schema["type"]);
    if !allowed.contains(&type_of(json)) {
        let expected = allowed.first().copied().unwrap_or_default();
        return faults.add(at, format!("expected {expected}, found {}", type_of(json)), None);
    }
    match json {
        Value::Object(fields) => check_object(fields, schema, at, faults),
        Value::Array(list) => {
            check_length(
                list.len(),
                "item",
                [&schema["minItems"], &schema["maxItems"]],
                at,
                faults,
            );
            for (at, element) in elements(json, at.clone()) {
                check(element, &schema["items"], &at, faults);
            }
        }
        Value::String(text) => check_text(text, schema, at, faults),
        Value::Number(_) => check_number(json, schema, at, faults),
        Value::Bool(_) | Value::Null => {}
    }
}

fn check_object(fields: &Map<String, Value>, schema: &Value, at: &JsonPath, faults: &mut Faults) {
    let properties = &schema["properties"];
    let known = || properties.as_object().into_iter().flat_map(Map::keys).map(String::as_str);
    for (name, value) in fields {
        if let Some(schema) = properties.get(name) {
            check(value, schema, &at.field(name), faults);
            continue;
        }
        let fix = match faults.nearest(name, known().filter(|it| !fields.contains_key(*it))) {
            Some(meant) => did_you_mean(meant),
            None => format!("remove it: the fields here are {}", known().join(", ")),
        };
        faults.add(&at.field(name), "unknown field", Some(fix));
    }
    for name in words(&schema["required"]).into_iter().filter(|it| !fields.contains_key(*it)) {
        let meaning = properties[name]["description"].as_str().unwrap_or_default();
        faults.add(&at.field(name), "missing field", Some(format!("add it. {meaning}")));
    }
}

fn check_text(text: &str, schema: &Value, at: &JsonPath, faults: &mut Faults) {
    let length = if text.trim().is_empty() { 0 } else { text.chars().count() };
    check_length(length, "character", [&schema["minLength"], &schema["maxLength"]], at, faults);
    if let Some(control) = text.chars().find(|c| is_terminal_control(*c)) {
        let problem = format!("holds the control character U+{:04X}", u32::from(control));
        faults.add(at, problem, Some("write one line of plain text".to_owned()));
    }
}

fn check_length(
    length: usize,
    noun: &str,
    bounds: [&Value; 2],
    at: &JsonPath,
    faults: &mut Faults,
) {
    let [least, most] = bounds.map(Value::as_u64);
    if least.is_some_and(|least| (length as u64) < least) {
        faults.add(at, "must not be empty", None);
    } else if let Some(most) = most.filter(|most| length as u64 > *most) {
        faults.add(at, format!("has {}, over the limit of {most}", count(length, noun)), None);
    }
}

fn check_number(number: &Value, schema: &Value, at: &JsonPath, faults: &mut Faults) {
    let least = schema["minimum"].as_u64().unwrap_or(0);
    let most = schema["maximum"].as_u64().unwrap_or(u32::MAX.into());
    if !number.as_u64().is_some_and(|number| (least..=most).contains(&number)) {
        let fix =
            if least == most { format!("write {least}") } else { format!("count from {least}") };
        faults.add(at, format!("{number} is out of range"), Some(fix));
    }
}

/// A schema gives one word, or a list of them.
fn words(json: &Value) -> Vec<&str> {
    let list = json.as_array().map_or(std::slice::from_ref(json), Vec::as_slice);
    list.iter().filter_map(Value::as_str).collect()
}

fn type_of(json: &Value) -> &'static str {
    match json {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(number) if number.is_f64() => "decimal number",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    }
}
