//! Each rule, and whether what it sees was introduced, was there before or was removed.

use itertools::Itertools;

use super::{analysis, edit};
use crate::analysis::analyse;
use crate::analysis::inline::InlineProject;
use crate::config::Rules;
use crate::domain::finding::{FindingState, Rule};
use crate::domain::unit::Unit;

/// `rule:line`, with `=` before one that exists and `-` before one that was removed.
fn findings(units: &[Unit]) -> String {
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
fn check(path: &str, before: &str, after: &str, expected: &str) {
    assert_eq!(findings(&edit(path, before, after)), expected, "{path}:\n{after}");
}

fn function(name: &str, body: &str) -> String {
    format!("def {name}(db, x):\n    {}\n", body.replace('\n', "\n    "))
}

#[track_caller]
fn check_body(before: &str, after: &str, expected: &str) {
    check("a.py", &function("f", before), &function("f", after), expected);
}

const SWALLOWS: &str = "try:\n    go(x)\nexcept Exception:\n    pass";
const GUARD: &str = "if not x.allowed:\n    raise Denied()\n";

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
}

#[test]
fn a_hazard_that_moved_into_a_helper_is_not_new() {
    let line = "subprocess.run(x.command, shell=True)";
    let after = function("f", "start(db, x)") + &function("start", line);
    check("a.py", &function("f", line), &after, "-shell-exec:2 =shell-exec:4");
}

#[test]
fn a_guard_is_removed_only_when_nothing_takes_its_place() {
    let guarded = format!("{GUARD}db.erase(x)");
    check_body(&guarded, "db.erase(x)", "guard-removed:2");
    check_body(&guarded, &guarded.replace("allowed", "owned"), "");
    check_body(&guarded, "if x.allowed:\n    db.erase(x)", "");
    let helper = function("permit", &GUARD.replace("x.", "db."));
    check(
        "a.py",
        &function("f", &guarded),
        &(function("f", "permit(x, 1)\ndb.erase(x)") + &helper),
        "",
    );
    check("a.py", &function("f", &guarded), "", "");
    let two = "if x.old or x.big:\n    return\nif x.odd:\n    return\ngo(x)";
    let one = function("f", "if unfit(db, x):\n    return\ngo(x)")
        + &function("unfit", "return x.old or x.big or x.odd");
    check("a.py", &function("f", two), &one, "");
}

#[test]
fn an_edit_to_the_line_that_a_guard_protected_does_not_excuse_its_loss() {
    let total = "return sum(i.price for i in x.items)";
    let guarded = format!("if not x.items:\n    return 0\n{total}");
    check_body(&guarded, &total.replace("price", "price * i.qty"), "guard-removed:2");
    check_body("if not x or not db:\n    return\ndb.save(x)", "db.save(x, 1)", "guard-removed:2");
}

#[test]
fn an_early_return_that_is_rewritten_with_its_surroundings_is_no_lost_guard() {
    let body = "a = x.a\nb = x.b\nif a > b:\n    return 0\nreturn b - a";
    check_body(body, "return gap(x)", "");
    check_body(&body.replace("return 0", "raise Late()"), "return gap(x)", "guard-removed:4");
    check_body("if x.empty:\n    return 0\nreturn x.sum", "return x.sum", "guard-removed:2");
    let go = |body: &str| format!("package a\nfunc F() error {{\n{body}\nreturn nil\n}}\n");
    let checked = go("err := save()\nif err != nil {\nreturn err\n}");
    check("a.go", &checked, &go("err := save()"), "guard-removed:4");
    check("a.go", &checked, &go("log()"), "");
}

#[test]
fn an_assertion_is_removed_only_when_nothing_takes_its_place() {
    let test = |body: &str| function("test_sum", body);
    let both = test("assert x.total == 2\nassert x.count > 0");
    check("test_a.py", &both, &test("assert x.count > 0"), "assertion-removed:2");
    check("test_a.py", &both, &both.replace('2', "3"), "");
    let split = test("assert x.count > 0") + &function("test_total", "assert x.total == 2");
    check("test_a.py", &both, &split, "");
}

#[test]
fn a_test_is_removed_unless_it_was_renamed_or_moved() {
    let test = function("test_sum", "assert total(x, [1, 2]) == 3");
    check("test_a.py", &test, "", "test-removed:1");
    check("test_a.py", &test, &test.replace("test_sum", "test_total"), "");
    let moved = analysis(
        &format!("=== test_a.py\n{test}"),
        &format!("=== test_a.py\n=== test_b.py\n{test}"),
    );
    assert_eq!(findings(&moved.units), "");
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
