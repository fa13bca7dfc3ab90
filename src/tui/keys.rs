//! How keys are spelled, and which actions each is bound to once the user has had their say.

use std::collections::BTreeMap;
use std::fmt;

use crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use itertools::Itertools;

use super::actions::{Action, COMMANDS};
use crate::domain::error::{Error, nearest};

const MODIFIERS: [(&str, KeyModifiers); 3] = [
    ("ctrl+", KeyModifiers::CONTROL),
    ("alt+", KeyModifiers::ALT),
    ("shift+", KeyModifiers::SHIFT),
];

/// What is pressed, and what a terminal sends for it.
const INDISTINGUISHABLE: [(&str, &str); 3] =
    [("ctrl+i", "tab"), ("ctrl+m", "enter"), ("ctrl+[", "esc")];

const FUNCTION_KEYS: std::ops::RangeInclusive<u8> = 1..=24;

const NAMED: [(&str, KeyCode); 15] = [
    ("space", KeyCode::Char(' ')),
    ("enter", KeyCode::Enter),
    ("esc", KeyCode::Esc),
    ("tab", KeyCode::Tab),
    ("backspace", KeyCode::Backspace),
    ("delete", KeyCode::Delete),
    ("insert", KeyCode::Insert),
    ("up", KeyCode::Up),
    ("down", KeyCode::Down),
    ("left", KeyCode::Left),
    ("right", KeyCode::Right),
    ("home", KeyCode::Home),
    ("end", KeyCode::End),
    ("pageup", KeyCode::PageUp),
    ("pagedown", KeyCode::PageDown),
];

/// In one form, however the terminal or the user spelled it: `G` is never `shift+g`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Key {
    code: KeyCode,
    held: KeyModifiers,
}

impl From<KeyEvent> for Key {
    fn from(KeyEvent { code, modifiers: held, .. }: KeyEvent) -> Self {
        match code {
            KeyCode::BackTab => Self { code: KeyCode::Tab, held: held | KeyModifiers::SHIFT },
            KeyCode::Char(c) => {
                let c = if held.contains(KeyModifiers::CONTROL) {
                    c.to_ascii_lowercase()
                } else if held.contains(KeyModifiers::SHIFT) {
                    c.to_ascii_uppercase()
                } else {
                    c
                };
                Self { code: KeyCode::Char(c), held: held - KeyModifiers::SHIFT }
            }
            code => Self { code, held },
        }
    }
}

impl Key {
    pub fn is_digit(self) -> bool {
        matches!(self.code, KeyCode::Char('0'..='9'))
    }

    /// Reads `x`, `ctrl+y`, `Shift+Tab` or `f12`.
    fn parse(spelling: &str) -> Option<Self> {
        let mut rest = spelling.trim();
        let mut held = KeyModifiers::NONE;
        while let Some((modifier, after)) = leading_modifier(rest) {
            held |= modifier;
            rest = after;
        }
        Some(KeyEvent::new(key_code(rest)?, held).into())
    }
}

/// The modifier that a spelling starts with, and the rest of it.
fn leading_modifier(spelling: &str) -> Option<(KeyModifiers, &str)> {
    MODIFIERS.iter().find_map(|(prefix, modifier)| {
        let (start, rest) = spelling.split_at_checked(prefix.len())?;
        start.eq_ignore_ascii_case(prefix).then_some((*modifier, rest))
    })
}

fn key_code(spelling: &str) -> Option<KeyCode> {
    if let Some((_, code)) = NAMED.iter().find(|(name, _)| name.eq_ignore_ascii_case(spelling)) {
        return Some(*code);
    }
    if let Ok(character) = spelling.parse() {
        return Some(KeyCode::Char(character));
    }
    let number = spelling.strip_prefix(['f', 'F'])?.parse().ok()?;
    FUNCTION_KEYS.contains(&number).then_some(KeyCode::F(number))
}

impl fmt::Display for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut held = MODIFIERS.iter().filter(|(_, modifier)| self.held.contains(*modifier));
        held.try_for_each(|(prefix, _)| f.write_str(prefix))?;
        match (NAMED.iter().find(|(_, code)| *code == self.code), self.code) {
            (Some((name, _)), _) => f.write_str(name),
            (None, KeyCode::F(number)) => write!(f, "f{number}"),
            (None, code) => code.fmt(f),
        }
    }
}

type Remapping = (Action, Vec<Key>);

pub struct Keymap {
    /// In the order in which actions that share a key are offered.
    bindings: Vec<(Key, Action)>,
}

