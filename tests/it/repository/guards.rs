//! Opening a review runs nothing that the repository configures, fetches nothing and writes nothing.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use super::{after, assert_like, listed, run, table};

/// A program that leaves a trace, and files that make git look at their contents.
const BAIT: &str = r#"
    printf '#!/bin/sh\ntouch "%s/sprung"\ncat\n' "$HOME" > ~/canary; chmod +x ~/canary
    echo '* filter=x diff=x' > .gitattributes; save a
    git clone -q . ../lib; git -c protocol.file.allow=always submodule -q add ../lib lib; save
    git clone -q . inner; aged a lib/a inner/a; echo more >> notes.txt
"#;

fn never_runs(script: &str) {
    let sandbox = after(&format!("{BAIT}\n{script}"));
    assert!(listed(&sandbox, &[]).iter().any(|it| it.starts_with("modified notes.txt +1 -0")));
    assert!(!sandbox.home.join("sprung").exists());
}

table! { never_runs;
    a_hook: "cp ~/canary .git/hooks/post-index-change; cp ~/canary .git/hooks/reference-transaction";
    a_file_system_monitor: "git config core.fsmonitor ~/canary";
    a_pager: "git config core.pager ~/canary; git config pager.status ~/canary";
    a_text_converter: "git config diff.x.textconv ~/canary";
    an_external_diff: "git config diff.external ~/canary; git config diff.x.command ~/canary";
    a_filter: "git config filter.x.clean ~/canary; git config filter.x.required true";
    a_filter_process: "git config filter.x.process ~/canary";
    a_filter_with_an_odd_name: "echo '* filter=a=b.C' > .git/info/attributes
        git config filter.a=b.C.clean ~/canary";
    an_included_filter: "git config -f .git/more filter.x.clean ~/canary; git config include.path more";
    a_filter_of_the_worktree: "git config extensions.worktreeConfig true
        git config --worktree filter.x.clean ~/canary";
    a_filter_of_a_submodule: "git -C lib config filter.x.clean ~/canary";
    a_monitor_of_a_submodule: "git -C lib config core.fsmonitor ~/canary";
    a_filter_of_a_nested_repository: "git -C inner config filter.x.clean ~/canary";
}

#[test]
fn the_users_filter_runs_in_place_of_the_repositorys() {
    let sandbox = after(&format!(
        "{BAIT} git config --global filter.x.clean 'touch ~/ran; cat'; git config filter.x.clean ~/canary"
    ));
    listed(&sandbox, &[]);
    assert!(sandbox.home.join("ran").exists() && !sandbox.home.join("sprung").exists());
}

#[test]
fn a_filter_that_did_not_run_is_noted() {
    let sandbox = after(
        "echo 'notes.txt filter=x' > .gitattributes; save
        git config filter.x.clean cat; echo more >> notes.txt",
    );
    assert_like(
        &listed(&sandbox, &[]),
        &["modified notes.txt +1 -0 *only this repository defines"],
    );
}

/// The time and the contents of everything below `directory`.
fn survey(directory: &Path) -> BTreeMap<PathBuf, (SystemTime, Option<Vec<u8>>)> {
    let (mut found, mut pending) = (BTreeMap::new(), vec![directory.to_owned()]);
    while let Some(path) = pending.pop() {
        pending.extend(path.read_dir().into_iter().flatten().map(|entry| entry.unwrap().path()));
        let state = (path.metadata().unwrap().modified().unwrap(), std::fs::read(&path).ok());
        found.insert(path, state);
    }
    found
}

fn leaves_no_trace(script: &str) {
    let sandbox = after(script);
    let before = survey(&sandbox.repo);
    super::open(&sandbox).branch_origins();
    assert!(!listed(&sandbox, &[]).is_empty());
    let changed =
        survey(&sandbox.repo).into_iter().filter(|(path, it)| before.get(path) != Some(it));
    assert_eq!(changed.map(|(path, _)| path).collect::<Vec<_>>(), [""; 0].map(PathBuf::from));
}

table! { leaves_no_trace;
    a_stale_index_is_not_refreshed_or_locked: BAIT;
    no_reflog_is_made: "git switch -qc topic; save a; rm -r .git/logs";
    // Git needs the missing ignore file of a folder outside the sparse checkout.
    nothing_is_fetched: "mkdir out; echo x > out/.gitignore; save; git config uploadpack.allowFilter true
        clone --filter=blob:none --sparse; mkdir out; touch out/new";
}

#[test]
fn inherited_variables_change_nothing() {
    let mut sandbox = after("touch a; git clone -q . ../other");
    run(&sandbox, "echo a > ../ignore");
    for (name, value) in [
        ("GIT_DIR", "../other/.git"),
        ("GIT_WORK_TREE", "../other"),
        ("GIT_INDEX_FILE", "../nothing"),
        ("GIT_OBJECT_DIRECTORY", "../home"),
        ("GIT_CONFIG_PARAMETERS", "'core.excludesFile=../ignore'"),
        ("GIT_TRACE", "1"),
    ] {
        sandbox.set_env(name, value);
    }
    assert_like(&listed(&sandbox, &[]), &["added a"]);
}
