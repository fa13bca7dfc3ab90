//! What each file may set, and what its faults are called.

use super::file::SETTINGS;
use super::*;

const EXAMPLE: &str = include_str!("../../.klaub.toml.example");

fn load_texts(user: &str, at_base: &str, project: &str) -> (Config, Vec<String>) {
    let (config, faults) = load(Layers {
        user: Some(user.as_bytes()),
        project_at_base: Some(at_base.as_bytes()),
        project: Some(project.as_bytes()),
    });
    (config, faults.iter().map(Error::to_string).collect())
}

#[test]
fn the_example_has_every_setting_at_its_default() {
    assert_eq!(load_texts("", EXAMPLE, EXAMPLE), (Config::default(), vec![]));
    // The settings that a project cannot have are switched off by a `#` with no space after it.
    let is_setting = |line: &&str| line.starts_with(|c: char| c.is_ascii_lowercase() || c == '[');
    let lines =
        EXAMPLE.lines().map(|line| line.strip_prefix('#').filter(is_setting).unwrap_or(line));
    let complete = lines.collect::<Vec<_>>().join("\n");
    assert_eq!(load_texts(&complete, "", ""), (Config::default(), vec![]));
    let document = toml::Value::Table(complete.parse().unwrap());
    for name in SETTINGS.iter().map(|setting| setting.name) {
        assert!(name.split('.').try_fold(&document, |it, key| it.get(key)).is_some(), "{name}");
    }
}

#[test]
fn the_manual_names_every_setting() {
    let manual = include_str!("../../docs/configuration.md");
    for setting in SETTINGS {
        let row = manual.lines().find(|line| line.starts_with(&format!("| `{}", setting.name)));
        assert_eq!(row.map(|row| row.ends_with("| no |")), Some(!setting.is_shared), "{row:?}");
    }
}

#[test]
fn the_project_adds_to_what_the_user_set() {
    let user = "\u{feff}theme = 'Light'\r\n[rules]\r\ndisabled = ['io_in_loop']\r\n\
        [tests]\r\ncommand = ['make']\r\n[keys]\r\nquit = 'x'\r\nsend = ['y', 'ctrl+y']\r\n";
    let project = "tests.command = ['pytest', '-q']\n[rules]\ndisabled = ['secret']\n\
        [[rules.forbidden_imports]]\nfrom = 'core/**'\nto = 'ui/**'";
    let (config, faults) = load_texts(user, project, project);
    assert_eq!(faults, [""; 0]);
    assert_eq!(config.theme, Theme::Light);
    assert_eq!(config.rules.disabled, [Rule::IoInLoop, Rule::Secret]);
    assert_eq!(config.rules.forbidden_imports[0].to, "ui/**");
    assert_eq!(config.tests.command, ["pytest", "-q"]);
    assert_eq!((&config.keys["quit"][..], config.keys["send"].len()), (&["x".to_owned()][..], 2));
}

#[test]
fn a_change_cannot_silence_findings_about_itself() {
    let at_base = "[[rules.forbidden_imports]]\nfrom = 'a'\nto = 'b'";
    let (config, _) = load_texts("", at_base, "[rules]\ndisabled = ['secret']");
    assert_eq!((config.rules.disabled.len(), config.rules.forbidden_imports.len()), (0, 1));
}

#[test]
fn a_project_turns_a_confirmation_on_and_never_off() {
    let [on, off] = [true, false].map(|it| format!("integration.ask_agent_confirms = {it}"));
    for [user, at_base, project] in [[&on, &off, &off], [&off, &on, &off], [&off, &off, &on]] {
        assert!(load_texts(user, at_base, project).0.integration.ask_agent_confirms);
    }
}

#[test]
fn a_project_cannot_choose_programs_credentials_or_keys() {
    for line in [
        "tests.sandbox = ['./mine']",
        "tests.pass_env = ['TOKEN']",
        "integration.switch_keys = 'y'",
        "keys.send = 'j'",
    ] {
        let (config, faults) = load_texts("", line, line);
        assert_eq!(config, Config::default());
        assert!(
            matches!(&faults[..], [only] if only.contains("a project cannot set")),
            "{faults:?}"
        );
    }
}

#[test]
fn a_fault_names_its_line_and_the_way_out() {
    for (text, line, advice) in [
        ("[rules]\n\ndisable = []", 3, "did you mean `disabled`, under [rules]?"),
        ("\n[test]\ncommand = []", 2, "did you mean `tests`?"),
        ("ask_agent_confirms = true", 1, "under [integration]"),
        ("[rules]\nzzz = 1", 2, "choose from rules.disabled, rules.forbidden_imports"),
        ("[rules]\ndisabled = [\n'secret',\n'io-in-lop']", 4, "did you mean `io-in-loop`?"),
        ("[tests]\ncommand = 'pytest -q'", 2, r#"write it like ["pytest", "-q"]"#),
        ("[tests]\ntimeout_seconds = -1", 2, "from 1 to"),
        ("[[rules.forbidden_imports]]\nform = 'a'", 2, "did you mean `from`?"),
        ("\n[[rules.forbidden_imports]]\nfrom = 'a'", 2, "both `from` and `to`"),
        ("[[rules.forbidden_imports]]\nto = 'a['", 2, "is not a glob"),
        ("theme = 'dark'\r\n[tests", 2, "correct the TOML"),
        (&"#".repeat(300_000), 1, "over the limit of 256 KiB"),
        (&format!("theme = {}", "[".repeat(100_000)), 1, "correct the TOML"),
    ] {
        let (config, faults) = load_texts(text, "", "");
        assert_eq!(config, Config::default());
        let is_right =
            |it: &str| it.starts_with(&format!("config.toml:{line}: ")) && it.contains(advice);
        assert!(matches!(&faults[..], [only] if is_right(only)), "{faults:?}");
    }
}
