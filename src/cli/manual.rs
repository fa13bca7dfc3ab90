//! The manual page and the completions, from the same declarations as `--help`.

use std::io::{self, Write};

use clap::CommandFactory;
use clap_mangen::Man;

use super::{Cli, about};
use crate::domain::error::{Context, Result};

pub fn completions(shell: clap_complete::Shell) -> String {
    // The generators would offer hidden commands too.
    let cli = Cli::command();
    let public = cli.get_subcommands().filter(|command| !command.is_hide_set()).cloned();
    let mut command = clap::Command::new("klaub").version(about::version()).subcommands(public);
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "klaub", &mut script);
    String::from_utf8_lossy(&script).into_owned()
}

pub fn page() -> Result<String> {
    let mut roff = Vec::new();
    render(&mut roff).context(|| "cannot write the manual page")?;
    Ok(String::from_utf8_lossy(&roff).into_owned())
}

fn render(roff: &mut Vec<u8>) -> io::Result<()> {
    let mut klaub = Cli::command().disable_help_subcommand(true);
    klaub.build();
    let top = Man::new(klaub.clone());
    top.render_title(roff)?;
    top.render_name_section(roff)?;
    top.render_synopsis_section(roff)?;
    top.render_options_section(roff)?;
    let mut pending = vec![&klaub];
    while let Some(command) = pending.pop() {
        let inner: Vec<_> = command.get_subcommands().filter(|it| !it.is_hide_set()).collect();
        if inner.is_empty() {
            render_command(command, roff)?;
        }
        pending.extend(inner.into_iter().rev());
    }
    Ok(())
}

/// What would be a page of its own, as one section.
fn render_command(command: &clap::Command, roff: &mut Vec<u8>) -> io::Result<()> {
    writeln!(roff, ".SH \"{}\"", command.get_bin_name().unwrap_or_default().to_uppercase())?;
    let (man, mut sections) = (Man::new(command.clone()), Vec::new());
    man.render_synopsis_section(&mut sections)?;
    man.render_description_section(&mut sections)?;
    man.render_options_section(&mut sections)?;
    for line in String::from_utf8_lossy(&sections).lines() {
        writeln!(roff, "{}", if line.starts_with(".SH") { ".PP" } else { line })?;
    }
    Ok(())
}
