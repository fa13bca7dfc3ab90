//! A key that switches between the agent and the reader, in the user's spelling and in tmux's.

use std::str::FromStr;

use crate::domain::error::Error;

/// As written in the settings, as tmux calls it, and as the status line shows it.
type Spellings = (&'static str, &'static str, &'static str);

const MODIFIERS: [Spellings; 3] =
    [("ctrl+", "C-", "Ctrl+"), ("alt+", "M-", "Alt+"), ("shift+", "S-", "Shift+")];
const NAMED: [Spellings; 15] = [
    ("space", "Space", "Space"),
    ("tab", "Tab", "Tab"),
    ("enter", "Enter", "Enter"),
    ("esc", "Escape", "Esc"),
    ("backspace", "BSpace", "Backspace"),
    ("insert", "IC", "Insert"),
    ("delete", "DC", "Delete"),
    ("home", "Home", "Home"),
    ("end", "End", "End"),
    ("pageup", "PPage", "PageUp"),
    ("pagedown", "NPage", "PageDown"),
    ("up", "Up", "Up"),
    ("down", "Down", "Down"),
    ("left", "Left", "Left"),
    ("right", "Right", "Right"),
];

#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct SwitchKey {
    pub(super) name: String,
    pub(super) label: String,
}

impl FromStr for SwitchKey {
    type Err = Error;

    fn from_str(spelled: &str) -> Result<Self, Error> {
        let mut key = Self::default();
        let lowercase = spelled.to_ascii_lowercase();
        let mut rest = lowercase.as_str();
        while let Some((word, name, label)) = MODIFIERS.iter().find(|it| rest.starts_with(it.0)) {
            key.append(name, label);
            rest = &rest[word.len()..];
        }
        if let Some((_, name, label)) = NAMED.iter().find(|it| it.0 == rest) {
            key.append(name, label);
        } else if let Some(Ok(number @ 1..=12)) = rest.strip_prefix('f').map(str::parse::<u8>) {
            key.append(&format!("F{number}"), &format!("F{number}"));
        } else if matches!(rest.as_bytes(), [byte] if byte.is_ascii_graphic()) {
            key.append(&spelled[spelled.len() - 1..], &rest.to_ascii_uppercase());
        } else {
            return Err(Error::new(format!("tmux has no key \"{spelled}\" to switch with"))
                .hint("in [integration] switch_keys, write a key such as \"f12\" or \"ctrl+y\""));
        }
        Ok(key)
    }
}

impl SwitchKey {
    fn append(&mut self, name: &str, label: &str) {
        self.name += name;
        self.label += label;
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keys_are_translated_and_strangers_refused() {
        for (spelled, name, label) in [
            ("f12", "F12", "F12"),
            ("ctrl+\\", "C-\\", "Ctrl+\\"),
            ("Ctrl+Alt+PageUp", "C-M-PPage", "Ctrl+Alt+PageUp"),
            ("alt++", "M-+", "Alt++"),
        ] {
            assert_eq!(spelled.parse(), Ok(SwitchKey { name: name.into(), label: label.into() }));
        }
        for spelled in ["", "ctrl+", "f13", "#(id)", "é"] {
            assert!(spelled.parse::<SwitchKey>().is_err(), "{spelled}");
        }
    }
}
