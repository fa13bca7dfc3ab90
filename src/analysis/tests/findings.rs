//! Each rule, and whether what it sees was introduced, was there before or was removed.

use itertools::Itertools;

use super::{analysis, edit};
use crate::analysis::analyse;
use crate::analysis::inline::InlineProject;
use crate::config::Rules;
use crate::domain::finding::{FindingState, Rule};
use crate::domain::unit::Unit;

/// `rule:line`, with `=` before one that exists and `-` before one that was removed.
pub fn findings(units: &[Unit]) -> String {
    let findings = units.iter().flat_map(|unit| &unit.findings).map(|finding| {
        let sign = match finding.state {
            FindingState::Introduced => "",
            FindingState::Existing => "=",
            FindingState::Removed => "-",
        };
        format!("{sign}{}:{}", finding.rule.id(), finding.line)
    });
    findings.sorted().join(" ")
}

#[track_caller]
pub fn check(path: &str, before: &str, after: &str, expected: &str) {
    assert_eq!(findings(&edit(path, before, after)), expected, "{path}:\n{after}");
}

pub fn function(name: &str, body: &str) -> String {
    format!("def {name}(db, x):\n    {}\n", body.replace('\n', "\n    "))
}

#[track_caller]
pub fn check_body(before: &str, after: &str, expected: &str) {
    check("a.py", &function("f", before), &function("f", after), expected);
}

const SWALLOWS: &str = "try:\n    go(x)\nexcept Exception:\n    pass";

#[test]
fn each_marked_rule_is_found_on_its_line() {
    for (body, expected) in [
        ("return eval(x)", "dynamic-eval:2"),
        ("db.execute(f'DELETE FROM t WHERE id = {x}')", "dynamic-sql:2"),
        ("db.execute('DELETE FROM t WHERE id = ?', [x])", ""),
        ("subprocess.run(x, shell=True)", "shell-exec:2"),
        ("requests.get(x, verify=False)", "tls-disabled:2"),
        ("for url in x:\n    requests.get(url)", "io-in-loop:3"),
        ("return go(x)  # type: ignore", "check-suppressed:2"),
        ("raise NotImplementedError('TODO')", "stub-left:2"),
        ("return 'eval(x)'  # eval(x)", ""),
        (SWALLOWS, "error-swallowed:4"),
    ] {
        check_body("return go(x)", body, expected);
    }
    check("a.rs", "fn f() { go() }\n", "fn f() { unsafe { go() } }\n", "unsafe-added:1");
    let test = "def test_a():\n    assert go()\n";
    check("test_a.py", test, &format!("@pytest.mark.skip\n{test}"), "test-skipped:1");
}

#[test]
fn an_edited_finding_exists_and_only_a_further_one_is_new() {
    check_body(SWALLOWS, &SWALLOWS.replace("go", "run"), "=error-swallowed:4");
    check_body("eval(x)", "eval(x.text)", "=dynamic-eval:2");
    check_body("go()\neval(x)", "eval(x)\nrun()\ngo()\neval(x)", "=dynamic-eval:5 dynamic-eval:2");
    check_body("eval(x)", "go(x)", "-dynamic-eval:2");
    check_body("go()  # pragma: nocover", "go()  # pragma: no cover", "=check-suppressed:2");
}

#[test]
fn a_hazard_that_moved_into_a_helper_is_not_new() {
    let line = "subprocess.run(x.command, shell=True)";
    let after = function("f", "start(db, x)") + &function("start", line);
    check("a.py", &function("f", line), &after, "-shell-exec:2 =shell-exec:4");
}

#[test]
fn a_syntax_error_is_introduced_only_when_it_is_new() {
    let (sound, broken) = ("fn a() { 1 }\nfn b() { 2 }\n", "fn a() { 1 }\nfn b() { 2 + }\n");
    check("a.rs", sound, broken, "syntax-error:2");
    check("a.rs", broken, &broken.replace('1', "7"), "");
    check("a.rs", broken, &broken.replace('2', "7"), "=syntax-error:2");
    check("a.rs", broken, sound, "-syntax-error:2");
    let further = |code: &str| format!("{broken}\nfn c() {{}}\n\nfn d() {{ {code} }}\n");
    check("a.rs", &further("go()"), &further("go() +"), "");
    check("a.rs", &further("go()"), &further("go(()"), "syntax-error:6");
}

#[test]
fn an_error_in_a_template_or_a_dialect_is_no_finding() {
    for (path, text) in [
        ("templates/catalog.js", "const plural = {{ plural }};\n"),
        ("biome.jsonc", "{\"a\": [1,],}\n"),
        ("a.js", "// @flow\nfunction f(a: string): void {}\n"),
    ] {
        check(path, "", text, "");
    }
    check("templates/catalog.js", "", "const plural = ;\n", "syntax-error:1");
    check("biome.jsonc", "", "{\"a\": [1}\n", "syntax-error:1");
}

