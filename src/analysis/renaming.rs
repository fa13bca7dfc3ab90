//! What a new file name does to code that is otherwise the same.

use bstr::ByteSlice;

use super::lower_path::LowerPath;
use super::words::listed;
use crate::domain::path::RepoPath;
use crate::syntax::Language;

/// Go compiles `net_windows.go` for that system or processor alone.
const GO_TARGETS: &str = "aix android darwin dragonfly freebsd illumos ios js linux netbsd openbsd \
    plan9 solaris wasip1 windows zos 386 amd64 arm arm64 loong64 mips mips64 mips64le mipsle ppc64 \
    ppc64le riscv64 s390x wasm";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Renaming {
    HidesTests,
    ChangesPlatforms,
    ChangesLanguage,
    ChangesAddress,
    ChangesSequence,
}

impl Renaming {
    /// None if the code means the same under both names.
    pub fn of(old: &RepoPath, new: &RepoPath, holds_tests: bool) -> Option<Self> {
        let kind = |path| Language::of_path(path).map(|it| it.family().unwrap_or(it.name()));
        let is_for_tests = holds_tests || old.file_name() == "conftest.py";
        if old == new {
            None
        } else if is_for_tests && leaves_the_tests(old, new) {
            Some(Self::HidesTests)
        } else if kind(old).is_some() && kind(old) != kind(new) {
            Some(Self::ChangesLanguage)
        } else if address(old).zip(address(new)).is_some_and(|(was, is)| was != is) {
            Some(Self::ChangesAddress)
        } else if migration_number(old).is_some_and(|was| Some(was) != migration_number(new)) {
            Some(Self::ChangesSequence)
        } else {
            (go_targets(old) != go_targets(new)).then_some(Self::ChangesPlatforms)
        }
    }

    pub fn words(self) -> &'static str {
        match self {
            Self::HidesTests => "its file is no longer named like a test",
            Self::ChangesPlatforms => "its file name now builds it for other platforms",
            Self::ChangesLanguage => "its file is no longer named for its language",
            Self::ChangesAddress => "its path may be the address that it is served at",
            Self::ChangesSequence => "its file name sets when it runs",
        }
    }
}

pub fn leaves_the_tests(old: &RepoPath, new: &RepoPath) -> bool {
    is_collected(old) && !is_collected(new)
}

/// Whether the language's usual test runners pick this file by its name.
fn is_collected(path: &RepoPath) -> bool {
    let name = LowerPath::of(path);
    let stem = name.stem();
    let ends_in = |endings: &str| endings.split(' ').any(|ending| stem.ends_with(ending));
    match name.extension() {
        "py" => stem.starts_with("test") || ends_in("_test conftest"),
        "go" => ends_in("_test"),
        "rb" => stem.starts_with("test_") || ends_in("_test _spec"),
        "java" | "php" => stem.starts_with("test") || ends_in("test tests testcase"),
        other if listed("js jsx mjs cjs ts tsx mts cts", other) => {
            ends_in(".test .spec") || name.is_under("__tests__ test")
        }
        _ => false,
    }
}

/// Where a framework that routes by file would serve it.
fn address(path: &RepoPath) -> Option<String> {
    let name = LowerPath::of(path);
    let is_script = listed("js jsx ts tsx vue svelte astro", name.extension());
    // Where `pages` is a folder like any other, what is in it is named like a component.
    let is_a_component = |step: &[u8]| step.first().is_some_and(u8::is_ascii_uppercase);
    let root = match name.stem() {
        "page" | "route" | "layout" => "app",
        "+page" | "+page.server" | "+server" => "routes",
        _ => "pages",
    };
    let steps = name.path().rsplit_once('.').filter(|_| is_script)?.0.split('/');
    let below: Vec<_> = steps.skip_while(|step| *step != root).collect();
    let mut as_spelled = path.as_bytes().rsplit_str("/").take(below.len());
    (below.len() > 1 && !as_spelled.any(is_a_component)).then(|| below.join("/"))
}

fn migration_number(path: &RepoPath) -> Option<u64> {
    let name = LowerPath::of(path);
    let mut digits = name.file().trim_start_matches('v').split(|c: char| !c.is_ascii_digit());
    digits.next().filter(|_| name.is_under("migrations migration migrate"))?.parse().ok()
}

fn go_targets(path: &RepoPath) -> Vec<&str> {
    let stem = path.file_name().to_str().ok().and_then(|name| name.strip_suffix(".go"));
    let stem = stem.map(|stem| stem.strip_suffix("_test").unwrap_or(stem));
    let (_, endings) = stem.and_then(|stem| stem.split_once('_')).unwrap_or_default();
    endings.rsplit('_').take(2).take_while(|ending| listed(GO_TARGETS, ending)).collect()
}
