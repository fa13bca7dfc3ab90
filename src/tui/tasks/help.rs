//! The help, made from the table of actions and the user's own keys.

use itertools::{Itertools, chain};

use crate::tui::actions::{Action, COMMANDS, Command};
use crate::tui::context::Context;
use crate::tui::layers::Dialog;
use crate::tui::paint::Styled;

const KEY_WIDTH: usize = 6;

const COLUMN_GAP: usize = 2;
const MOST_COLUMNS: usize = 3;
/// The rows of the screen that are not inside the help's frame.
const ROWS_AROUND: usize = 4;

/// With a summary of every action if the screen has room, and otherwise with a few words on most.
pub fn dialog(cx: &Context) -> Dialog {
    let width = Dialog::room(cx.screen);
    let full =
        columns(&COMMANDS.iter().collect_vec(), |command| command.summary.to_owned(), width, cx);
    if full.len() + ROWS_AROUND <= cx.screen.height.into() {
        return Dialog::new("Keys", full);
    }
    // The tabs and the footers of the other views show their own keys, and every program has
    // those that redraw and suspend.
    let general = COMMANDS.iter().take_while(|command| command.action != Action::ShowChanges);
    let general =
        general.filter(|command| !matches!(command.action, Action::Redraw | Action::Suspend));
    let title = format!("Keys ({} explains each, and has the rest)", cx.key(Action::Palette));
    Dialog::new(title, columns(&general.collect_vec(), Command::gist, width, cx))
}

/// The sections of `commands`, in as many columns as fit.
fn columns(
    commands: &[&Command],
    words: fn(&Command) -> String,
    width: usize,
    cx: &Context,
) -> Vec<Styled> {
    let sections = commands.chunk_by(|a, b| a.section == b.section);
    let sections = sections.map(|commands| section(commands, words, cx)).collect_vec();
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
    let height_without_last_blank = columns.iter().map(Vec::len).max().unwrap_or(1) - 1;
    (0..height_without_last_blank).map(line).collect()
}

/// A heading, a line for each command, and a blank line.
fn section(commands: &[&Command], words: fn(&Command) -> String, cx: &Context) -> Vec<Styled> {
    let theme = &cx.theme;
    let key = |command: &Command| {
        let key = cx.keymap.keys(command.action).next().map(|key| key.to_string());
        Styled::new(key.as_deref().unwrap_or("none"), theme.key)
    };
    let key_width = commands.iter().map(|it| key(it).width()).fold(KEY_WIDTH, usize::max);
    let entries = commands.iter().map(|it| key(it).pad(key_width + 1).with(words(it), theme.text));
    let heading = Styled::new(commands[0].section, theme.strong.underlined());
    chain!([heading], entries, [Styled::default()]).collect()
}
