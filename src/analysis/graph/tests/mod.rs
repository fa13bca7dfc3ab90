//! The graph, held against tiny inline projects. A line that is expected in the answer says so in
//! a trailing comment, such as `// sure`.

mod callers;
mod findings;
mod meaning;
mod mistakes;
mod reach;
mod unsure;

use itertools::Itertools;

use crate::analysis::analyse;
use crate::analysis::inline::InlineProject;
use crate::config::Rules;
use crate::domain::unit::Unit;

fn units(before: &str, after: &str) -> Vec<Unit> {
    let project = InlineProject::new(before, after);
    analyse(&project.files, &project, &Rules::default()).units
}

/// `path:line label` for each line that ends in one of the labels.
fn labelled(project: &str, labels: &[&str]) -> Vec<String> {
    let (mut path, mut number) = ("", 0);
    let label = |line: &'_ str| {
        labels
            .iter()
            .find(|it| line.ends_with(&format!("# {it}")) || line.ends_with(&format!("// {it}")))
    };
    let mut found = Vec::new();
    for line in project.lines() {
        (path, number) = line.strip_prefix("=== ").map_or((path, number + 1), |path| (path, 0));
        found.extend(label(line).map(|label| format!("{path}:{number} {label}")));
    }
    found.into_iter().sorted().collect()
}