impl Keymap {
    /// An action that is remapped loses its usual keys, and takes its new ones from any action
    /// that had them by default. What cannot be understood is reported, and changes nothing.
    pub fn new(remapped: &BTreeMap<String, Vec<String>>) -> (Self, Vec<Error>) {
        let (own, mut faults): (Vec<_>, Vec<_>) =
            remapped.iter().map(|(name, keys)| remapping(name, keys)).partition_result();
        faults.extend(own.iter().array_combinations().filter_map(clash));
        let mut bindings = Vec::new();
        for command in COMMANDS.iter().rev() {
            let usual = || command.keys.iter().filter_map(|spelling| Key::parse(spelling));
            let taken = |key: &Key| own.iter().any(|(_, keys)| keys.contains(key));
            let keys = match own.iter().find(|(action, _)| *action == command.action) {
                Some((_, keys)) => keys.clone(),
                None => usual().filter(|key| !taken(key)).collect(),
            };
            bindings.extend(keys.into_iter().map(|key| (key, command.action)));
        }
        (Self { bindings }, faults)
    }

    pub fn actions(&self, key: KeyEvent) -> Vec<Action> {
        let key = Key::from(key);
        self.bindings.iter().filter(|(bound, _)| *bound == key).map(|(_, action)| *action).collect()
    }

    pub fn is(&self, key: KeyEvent, action: Action) -> bool {
        self.bindings.contains(&(key.into(), action))
    }

    pub fn keys(&self, action: Action) -> impl Iterator<Item = Key> {
        self.bindings.iter().filter(move |(_, bound)| *bound == action).map(|(key, _)| *key)
    }

    /// What to tell the user to press: the first key, or else the way through the palette.
    pub fn label(&self, action: Action) -> String {
        let by_name = || format!(":{}", action.command().name);
        self.keys(action).next().map_or_else(by_name, |key| key.to_string())
    }
}

fn remapping(name: &str, keys: &[String]) -> Result<Remapping, Error> {
    let spelled = name.trim().to_lowercase().replace('_', "-");
    let command = COMMANDS.iter().find(|command| command.name == spelled).ok_or_else(|| {
        let error = Error::new(format!("[keys] has no action named {name:?}"));
        match nearest(name, COMMANDS.iter().map(|command| command.name)) {
            Some(near) => error.hint(format!("did you mean {near:?}?")),
            None => error.hint("the palette shows the name of each action"),
        }
    })?;
    let key = |spelling: &String| {
        let key = Key::parse(spelling).ok_or_else(|| {
            Error::new(format!("[keys] {name}: {spelling:?} is not a key"))
                .hint(r#"spell keys like "x", "ctrl+y" or "f12""#)
        })?;
        match INDISTINGUISHABLE.iter().find(|(typed, _)| key.to_string() == *typed) {
            Some((_, heard)) => {
                Err(Error::new(format!("[keys] {name}: a terminal sends {key} as {heard}"))
                    .hint("choose another key"))
            }
            None => Ok(key),
        }
    };
    Ok((command.action, keys.iter().map(key).collect::<Result<_, _>>()?))
}

/// An action of a special view may share a key, since it is offered only there.
fn clash([(one, ours), (other, theirs)]: [&Remapping; 2]) -> Option<Error> {
    let [one, other] = [one, other].map(|action| action.command());
    let key = ours.iter().find(|key| theirs.contains(key))?;
    (one.is_general() && other.is_general()).then(|| {
        Error::new(format!("[keys] gives {key} to both {} and {}", one.name, other.name))
            .hint("choose another key for one of them")
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn keymap(name: &str, key: &str) -> (Keymap, Vec<Error>) {
        Keymap::new(&BTreeMap::from([(name.to_owned(), vec![key.to_owned()])]))
    }

    #[test]
    fn every_key_in_the_table_is_spelled_as_it_is_shown() {
        for spelling in COMMANDS.iter().flat_map(|command| command.keys) {
            assert_eq!(Key::parse(spelling).unwrap().to_string(), *spelling);
        }
        assert_eq!(Key::parse("Ctrl+Y").unwrap().to_string(), "ctrl+y");
        assert_eq!(Key::parse("F12").unwrap().to_string(), "f12");
    }

    #[test]
    fn a_remapped_action_moves_to_its_new_key() {
        let (keymap, faults) = keymap("comment", "q");
        assert_eq!(keymap.actions(KeyCode::Char('q').into()), [Action::Comment]);
        assert!(!keymap.is(KeyCode::Char('c').into(), Action::Comment) && faults.is_empty());
    }

    #[test]
    fn a_slip_is_reported_and_changes_nothing() {
        assert_eq!(keymap("coment", "m").1[0].hint.as_deref(), Some("did you mean \"comment\"?"));
        let (keymap, faults) = keymap("comment", "hyper+m");
        assert_eq!((keymap.label(Action::Comment).as_str(), faults.len()), ("c", 1));
    }

    #[test]
    fn a_key_that_could_never_reach_its_action_is_reported() {
        assert!(keymap("help", "ctrl+i").1[0].message.ends_with("sends ctrl+i as tab"));
        let faults = |names: [&str; 2]| {
            Keymap::new(&names.map(|it| (it.to_owned(), vec!["m".to_owned()])).into()).1
        };
        assert_eq!(faults(["help", "quit"])[0].message, "[keys] gives m to both help and quit");
        assert_eq!(faults(["answer", "comment"]), []);
    }
}
