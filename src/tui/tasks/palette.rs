//! Runs any action by its name, or goes to a line by its number.

use itertools::Itertools;

use crate::domain::error::Error;
use crate::tui::actions::{COMMANDS, Command};
use crate::tui::context::Context;
use crate::tui::layers::{Choice, Picker};
use crate::tui::paint::Styled;
use crate::tui::reaction::{Effect, Outcome};

const NAME_WIDTH: usize = 18;

pub fn picker(cx: &Context) -> Picker {
    let theme = &cx.theme;
    let choice = |command: &Command| {
        // A digit would match a line number that is being typed.
        let keys = cx.keymap.keys(command.action).filter(|key| !key.is_digit()).join(" ");
        let name = Styled::new(command.name, theme.text).pad(NAME_WIDTH);
        Choice::new(name.with(command.summary, theme.muted), Styled::new(keys, theme.key))
    };
    let run = |index: usize, _: &mut Context| Ok(Effect::Act(COMMANDS[index].action).into());
    Picker::new("Commands", COMMANDS.iter().map(choice).collect(), run)
        .or_typed("No such command. A number goes to that line", go_to_line)
}

pub fn go_to_line(typed: &str, _cx: &mut Context) -> Outcome {
    let not_a_line = |_| Error::new(format!("{typed:?} is not a line number"));
    Ok(Effect::GoToLine(typed.trim().parse().map_err(not_a_line)?).into())
}
