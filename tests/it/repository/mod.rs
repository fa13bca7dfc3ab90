//! Reading a repository: its states, the scopes of a review, and what must not run or be hidden.

mod following;
mod guards;
mod hiding;
mod refreshing;
mod scopes;
mod states;

use klaub::domain::scope::{Scope, ScopeRequest};
use klaub::domain::snapshot::Snapshot;
use klaub::git::{Landmarks, Repository};

use crate::support::{Sandbox, stderr};

/// What every script can call. `lines NAME COUNT` prints distinct lines, `save [NAME]` commits
/// everything after writing a file of that name, and `aged` backdates files.
const VOCABULARY: &str = r#"
    lines() { i=0; while [ $i -lt "$2" ]; do echo "$1 line $i"; i=$((i + 1)); done; }
    save() { [ -z "$1" ] || echo "$1" >> "$1"; git add -A; git commit -q --allow-empty -m "Save $1"; }
    aged() { touch -t 202001010000 "$@"; }
    clone() { cd ..; mv shop origin; git clone -q "$@" "file://$PWD/origin" shop; cd shop; }
    upstream() { (cd ../origin; save "$1"); }
"#;

/// Runs a shell script in the repository.
fn run(sandbox: &Sandbox, script: &str) {
    let script = format!("{VOCABULARY}\n{script}");
    let output = sandbox.command("sh").args(["-ec", &script]).output().unwrap();
    assert!(output.status.success(), "{script}\n{}", stderr(&output));
}

/// A repository whose first commit has `notes.txt` with three lines, after `script` has run in it.
fn after(script: &str) -> Sandbox {
    let sandbox = Sandbox::empty();
    run(&sandbox, &format!("git init -q -b main; lines note 3 > notes.txt; save\n{script}"));
    sandbox
}

/// Each file of `klaub review`, as `status path [from old] +added -removed [(note)]`.
fn listed(sandbox: &Sandbox, arguments: &[&str]) -> Vec<String> {
    let review = sandbox.review(arguments);
    let describe = |file: &serde_json::Value| {
        let units = review["units"].as_array().unwrap().iter();
        let units: Vec<_> = units.filter(|unit| unit["path"] == file["path"]).collect();
        assert!(!units.is_empty(), "{file} has no unit");
        let count = |side| units.iter().map(|it| it[side].as_array().unwrap().len()).sum::<usize>();
        let text = |field: &str| file[field].as_str();
        let from = text("old_path").map_or(String::new(), |old| format!(" from {old}"));
        let note = text("note").map_or(String::new(), |note| format!(" ({note})"));
        let (status, path) = (text("status").unwrap(), text("path").unwrap());
        format!("{status} {path}{from} +{} -{}{note}", count("added"), count("removed"))
    };
    review["files"].as_array().unwrap().iter().map(describe).collect()
}

/// Holds a listing against patterns in which `*` stands for any text.
#[track_caller]
fn assert_like(listing: &[String], patterns: &[&str]) {
    let fits = |(line, pattern): (&String, &&str)| {
        let pattern = regex::escape(pattern).replace(r"\*", ".*");
        regex::Regex::new(&format!("(?s)^{pattern}")).unwrap().is_match(line)
    };
    let is_right = listing.len() == patterns.len() && listing.iter().zip(patterns).all(fits);
    assert!(is_right, "expected {patterns:#?}\nfound {listing:#?}");
}

fn open(sandbox: &Sandbox) -> Repository {
    Repository::discover(&sandbox.repo).unwrap()
}

fn new_scope(repository: &Repository, landmarks: &Landmarks) -> Scope {
    repository.scope(&ScopeRequest::default(), landmarks, &repository.status().unwrap()).unwrap()
}

fn snapshot_of(repository: &Repository, scope: &Scope) -> Snapshot {
    repository.snapshot(scope, &repository.status().unwrap()).unwrap()
}

fn snapshot(sandbox: &Sandbox) -> Snapshot {
    let repository = open(sandbox);
    snapshot_of(&repository, &new_scope(&repository, &Landmarks::default()))
}

fn paths(snapshot: &Snapshot) -> String {
    snapshot.files.iter().map(|file| file.path.to_string()).collect::<Vec<_>>().join(" ")
}

/// Makes a test of each row, `name: columns…;`, which calls `check` with the columns.
macro_rules! table {
    ($check:ident; $($(#[$attribute:meta])* $name:ident: $($column:expr),+;)+) => {
        $(#[test] $(#[$attribute])* fn $name() { $check($($column),+) })+
    };
}
use table;