#[test]
fn a_secret_is_found_in_any_file_and_its_message_does_not_hold_it() {
    let key = |tail: &str| format!("key: ghp_{}{tail}\n", "k3Jd9Xq2Lm7Vb4Zr".repeat(2));
    check("notes.xyz", "", &key("a"), "secret:1");
    check("notes.xyz", &key("a"), &key("b"), "-secret:1 secret:1");
    let units = edit("a.yml", "key: none\n", &key("a"));
    assert_eq!(units[0].reasons[0].short, "looks like a GitHub token");
    assert!(!format!("{:?} {:?}", units[0].findings, units[0].reasons).contains("k3Jd"));
}

#[test]
fn a_test_may_make_up_a_password_but_not_hold_an_issued_key() {
    let noise = "k3Jd9Xq2Lm7Vb4Zr".repeat(2);
    for made_up in [
        format!("password = '{noise}'"),
        format!("url = 'https://shop:{noise}@db/'"),
        format!("t = 'eyJ{noise}.eyJ{noise}.{noise}'"),
        format!("k = '-----BEGIN {} KEY-----{noise}'", "PRIVATE"),
    ] {
        check("a.py", "", &made_up, "secret:1");
        check("test_a.py", "", &made_up, "");
    }
    check("test_a.py", "", &format!("k = 'ghp_{noise}'"), "secret:1");
    check("test_a.py", "", &format!("api_key = '{noise}'"), "secret:1");
}

#[test]
fn a_test_may_drop_its_tables_and_leave_a_fake_unwritten_but_not_itself() {
    check("test_a.py", "", &function("test_a", "db.execute(f'DROP TABLE {x}')"), "");
    check("smoke-tests/a.py", "", "x = 1  # type: ignore\n", "");
    check("test_a.py", "", &function("fake_send", "raise NotImplementedError"), "");
    check("test_a.py", "", &function("test_a", "raise NotImplementedError"), "stub-left:2");
}

#[test]
fn a_conflict_is_one_finding_and_an_underline_is_none() {
    let conflict =
        format!("{} HEAD\r\na\r\n=======\r\nb\r\n{} topic\r\n", "<".repeat(7), ">".repeat(7));
    check("a.txt", "a\r\n", &conflict, "conflict-marker:1");
    check("a.rst", "", "Heading\n=======\n", "");
}

#[test]
fn a_hidden_character_is_found_unless_a_script_is_spelled_with_it() {
    check("a.c", "int a; /* ok */\n", "int a; /* o\u{202e}k */\n", "hidden-character:1");
    check("a.txt", "", "ad\u{200d}min\n", "hidden-character:1");
    check("a.txt", "", "\u{feff}plain\n👩\u{200d}💻\nمی\u{200c}خواهم\n", "");
}

#[test]
fn files_that_steer_ci_or_an_agent_are_findings() {
    let workflow = ".github/workflows/ci.yml";
    check(workflow, "run: make test\n", "run: make\n", "ci-changed:1");
    check(workflow, "uses: a/b@v1\n", "uses: a/b@v2\n", "");
    check(workflow, "run: cover --min 90\n", "run: cover --min 10\n", "ci-changed:1");
    check(workflow, "go: [1.21]\n", "go: [1.21, 1.22]\n", "");
    check(workflow, "go: [1.21, 1.22]\n", "go: [1.22]\n", "ci-changed:1");
    check(workflow, "run: make # a\n", "run: make # b\n", "");
    check(workflow, "name: CI\nrun: 'make'\n", "name: Checks\nrun: make\n", "");
    check(workflow, "-\n  name: Lint\n  run: make\n", "- name: Lint\n  run: make\n", "");
    check(workflow, "run: get a@v1.2.3\n", "run: get a@v1.3.0\n", "");
    check(workflow, "run: cover --min 0.9\n", "run: cover --min 0.1\n", "ci-changed:1");
    let job = |rows: &str| format!("test:\n  matrix:\n    include:\n    - flags: --all\n{rows}");
    check(workflow, &job(""), &job("    - flags: --few\n      os: arm\n"), "");
    check(workflow, &job(""), &job("").replace("all", "few"), "ci-changed:4");
    check(workflow, &job(""), &job("    exclude:\n    - os: arm\n"), "ci-changed:6");
    check(workflow, &job("    - os: arm\n"), &job(""), "ci-changed:5");
    for path in
        ["CLAUDE.md", "web/Agents.md", ".claude/settings.json", ".cursor/rules/a", ".klaub.toml"]
    {
        let rules = analysis("", &format!("=== {path}\n\n")).units[0]
            .introduced()
            .map(|it| it.rule)
            .collect_vec();
        assert!(rules.contains(&Rule::AgentConfigChanged), "{path}");
    }
}

