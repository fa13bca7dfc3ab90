//! Each awkward state that a repository can be in is listed as what really happened.

use super::{after, assert_like, listed, run, snapshot, table};

const EDIT: &str = "modified notes.txt +1 -0";

/// After `script`, one line is added to `notes.txt`.
fn check(script: &str, expected: &[&str]) {
    let sandbox = after(&format!("{script}\necho more >> notes.txt"));
    assert_like(&listed(&sandbox, &[]), expected);
}

const ANEW: &str = "rm -rf .git; git init -q -b main";
const TWO_FOLDERS: &str = "mkdir in out; save in/a; save out/b";
const DIVERGED: &str = "save f; git branch topic; echo ours > f; save
    git switch -q topic; echo theirs > f; save";
const SUBMODULE: &str = "git clone -q . ../lib
    git -c protocol.file.allow=always submodule -q add ../lib lib; save";

table! { check;
    unborn_head: &format!("{ANEW}; echo a > a; git add a"), &["added a +1", "added notes.txt +4"];
    detached_head: "git switch -q --detach", &[EDIT];
    linked_worktree: "cd ..; mv shop first; git -C first worktree add -q ../shop; cd shop", &[EDIT];
    worktree_of_a_bare_repository: "cd ..; git clone -q --bare shop bare; rm -rf shop
        git -C bare worktree add -q ../shop main; cd shop", &[EDIT];
    sha256: &format!("{ANEW} --object-format=sha256; save"), &[EDIT];
    sparse_checkout: &format!("{TWO_FOLDERS}; git sparse-checkout set --cone in"), &[EDIT];
    sparse_index: &format!("{TWO_FOLDERS}; git sparse-checkout set --cone --sparse-index in"), &[EDIT];
    split_index: "git update-index --split-index", &[EDIT];
    index_without_checksum: "git config feature.manyFiles true
        git update-index --index-version 4 --force-write-index", &[EDIT];
    stale_lock: "touch .git/index.lock", &[EDIT];
    shallow_clone: "save a; clone --depth 1", &[EDIT];
    partial_clone: "save a; save a; git config uploadpack.allowFilter true
        clone --filter=blob:none; git reset -q --soft HEAD~
        git config core.repositoryformatversion 1; git config extensions.partialClone origin",
        &["modified a *old version is not in this clone", EDIT];

    merge_conflict: &format!("{DIVERGED}; git merge main || true"),
        &["conflicted f *merge conflict: changed on both sides", EDIT];
    rebase_conflict: &format!("{DIVERGED}; git rebase main || true"), &["conflicted f +4 -0", EDIT];
    conflict_over_a_deletion: &format!("{DIVERGED}; git rm -q f; save; git merge main || true"),
        &["conflicted f *deleted by us", EDIT];
    intent_to_add: "lines a 2 > a; git add -N a", &["added a +2 -0", EDIT];
    staged_then_reverted: "save a; echo b > a; git add a; echo a > a",
        &["modified a *only in the index", EDIT];
    staged_then_deleted: "echo a > a; git add a; rm a", &["added a *only in the index", EDIT];
    untracked_but_on_disk: "save a; git rm -q --cached a", &["modified a +0 -0 *still on disk", EDIT];
    untracked_and_ignored: "save a; git rm -q --cached a; echo a > .git/info/exclude",
        &["removed a *still on disk", EDIT];
    same_size_and_time_as_in_the_index: "git config core.trustctime false
        echo 1 > a; aged a; save; echo 2 > a; aged a .git/index", &["modified a +1 -1", EDIT];

    staged_rename: "lines a 8 > a; save; git mv a b; echo x >> b", &["renamed b from a +1 -0", EDIT];
    plain_move: "lines a 8 > a; save; mv a b; echo x >> b", &["renamed b from a +1 -0", EDIT];
    move_and_copy: "lines a 8 > a; save; mkdir d; cp a b; mv a d",
        &["added b +8", "renamed d/a from a +0 -0", EDIT];
    unlike_files: "lines a 8 > a; save; rm a; lines b 8 > b", &["removed a", "added b", EDIT];
    empty_files: "touch a; save b; rm a; : > b; touch c",
        &["removed a", "modified b +0 -1", "added c +0 -0", EDIT];
    mode_only: "save a; chmod +x a", &["modified a +0 -0 *became executable", EDIT];
    mode_that_git_ignores: "save a; git config core.fileMode false; chmod +x a", &[EDIT];
    links: "lines secret 5 > ../secret; ln -s ../secret a; ln -s .. b",
        &["added a +1 -0 *symbolic link", "added b +1 -0 *symbolic link", EDIT];
    file_to_link: "save a; rm a; ln -s b a", &["modified a *now a symbolic link", EDIT];
    file_to_directory: "save a; rm a; mkdir a; echo b > a/b", &["removed a", "added a/b", EDIT];
    directory_to_link: "mkdir a ../b; save a/f; rm -r a; lines secret 5 > ../b/f; ln -s ../b a",
        &["added a +1 -0", "removed a/f +0 -1", EDIT];
    pipes: "save a; rm a; mkfifo a b", &["modified a *a pipe", EDIT];
    pipes_that_git_opens: "mkdir d; save d/a; mkfifo d/.gitignore; touch d/b", &["added d/b", EDIT];

    dirty_submodule: &format!("{SUBMODULE}; git config submodule.lib.ignore all; echo x > lib/new"),
        &["modified lib *with 1 changed file (new)", EDIT];
    moved_submodule: &format!("{SUBMODULE}; (cd lib; save a)"), &["modified lib *moved from", EDIT];
    inside_a_submodule: &format!("{SUBMODULE}; cd ..; mv shop outer; ln -s outer/lib shop; cd shop"), &[EDIT];
    clean_submodule: SUBMODULE, &[EDIT];
    absent_submodule: &format!("{SUBMODULE}; git submodule -q deinit lib"), &[EDIT];
    nested_repository: "git clone -q . inner", &["added inner *a repository of its own, at", EDIT];

    autocrlf: r"git config core.autocrlf true; printf '1\r\n2\r\n' | tee a > b; save
        printf '1\r\n3\r\n' > a; aged b", &["modified a +1 -1", EDIT];
    autocrlf_on_a_file_stored_with_crlf: r"printf '1\r\n2\r\n' > a; save
        git config core.autocrlf true; printf '1\r\n3\r\n' > a", &["modified a +1 -1", EDIT];
    eol_attribute: r"echo '[ab] eol=crlf' > .gitattributes; printf '1\r\n2\r\n' | tee a > b; save
        printf '1\r\n3\r\n' > a; aged b", &["modified a +1 -1", EDIT];
    endings_that_really_changed: r"lines a 2 > a; save; printf 'a line 0\r\na line 1\r\n' > a",
        &["modified a +2 -2", EDIT];
    declared_encoding: r"echo 'a working-tree-encoding=UTF-16' > .gitattributes
        printf '\377\3761\0\n\0002\0\n\0' > a; save; printf '\377\3761\0\n\0003\0\n\0' > a",
        &["modified a +1 -1", EDIT];
    marked_encoding: r"printf '\376\377\0001\0\n\0002\0\n' > a; save
        printf '\376\377\0001\0\n\0003\0\n' > a", &["modified a +1 -1", EDIT];
    only_the_encoding: r"save a; printf '\377\376a\0\n\0' > a",
        &["modified a +0 -0 *from UTF-8 to UTF-16LE", EDIT];
    invalid_byte: r"printf 'caf\350\n' > a; save; printf 'caf\351\n' > a", &["modified a +1 -1", EDIT];
    lost_final_newline: "save a; printf a > a", &["modified a +1 -1", EDIT];
    binary: r"printf '\0\1' > a; save; printf '\0\2\3' > a",
        &["modified a +0 -0 *binary: 2 bytes → 3 bytes", EDIT];
    oversized: "dd if=/dev/null of=big bs=1048576 seek=4096",
        &["added big +0 -0 *over the limit of 32 MiB: 4096 MiB", EDIT];
    user_filter: "echo '[ab] filter=flip' > .gitattributes; echo one | tee a > b
        git config --global filter.flip.clean 'tr a-z A-Z'; save; echo two > a; aged b",
        &["modified a +0 -0 *stored through the filter `flip`", EDIT];

    odd_names: r#"for name in '*.txt' '-a b' ':(top)"' 'p
q' 日本; do echo x > "./$name"; done"#,
        &["added *.txt", "added -a b", "added :(top)\"", EDIT, "added p*q", "added 日本"];
    #[cfg(target_os = "linux")]
    name_that_is_not_utf8: r#"echo x > "$(printf 'caf\351')""#, &["added caf* +1", EDIT];
    ignored_files: "mkdir -p ~/.config/git; echo a > ~/.config/git/ignore
        echo b > .git/info/exclude; touch a b", &[EDIT];
    personal_settings: "echo a > a; git config --global status.showUntrackedFiles no
        git config --global color.ui always; git config --global status.renames copies
        git config --global status.showStash true; git config --global core.abbrev 5",
        &["added a", EDIT];
    own_folder: "mkdir .klaub; save .klaub/kept; echo x | tee .klaub/kept > .klaub/flow.json",
        &["modified .klaub/kept", EDIT];
}

