//! Checks that each item has an id of its own, and that each link leads to one.

use std::collections::{BTreeMap, HashSet};

use serde_json::Value;

use super::elements;
use super::faults::{Faults, JsonPath, did_you_mean, quote};

pub(super) fn check(items: &[(JsonPath, &Value)], faults: &mut Faults) {
    let mut owners = BTreeMap::new();
    for (at, item) in items {
        let Some(id) = item["id"].as_str() else { continue };
        if let Some(owner) = owners.insert(id, at) {
            let problem = format!("{} is already the id of {owner}", quote(id));
            faults.add(&at.field("id"), problem, Some("choose another".to_owned()));
        }
    }
    for (at, item) in items {
        let mut linked = HashSet::new();
        for (at, link) in elements(&item["next"], at.field("next")) {
            let Some(id) = link.as_str() else { continue };
            if !owners.contains_key(id) {
                let meant = faults.nearest(id, owners.keys().copied());
                let fix =
                    meant.map_or_else(|| "add that step, or remove the link".into(), did_you_mean);
                faults.add(&at, format!("no step has the id {}", quote(id)), Some(fix));
            } else if !linked.insert(id) {
                faults.add(&at, format!("{} is listed twice", quote(id)), Some("keep one".into()));
            }
        }
    }
}
