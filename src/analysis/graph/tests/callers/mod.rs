//! Who calls a symbol.

mod compiled;
mod javascript;
mod limits;
mod python;
mod within_a_file;

use itertools::Itertools;

use super::{labelled, units};

/// Edits the line marked `here`, and expects that unit's callers on the lines marked `sure` and
/// `possible`.
#[track_caller]
fn check(project: &str) {
    let units = units(&project.replace(" here\n", " there\n"), project);
    let [unit] = &units[..] else { panic!("{} units changed", units.len()) };
    let listed = unit.callers.iter().map(|call| {
        let confidence = format!("{:?}", call.confidence).to_lowercase();
        format!("{}:{} {confidence}", call.place.path, call.place.line)
    });
    assert_eq!(
        listed.sorted().collect_vec(),
        labelled(project, &["sure", "possible"]),
        "of {}",
        unit.name
    );
}
