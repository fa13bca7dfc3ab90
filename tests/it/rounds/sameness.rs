//! A review is the same whatever has been cached, however many threads make it, and however the
//! user has set up git.

use std::fs;

use crate::support::Sandbox;

const RATES: &str = "def load(path):\n    rows = open(path).read().split()\n    return [float(row) for row in rows]\n";

/// With a moved function, a renamed file, a stale caller, a finding and a staged version.
fn tangle() -> Sandbox {
    let user = "from rates import load\n\n\ndef tax():\n    return load('r')\n";
    let notes = "# Notes\n\nOne line.\nAnother line.\n";
    let sandbox = Sandbox::with_commit(&[("rates.py", RATES), ("cart.py", user), ("a.md", notes)]);
    sandbox.git(&["mv", "a.md", "b.md"]);
    sandbox.write("rates.py", "STAGED = 1\n");
    sandbox.git(&["add", "rates.py"]);
    sandbox.write("rates.py", "def run(text):\n    return eval(text)\n");
    sandbox.write("files.py", RATES);
    for number in 0..40 {
        sandbox.write(format!("use{number}.py"), "from rates import run\n\nrun('1')\n");
    }
    sandbox
}

#[test]
fn neither_a_cache_nor_the_thread_count_changes_the_result() {
    let mut sandbox = tangle();
    let cache = sandbox.home.join(".cache/klaub");
    let cold = sandbox.review(&[]);
    assert_eq!(sandbox.review(&[]), cold, "from the cached analysis");

    let entry = fs::read_dir(cache.join("analyses")).unwrap().next().unwrap().unwrap().path();
    let mut damaged = fs::read(&entry).unwrap();
    let name = memchr::memmem::find(&damaged, b"load").unwrap();
    damaged[name] ^= 1;
    fs::write(entry, damaged).unwrap();
    assert_eq!(sandbox.review(&[]), cold, "from the cached outlines");

    for threads in ["1", "7"] {
        fs::remove_dir_all(&cache).unwrap();
        sandbox.set_env("RAYON_NUM_THREADS", threads);
        assert_eq!(sandbox.review(&[]), cold, "on {threads} threads");
    }
}

#[test]
fn a_cached_analysis_answers_only_its_own_question() {
    let sandbox = tangle();
    let changes: [&dyn Fn(); 3] = [
        &|| sandbox.edit("cart.py", "from rates", "from files"),
        &|| drop(sandbox.git(&["add", "rates.py"])),
        &|| {
            sandbox.write(
                "../home/.config/klaub/config.toml",
                "[rules]\ndisabled = ['dynamic-eval']\n",
            );
        },
    ];
    for change in changes {
        let before = sandbox.review(&[]);
        change();
        let after = sandbox.review(&[]);
        fs::remove_dir_all(sandbox.home.join(".cache")).unwrap();
        assert!(after != before && after == sandbox.review(&[]));
    }
}

#[test]
fn personal_git_settings_do_not_change_the_result() {
    let sandbox = tangle();
    sandbox.write("日本.txt", "text\n");
    let plain = sandbox.review(&[]);
    for setting in [
        ["diff.noprefix", "true"],
        ["diff.external", "false"],
        ["diff.renames", "false"],
        ["status.showUntrackedFiles", "no"],
        ["core.quotePath", "false"],
        ["color.ui", "always"],
    ] {
        sandbox.git(&[&["config", "--global"][..], &setting].concat());
        fs::remove_dir_all(sandbox.home.join(".cache")).unwrap();
        assert_eq!(sandbox.review(&[]), plain, "with {setting:?}");
    }
}