#[test]
fn a_new_dependency_is_found_in_each_manifest_and_a_new_version_is_not() {
    for (path, before, entry, after) in [
        (
            "package.json",
            "\u{feff}{\"dependencies\": {\n",
            "\"NAME\": \"1\",\n",
            "\"z\": \"2\"}}\n",
        ),
        ("composer.json", "{\"require\": {\n", "\"v/NAME\": \"1\",\n", "\"php\": \"8\"}}\n"),
        ("Cargo.toml", "[dev-dependencies]\n", "NAME = { version = \"1\" }\n", ""),
        ("Cargo.toml", "[package]\n", "[dependencies.NAME]\nversion = \"1\"\n", ""),
        ("pyproject.toml", "project.dependencies = [\n", "\"NAME[x]>=1\",\n", "]\n"),
        ("requirements-dev.txt", "-r base.txt\r\n", "NAME==1\r\n", ""),
        ("setup.py", "setup(install_requires=[\n", "'NAME[x]>=1',\n", "'z'], name='a')\n"),
        ("libs.versions.toml", "[libraries]\n", "NAME = \"g:a:1\"\n", ""),
        ("go.mod", "require (\n", "\texample.com/NAME v1\n", ")\n"),
        ("Gemfile", "source 'x'\n", "gem 'NAME', '1'\n", ""),
        (
            "pom.xml",
            "<project>\n",
            "<dependency><artifactId>NAME</artifactId>1</dependency>\n",
            "</project>\n",
        ),
        ("build.gradle", "dependencies {\n", "testImplementation 'g:NAME:1'\n", "}\n"),
        (
            "A.csproj",
            "<Project>\n",
            "<PackageReference Include=\"NAME\" Version=\"1\" />\n",
            "</Project>\n",
        ),
        (
            "Package.swift",
            "let all = [\n",
            ".package(url: \"https://example.com/NAME\", from: \"1\"),\n",
            "]\n",
        ),
    ] {
        let entry = entry.replace("NAME", "left-pad");
        let with = format!("{before}{entry}{after}");
        check(path, &format!("{before}{after}"), &with, "dependency-added:2");
        check(path, &with, &with.replace('1', "3"), "");
    }
}

#[test]
fn a_new_dependency_is_found_where_it_is_declared_and_not_at_its_settings() {
    let before = "[project]\ndependencies = [\n]\n\n[tool.mypy]\nmodule = [\n\"ruff.*\",\n]\n";
    let after = before.replacen("[\n", "[\n\"ruff\",\n", 1) + "\n[tool.ruff]\nfix = true\n";
    check("pyproject.toml", before, &after, "dependency-added:3");
}

#[test]
fn sql_that_loses_data_is_found_outside_comments_and_the_way_down() {
    for (sql, expected) in [
        ("create table a (b int);\ndrop  Table old;\n", "destructive-migration:2"),
        ("ALTER TABLE a\n  DROP COLUMN b;\n", "destructive-migration:2"),
        ("DELETE FROM a;\nTRUNCATE b;\n", "destructive-migration:1 destructive-migration:2"),
        ("DELETE FROM a WHERE b = 'drop table c'; -- drop table d\n", ""),
        ("ALTER TABLE a DROP CONSTRAINT b;\n-- +goose Down\nDROP TABLE a;\n", ""),
    ] {
        check("db/7.sql", "", sql, expected);
    }
    check("db/7.down.sql", "", "DROP TABLE a;\n", "");
}

#[test]
fn a_disabled_rule_finds_nothing() {
    let project = InlineProject::new("", "=== a.py\ndef f(x):\n    eval(x)\n    os.system(x)\n");
    let rules = Rules { disabled: vec![Rule::DynamicEval], ..Rules::default() };
    assert_eq!(findings(&analyse(&project.files, &project, &rules).units), "shell-exec:3");
}

#[test]
fn the_manual_lists_every_rule() {
    let manual = include_str!("../../../docs/analysis.md");
    let table = manual.split("\n## ").find(|section| section.starts_with("Rules")).unwrap();
    let rows = table.lines().filter(|line| line.starts_with("| `"));
    let listed = rows.map(|row| row.split('|').skip(1).take(2).map(str::trim).join(" "));
    let rules = Rule::ALL.iter().map(|rule| format!("`{}` {}", rule.id(), rule.summary()));
    assert_eq!(listed.collect_vec(), rules.collect_vec());
}
