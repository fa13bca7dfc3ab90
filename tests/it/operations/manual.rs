//! What Klaub says about itself, and the page of the manual that is made from it.

use std::path::Path;

use clap::CommandFactory;

use crate::support::Sandbox;

const PREAMBLE: &str = "# Commands

Exit status 0 is success, 1 a failure and 2 bad usage, unless a command says otherwise. This page is
made from `--help`: `UPDATE_DOCS=1 cargo test --test it manual` writes it again.
";

/// The public commands that do something, in the order of `--help`.
fn leaves(command: &clap::Command) -> Vec<clap::Command> {
    if !command.has_subcommands() {
        return vec![command.clone()];
    }
    command.get_subcommands().filter(|it| !it.is_hide_set()).flat_map(leaves).collect()
}

fn commands() -> Vec<clap::Command> {
    let mut klaub = klaub::cli::Cli::command().disable_help_subcommand(true);
    klaub.build();
    leaves(&klaub)
}

fn section(mut command: clap::Command) -> String {
    let usage = command.render_usage().to_string().replace("Usage: ", "");
    let about = command.get_long_about().or(command.get_about()).unwrap().to_string();
    let about = about.split("\n\n").map(|it| format!("{}.\n", it.trim_end_matches('.')));
    let about = about.collect::<Vec<_>>().join("\n");
    let mut text = format!("\n## {}\n\n    {usage}\n\n{about}", command.get_bin_name().unwrap());
    let arguments = command.get_arguments().filter(|it| !it.is_hide_set() && it.get_id() != "help");
    let rows: String = arguments.map(row).collect();
    if !rows.is_empty() {
        text += &format!("\n| Argument | Meaning |\n|---|---|\n{rows}");
    }
    text
}

fn row(argument: &clap::Arg) -> String {
    let help = argument.get_long_help().or(argument.get_help());
    let mut meaning = help.map(ToString::to_string).unwrap_or_default();
    let values: Vec<_> =
        argument.get_possible_values().iter().map(|it| format!("`{}`", it.get_name())).collect();
    if argument.get_action().takes_values() && !values.is_empty() {
        meaning += &format!(" ({})", values.join(", "));
    }
    let cell = |text: String| text.replace('|', "\\|").replace('\n', " ");
    format!("| `{}` | {} |\n", cell(argument.to_string()), cell(meaning))
}

#[test]
fn the_page_of_commands_is_what_help_says() {
    let page = PREAMBLE.to_owned() + &commands().into_iter().map(section).collect::<String>();
    let path = Path::new(env!("CARGO_MANIFEST_DIR")).join("docs/commands.md");
    if std::env::var_os("UPDATE_DOCS").is_some() {
        std::fs::write(&path, &page).unwrap();
    }
    let is_current = std::fs::read_to_string(path).unwrap() == page;
    assert!(is_current, "docs/commands.md is out of date: run this test with UPDATE_DOCS=1");
}

#[test]
fn the_manual_page_has_every_command_with_its_options() {
    let page = Sandbox::empty().klaub(&["man"]);
    for command in commands() {
        let heading = format!(".SH \"{}\"", command.get_bin_name().unwrap().to_uppercase());
        assert!(page.contains(&heading), "{heading}");
    }
    assert!(page.contains("\\-\\-detach") && !page.contains("KLAUB PANE"));
}

#[test]
fn bash_completes_public_commands_and_their_options() {
    let sandbox = Sandbox::empty();
    sandbox.write("klaub.bash", sandbox.klaub(&["completions", "bash"]));
    let complete = |words: &[&str]| {
        let script = r#"source klaub.bash; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1))
            _klaub klaub "${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[COMP_CWORD - 1]}"; echo "${COMPREPLY[@]}""#;
        let mut bash = sandbox.command("bash");
        crate::support::stdout(
            &bash.args(["-c", script, "bash", "klaub"]).args(words).output().unwrap(),
        )
    };
    assert_eq!(complete(&["wr"]), "wrap\n");
    assert_eq!(complete(&["wrap", "--de"]), "--detach\n");
    assert_eq!(complete(&["pan"]), "\n");
}

#[test]
fn the_version_and_the_notices_name_the_embedded_tmux() {
    let sandbox = Sandbox::empty();
    let tmux = format!("tmux {}", klaub::tmux::bundle::Bundle::embedded().unwrap().version);
    assert_eq!(
        sandbox.klaub(&["--version"]),
        format!("klaub {} ({tmux})\n", env!("CARGO_PKG_VERSION"))
    );
    let notices = sandbox.klaub(&["notices"]);
    assert!(notices.contains("MIT License") && notices.contains(&tmux), "{notices}");
}
