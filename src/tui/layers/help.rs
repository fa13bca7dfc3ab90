//! The help and the palette, both made from the table of actions and the user's own keys.

use itertools::{Itertools, chain};
use ratatui::layout::Rect;

use super::{Choice, Dialog, Picker};
use crate::domain::error::Error;
use crate::tui::actions::{Action, COMMANDS, Command};
use crate::tui::context::Context;
use crate::tui::paint::Styled;
use crate::tui::reaction::{Effect, Outcome};

const KEY_WIDTH: usize = 6;
const NAME_WIDTH: usize = 18;
const COLUMN_GAP: usize = 2;
const MOST_COLUMNS: usize = 3;
/// The rows of the screen that are not inside the help's frame.
const ROWS_AROUND: usize = 4;

/// With a summary of every action if the screen has room. Otherwise with their names, and without
/// those that the tabs and the footers of the other views show anyway.
pub fn help(screen: Rect, cx: &Context) -> Dialog {
    let width = Dialog::room(screen);
    let full = columns(COMMANDS, |command| command.summary.to_owned(), width, cx);
    if full.len() + ROWS_AROUND <= screen.height.into() {
        return Dialog::new("Keys", full);
    }
    let general = &COMMANDS[..Action::ShowChanges as usize];
    let title =
        format!("Keys ({} explains each, and has the rest)", cx.keymap.label(Action::Palette));
    Dialog::new(title, columns(general, |command| command.name.replace('-', " "), width, cx))
}

/// The sections of `commands`, in as many columns as fit.
fn columns(
    commands: &[Command],
    words: fn(&Command) -> String,
    width: usize,
    cx: &Context,
) -> Vec<Styled> {
    let theme = &cx.theme;
    let key = |command: &Command| {
        let key = cx.keymap.keys(command.action).next().map(|key| key.to_string());
        Styled::new(key.as_deref().unwrap_or("none"), theme.key)
    };
    let section = |commands: &[Command]| {
        let key_width = commands.iter().map(|it| key(it).width()).fold(KEY_WIDTH, usize::max);
        let entry = |it| key(it).pad(key_width + 1).with(words(it), theme.text);
        let heading = Styled::new(commands[0].section, theme.strong.underlined());
        chain!([heading], commands.iter().map(entry), [Styled::default()]).collect_vec()
    };
    let sections = commands.chunk_by(|a, b| a.section == b.section).map(section).collect_vec();
    let column_width = sections.iter().flatten().map(Styled::width).max().unwrap_or(0) + COLUMN_GAP;
    let mut columns =
        vec![Vec::new(); ((width + COLUMN_GAP) / column_width).clamp(1, MOST_COLUMNS)];
    for section in sections {
        if let Some(shortest) = columns.iter_mut().min_by_key(|column| column.len()) {
            shortest.extend(section);
        }
    }
    let line = |index: usize| {
        let cells = columns.iter().enumerate().filter_map(|(at, it)| Some((at, it.get(index)?)));
        cells.fold(Styled::default(), |line, (at, cell)| line.pad(at * column_width).then(cell))
    };
    (0..columns.iter().map(Vec::len).max().unwrap_or(1) - 1).map(line).collect()
}

pub fn palette(cx: &Context) -> Picker {
    let theme = &cx.theme;
    let choice = |command: &Command| {
        // A digit would match a line number that is being typed.
        let keys = cx.keymap.keys(command.action).filter(|key| !key.is_digit()).join(" ");
        let name = Styled::new(command.name, theme.text).pad(NAME_WIDTH);
        Choice::new(name.with(command.summary, theme.muted), Styled::new(keys, theme.key))
    };
    let run = |index: usize, _: &mut Context| Ok(Effect::Act(COMMANDS[index].action).into());
    Picker::new("Commands", COMMANDS.iter().map(choice).collect(), run)
        .or_typed("No such command. A number goes to that line", |typed, _| go_to_line(typed))
}

pub fn go_to_line(typed: &str) -> Outcome {
    let not_a_line = |_| Error::new(format!("{typed:?} is not a line number"));
    Ok(Effect::GoToLine(typed.trim().parse().map_err(not_a_line)?).into())
}
