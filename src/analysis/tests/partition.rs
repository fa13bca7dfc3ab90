//! Nothing is hidden: each changed line is in exactly one unit, and each changed file has a unit.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use super::changes;
use crate::analysis::inline::InlineProject;
use crate::analysis::{Project, analyse, by_file};
use crate::config::Rules;
use crate::domain::digest::Digest;
use crate::domain::finding::Rule;
use crate::domain::path::RepoPath;
use crate::domain::snapshot::{ChangedFile, Content, Mode, Version};
use crate::domain::source::Source;
use crate::domain::unit::{Change, Side, Unit, UnitKind};
use crate::syntax::NoOutline;
use crate::syntax::outline::Outline;

/// Pieces that make sound code, crowded lines and broken code as they fall.
const PIECES: [(&str, &[&str]); 4] = [
    (
        "rs",
        &[
            "fn a() {\n    one();\n}\n",
            "fn b(n: u8) -> u8 {\n    n + limit(n, 2) * scale(n, 3)\n}\n",
            "fn c() {} ",
            "impl T {\n",
            "}\n",
            "\n",
            "use x::y;\n",
            "// note\n",
            "const N: u8 = 1; ",
            "#[cfg(unix)]\n",
            "fn (\n",
            "\r\n",
        ],
    ),
    (
        "py",
        &[
            "def a():\n    one()\n",
            "class T:\n    x = 1\n",
            "    def m(self):\n        return go(self.a, self.b, 1)\n",
            "\n",
            "import x\n",
            "# note\n",
            "N = 1; ",
            "if N:\n",
            "run(N)\r\n",
            "@wrap\n",
            "def (\n",
        ],
    ),
    (
        "ts",
        &[
            "function a() {\n  one()\n}\n",
            "class T {\n",
            "m() { return 1 } ",
            "}\n",
            "\n",
            "const n = 1; ",
            "describe('d', () => {\n",
            "it('t', () => {})\n",
            "})\n",
            "/* note */ ",
            ";\n",
        ],
    ),
    ("json", &["{\n", "\"a\": 1,\n", "\"b\": {", "\"c\": [1]", "}", ",", "\n", "}\n"]),
];

fn source(text: impl Into<Vec<u8>>) -> Option<Arc<Source>> {
    Some(Arc::new(Source::new(text)))
}

/// Two files, each rewritten by replacing a few of its pieces.
fn changed_files() -> impl Strategy<Value = Vec<ChangedFile>> {
    let picks = |most| prop::collection::vec(0..64_usize, 0..most);
    let edits = prop::collection::vec((0..64_usize, 0..3_usize, picks(3)), 1..4);
    let file = (picks(12), edits, any::<bool>());
    (0..PIECES.len(), [file.clone(), file]).prop_map(|(language, files)| {
        let (extension, pieces) = PIECES[language];
        let text = |picks: &[usize]| picks.iter().map(|pick| pieces[pick % pieces.len()]).join("");
        let files = ["a", "b"].into_iter().zip(files).map(|(name, (old, edits, unfinished))| {
            let mut new = old.clone();
            for (at, length, written) in edits {
                let at = at % (new.len() + 1);
                new.splice(at..new.len().min(at + length), written);
            }
            let new = text(&new);
            let new = if unfinished { new.trim_end() } else { &new };
            ChangedFile::between(
                format!("{name}.{extension}").as_str().into(),
                source(text(&old)),
                source(new),
            )
        });
        files.filter(|file| file.old != file.new).collect()
    })
}

/// The lines of one version that no unit claims.
fn unclaimed<'a>(file: &'a ChangedFile, side: Side, units: &[Unit]) -> Vec<&'a [u8]> {
    let source = if side == Side::Old { file.old_source() } else { file.new_source() }.unwrap();
    let mut claimed = BTreeSet::new();
    for version in units.iter().filter_map(|unit| unit.version(side)) {
        for line in version.changed.iter().filter(|_| version.excerpt.path == file.path) {
            assert!(claimed.insert(*line), "line {line} is in two units");
            assert!(version.excerpt.contains(*line) && version.changed.is_sorted());
        }
    }
    let rest = (1..=source.line_count()).filter(|line| !claimed.contains(line));
    rest.map(|line| source.line_with_ending(line)).collect()
}

fn visible(unit: &Unit, side: Side) -> Vec<u8> {
    let texts = unit.version(side).into_iter().flat_map(|version| version.excerpt.texts());
    texts.flatten().copied().filter(u8::is_ascii_alphanumeric).collect()
}

