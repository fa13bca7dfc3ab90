//! Whether a file that the reviewed tree does not have may yet exist, because a build makes it.

use bstr::ByteSlice;
use globset::Glob;

use crate::analysis::graph::codebase::Codebase;
use crate::analysis::graph::paths::split_last;
use crate::domain::unit::Side;

/// Parts of the names that generators give to their files.
const GENERATED: [&str; 5] = ["generated", ".gen", "_pb", ".pb", "version"];

/// Whether a directory may have a module of this name, of whatever kind, now or once it is built.
pub fn may_be_a_file(
    codebase: &Codebase<'_>,
    directory: &[u8],
    name: &str,
    extension: &str,
) -> bool {
    let directory = directory.trim_end_with(|c| c == '/');
    let stem = name.split('.').next().unwrap_or(name);
    let has_the_stem = |id| {
        let below = codebase.path(id).as_bytes()[directory.len()..].trim_start_with(|c| c == '/');
        matches!(below.strip_prefix(stem.as_bytes()), Some([] | [b'.' | b'/', ..]))
    };
    let matches_it = |pattern: &String| {
        let glob = Glob::new(pattern).map(|it| it.compile_matcher());
        glob.is_ok_and(|it| it.is_match(name) || it.is_match(format!("{name}.{extension}")))
    };
    !name.starts_with(char::is_alphanumeric)
        || GENERATED.iter().any(|part| name.contains(part))
        || codebase.below(Side::New, directory).next().is_none()
        || codebase.below(Side::New, directory).any(has_the_stem)
        || patterns(codebase, directory).iter().any(matches_it)
}

pub fn may_hide_go_files(codebase: &Codebase<'_>, directory: &[u8]) -> bool {
    // The usual list for Go has the compiler's own scratch files, which are part of no package.
    let is_scratch = |pattern: &str| pattern.starts_with('_') || pattern.contains("cgo");
    patterns(codebase, directory).iter().any(|it| it.ends_with(".go") && !is_scratch(it))
}

/// The last component of each pattern in the `.gitignore` files of a directory and those above it.
fn patterns(codebase: &Codebase<'_>, directory: &[u8]) -> Vec<String> {
    let mut patterns = Vec::new();
    for source in codebase.read_upwards(directory, ".gitignore") {
        let lines = source.bytes().lines().map(|line| line.trim());
        // `build/*` ignores all that `build` does.
        let names = lines.map(|line| split_last(line.trim_end_with(|c| c == '/' || c == '*')).1);
        patterns.extend(names.map(|name| format!("{}", name.as_bstr())));
    }
    patterns
}
