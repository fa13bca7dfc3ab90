//! What a file is for, judged by its path and by what it said of itself at the base.

use bstr::ByteSlice;

use super::lower_path::LowerPath;
use super::words::listed;
use crate::domain::path::RepoPath;
use crate::domain::snapshot::ChangedFile;
use crate::domain::source::Source;
use crate::syntax::Language;

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Role {
    #[default]
    Code,
    /// Settings, data, styles and whatever else is not known to be code.
    Data,
    Tests,
    /// Sample programs and benchmarks.
    Examples,
    Docs,
    Generated,
    Lock,
}

/// How far into a file a note that it is generated may stand.
const HEADER_BYTES: usize = 1024;

const LOCK_FILES: &str = "cargo.lock package-lock.json npm-shrinkwrap.json yarn.lock pnpm-lock.yaml \
    bun.lock bun.lockb deno.lock poetry.lock uv.lock pdm.lock pipfile.lock pylock.toml go.sum \
    go.work.sum gemfile.lock composer.lock package.resolved podfile.lock packages.lock.json \
    gradle.lockfile flake.lock mix.lock pubspec.lock pixi.lock conda-lock.yml .terraform.lock.hcl";
const GENERATED_ENDINGS: &str = ".min.js .min.css .js.map .css.map .pb.go .pb.gw.go .pb.cc .pb.h \
    .pb.swift _pb2.py _pb2.pyi _pb2_grpc.py _pb.js _pb.d.ts .designer.cs .g.cs .g.dart \
    .freezed.dart .mo";
const TEST_FOLDERS: &str = "test tests __tests__ __mocks__ __snapshots__ spec specs testdata \
    fixtures e2e testsuite androidtest";
const TEST_ENDINGS: &str = "_test _tests _spec .test .spec .test-d -test _unittest";
const EXAMPLE_FOLDERS: &str = "example examples samples bench benches benchmark benchmarks";
const DOC_EXTENSIONS: &str = "md mdx markdown rst adoc org pod po pot 1";
const DOC_NAMES: &str = "readme changelog changes news history license licence copying authors \
    contributors notice thanks";
/// Code in a language that has no grammar here.
const OTHER_CODE: &str = "sql vue svelte astro scala dart lua pl pm ex exs erl hs ml clj zig nim r \
    jl m mm groovy ps1 psm1 fish zsh bat tf proto fs sol";

/// A change cannot make a file generated: that is read at the base, under the name it had there.
pub fn of_file(file: &ChangedFile) -> Role {
    let (name, base) = (LowerPath::of(&file.path), LowerPath::of(file.base_path()));
    let by_name =
        |name: &LowerPath| GENERATED_ENDINGS.split(' ').any(|it| name.file().ends_with(it));
    let by_header = || file.old_source().is_some_and(|source| says_it_is_generated(source));
    if listed(LOCK_FILES, name.file()) && listed(LOCK_FILES, base.file()) {
        Role::Lock
    } else if by_name(&name) && by_name(&base)
        || file.old.is_some() && (file.generated || by_header())
    {
        Role::Generated
    } else {
        of_path(&file.path, &name, file.new_source().or(file.old_source()).map(|it| &**it))
    }
}

fn of_path(path: &RepoPath, name: &LowerPath, source: Option<&Source>) -> Role {
    let language = source.map_or_else(|| Language::of_path(path), |it| Language::detect(path, it));
    let is_code = language.is_some_and(|language| language.family().is_some())
        || listed(OTHER_CODE, name.extension());
    let is_plain = matches!(name.extension(), "" | "txt");
    if is_test(path, name) {
        Role::Tests
    } else if listed(DOC_EXTENSIONS, name.extension())
        || !is_code && is_plain && listed(DOC_NAMES, name.stem())
        || !is_code && name.is_under("doc docs changelogs changelog.d .changeset")
    {
        Role::Docs
    } else if name.is_under(EXAMPLE_FOLDERS) && !name.is_under("com org")
        || name.path().starts_with("docs/")
    {
        Role::Examples
    } else if is_code {
        Role::Code
    } else {
        Role::Data
    }
}

fn is_test(path: &RepoPath, name: &LowerPath) -> bool {
    let stem = name.stem();
    let as_written = path.file_name().split_str(".").next().unwrap_or_default();
    name.is_under(TEST_FOLDERS)
        || [".tests/", "-tests/", "_tests/"].iter().any(|ending| name.path().contains(ending))
        || stem.starts_with("test_")
        || listed("conftest tests", stem)
        || TEST_ENDINGS.split(' ').any(|ending| stem.ends_with(ending))
        || listed("java kt cs swift php", name.extension())
            && (as_written.ends_with(b"Test") || as_written.ends_with(b"Tests"))
}

/// Only a comment at the top counts, and not one that merely speaks of generating.
fn says_it_is_generated(source: &Source) -> bool {
    let head = source.bytes().get(..HEADER_BYTES).unwrap_or(source.bytes());
    if !head.contains_str("enerated") && !head.contains_str("ENERATED") {
        return false;
    }
    let head = head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(head).to_ascii_lowercase();
    let is_comment = |line: &&[u8]| line.first().is_none_or(|byte| b"#/*<-;\"'".contains(byte));
    let header = bstr::join(" ", head.lines().map(<[u8]>::trim_ascii).take_while(is_comment));
    let says = |phrases: &[&str]| phrases.iter().any(|phrase| header.contains_str(phrase));
    says(&["@generated", "<auto-generated"])
        || says(&["generated"]) && says(&["do not edit", "don't edit", "do not modify"])
        || says(&["file is auto", "file was auto"]) && says(&["generated"])
}