proptest! {
    #![proptest_config(Config {
        cases: 1500,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn each_changed_line_is_in_exactly_one_unit(files in changed_files()) {
        static PROJECT: std::sync::LazyLock<InlineProject> =
            std::sync::LazyLock::new(|| InlineProject::new("", ""));
        for units in [analyse(&files, &*PROJECT, &Rules::default()).units, by_file(&files)] {
            for file in &files {
                prop_assert_eq!(unclaimed(file, Side::Old, &units), unclaimed(file, Side::New, &units));
            }
            prop_assert!(units.iter().map(|unit| unit.id).all_unique());
            for unit in units.iter().filter(|unit| unit.change == Change::Format) {
                let [old, new] = [Side::Old, Side::New].map(|side| visible(unit, side));
                let shares_lines = units.iter().any(|it| it.change != Change::Format);
                prop_assert!(old == new || shares_lines, "{} is called format", unit.name);
            }
        }
    }
}

fn units_of(file: ChangedFile) -> Vec<Unit> {
    analyse(&[file], &InlineProject::new("", ""), &Rules::default()).units
}

fn python(old: &str, new: &str) -> ChangedFile {
    ChangedFile::between("a.py".into(), source(old), source(new))
}

#[test]
fn a_file_with_no_changed_line_is_still_a_unit_with_its_note() {
    let mut executable = python("x = 1\n", "x = 1\n");
    executable.new.as_mut().unwrap().mode = Mode::Executable;
    let opaque = |mode, text| Some(Version { mode, content: Content::Opaque(Digest::of(text)) });
    let binary = ChangedFile { new: opaque(Mode::File, "b"), ..python("x = 1\n", "") };
    let submodule = ChangedFile {
        old: opaque(Mode::Submodule, "a"),
        new: opaque(Mode::Submodule, "b"),
        ..python("", "")
    };
    let renamed = ChangedFile { old_path: Some("b.py".into()), ..python("x = 1\n", "x = 1\n") };
    let empty = ChangedFile { old: None, ..python("", "") };
    for (file, expected) in [
        (executable, "a.py modified"),
        (binary, "a.py modified"),
        (submodule, "a.py modified"),
        (renamed, "a.py moved from b.py"),
        (empty, "a.py added"),
    ] {
        let units = units_of(ChangedFile { note: Some("why".to_owned()), ..file });
        assert_eq!((changes(&units).as_str(), units[0].note.as_deref()), (expected, Some("why")));
        assert!(units[0].added().is_empty() && units[0].removed().is_empty());
    }
}

#[test]
fn a_new_mode_is_not_lost_beside_a_formatted_function() {
    let mut file = python("def f(): go( )\n", "def f(): go()\n");
    file.new.as_mut().unwrap().mode = Mode::Executable;
    assert_eq!(changes(&units_of(file)), "a.py modified, f format");
}

#[test]
fn minified_code_is_one_unit_that_says_why() {
    let line: String = (0..40).map(|n| format!("function f{n}(){{}}")).collect();
    let units = units_of(ChangedFile::between("a.js".into(), None, source(line)));
    assert_eq!((changes(&units).as_str(), units[0].note.is_some()), ("a.js added", true));
}

#[test]
fn a_symlink_is_not_parsed() {
    let mut link = python("def f(): a", "def f(): b");
    link.new.as_mut().unwrap().mode = Mode::Symlink;
    assert_eq!(units_of(link).iter().map(|unit| unit.kind).collect_vec(), [UnitKind::File]);
}

#[test]
fn staged_content_is_a_unit_that_claims_no_lines_and_is_searched() {
    let staged = python("", "x = 1\n# \u{202e}\n").new;
    let units = units_of(ChangedFile { staged, ..python("x = 1\n", "x = 1\n") });
    assert_eq!(changes(&units), "a.py (staged) modified");
    assert_eq!((units[0].added(), units[0].comparison().lines().len()), (&[][..], 2));
    assert_eq!(units[0].introduced().map(|it| it.rule).collect_vec(), [Rule::HiddenCharacter]);
}

#[test]
fn a_file_whose_grammar_is_broken_is_compared_by_line_and_says_so() {
    struct WithoutGrammars;

    impl Project for WithoutGrammars {
        fn paths(&self) -> &[RepoPath] {
            &[]
        }

        fn read(&self, _: &RepoPath) -> Option<Arc<Source>> {
            None
        }

        fn outline(&self, _: &RepoPath, _: &Source) -> Result<Arc<Outline>, NoOutline> {
            Err(NoOutline::BrokenGrammar("python/rules.scm: line 3".to_owned()))
        }
    }

    let files = [python("def f(): a\n", "def f(): b\n")];
    let analysis = analyse(&files, &WithoutGrammars, &Rules::default());
    let note = "compared by line: its grammar did not load (python/rules.scm: line 3)";
    assert_eq!(changes(&analysis.units), "a.py modified");
    assert_eq!(
        (analysis.units[0].added(), analysis.units[0].note.as_deref()),
        (&[1][..], Some(note))
    );
    assert_eq!(analysis.notes[&files[0].path], note);
}