#[test]
fn reftable() {
    let sandbox = after("");
    let supported = sandbox.command("git").args(["init", "--ref-format=reftable", "../t"]).output();
    // Git has had this format since 2.45.
    let format = if supported.unwrap().status.success() { "--ref-format=reftable" } else { "" };
    run(&sandbox, &format!("{ANEW} {format}; save; git switch -qc topic; save a"));
    assert_like(&listed(&sandbox, &[]), &["added a"]);
    assert_eq!(super::open(&sandbox).branch_origins(), ["main"]);
}

#[test]
fn a_file_that_cannot_be_opened_says_so() {
    let sandbox = after("save a; echo more >> a; chmod 000 a");
    let is_privileged = std::fs::File::open(sandbox.repo.join("a")).is_ok();
    let expected = if is_privileged { "modified a +1" } else { "modified a *cannot be read" };
    assert_like(&listed(&sandbox, &[]), &[expected]);
}

#[test]
fn a_long_line_and_a_long_file_are_text() {
    let sandbox = after("");
    sandbox.write("line", "x".repeat(5_000_000));
    sandbox.write("lines", "a line of some length\n".repeat(200_000));
    let files = snapshot(&sandbox).files;
    let counts: Vec<_> = files.iter().map(|it| it.new_source().unwrap().line_count()).collect();
    assert_eq!(counts, [1, 200_000]);
}

#[test]
fn a_moved_folder_of_similar_files_is_paired_by_what_sets_them_apart() {
    let sandbox = after("");
    let licence = "the same long licence text at the top of each file\n".repeat(9);
    let text = |number| format!("{licence}value = {number}\n");
    (0..40).for_each(|n| sandbox.write(format!("old/{n}"), text(n)));
    run(&sandbox, "save; rm -r old");
    (0..40).for_each(|n| sandbox.write(format!("new/{n}"), text(n + 100)));
    let files = snapshot(&sandbox).files;
    assert_eq!(files.len(), 40);
    assert!(files.iter().all(|it| it.base_path().file_name() == it.path.file_name()));
}
