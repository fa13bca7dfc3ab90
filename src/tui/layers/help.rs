//! The help and the palette, both made from the table of actions and the user's own keys.

use itertools::Itertools;
use ratatui::layout::Rect;

use super::{Choice, Dialog, Picker};
use crate::domain::error::Error;
use crate::tui::actions::{COMMANDS, Command};
use crate::tui::context::Context;
use crate::tui::paint::Styled;
use crate::tui::reaction::{Effect, Reaction};

const KEY_WIDTH: usize = 7;
const COLUMN_WIDTH: usize = 38;
const MOST_COLUMNS: usize = 3;

/// In as many columns as `screen` has room for.
pub fn help(screen: Rect, cx: &Context) -> Dialog {
    let theme = &cx.theme;
    let entry = |command: &Command| {
        let key =
            cx.keymap.keys(command.action).next().map_or("none".to_owned(), |key| key.to_string());
        Styled::new(key, theme.key)
            .pad(KEY_WIDTH - 1)
            .with(" ", theme.text)
            .with(command.summary, theme.text)
    };
    let sections = COMMANDS.chunk_by(|a, b| a.section == b.section).map(|commands| {
        let heading = Styled::new(commands[0].section, theme.strong.underlined());
        [heading]
            .into_iter()
            .chain(commands.iter().map(entry))
            .chain([Styled::default()])
            .collect_vec()
    });
    let count = (usize::from(screen.width).saturating_sub(4) / COLUMN_WIDTH).clamp(1, MOST_COLUMNS);
    let mut columns = vec![Vec::new(); count];
    for section in sections {
        if let Some(shortest) = columns.iter_mut().min_by_key(|column| column.len()) {
            shortest.extend(section);
        }
    }
    let height = columns.iter().map(Vec::len).max().unwrap_or(1) - 1;
    let line = |index: usize| {
        let cells = columns.iter().map(|column| column.get(index).cloned().unwrap_or_default());
        let cells = cells.enumerate();
        cells.fold(Styled::default(), |line, (at, cell)| line.pad(at * COLUMN_WIDTH).then(&cell))
    };
    Dialog::new("Keys", (0..height).map(line).collect())
}

pub fn palette(cx: &Context) -> Picker {
    let choice = |command: &Command| {
        let label =
            Styled::new(command.name, cx.theme.text).pad(18).with(command.summary, cx.theme.muted);
        Choice::new(
            label,
            Styled::new(
                cx.keymap.keys(command.action).filter(|key| !key.is_digit()).join(" "),
                cx.theme.key,
            ),
        )
    };
    let run = |index: usize, _: &mut Context| Ok(Effect::Act(COMMANDS[index].action).into());
    Picker::new("Commands", COMMANDS.iter().map(choice).collect(), run)
        .or_typed("No such command. A number goes to that line", |typed, _| go_to_line(typed))
}

pub fn go_to_line(typed: &str) -> Result<Reaction, Error> {
    let line =
        typed.trim().parse().map_err(|_| Error::new(format!("{typed:?} is not a line number")))?;
    Ok(Effect::GoToLine(line).into())
}
