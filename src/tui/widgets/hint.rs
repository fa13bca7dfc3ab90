//! A key and what it would do now, as the footer offers it.

use crate::tui::actions::Action;
use crate::tui::keys::Keymap;
use crate::tui::paint::Styled;
use crate::tui::theme::Theme;

const GAP: &str = "   ";

pub enum Hint {
    /// Shown with the user's own key for it.
    Action(Action, String),
    /// A key that a layer reads for itself.
    Key(String, String),
}

impl Hint {
    pub fn action(action: Action, label: impl Into<String>) -> Self {
        Self::Action(action, label.into())
    }

    pub fn key(key: impl Into<String>, label: impl Into<String>) -> Self {
        Self::Key(key.into(), label.into())
    }

    fn styled(&self, keymap: &Keymap, theme: &Theme) -> Styled {
        let (key, label) = match self {
            Self::Action(action, label) => (keymap.label(*action), label),
            Self::Key(key, label) => (key.clone(), label),
        };
        Styled::new(key, theme.key).with(" ", theme.text).with(label, theme.muted)
    }
}

/// As many as fit, from the first. The last is always kept: it is the way to help, or the way out.
pub fn hint_line(hints: &[Hint], keymap: &Keymap, theme: &Theme, width: usize) -> Styled {
    let mut parts: Vec<_> = hints.iter().map(|hint| hint.styled(keymap, theme)).collect();
    // The last hint needs no gap after it.
    let needed = |parts: &[Styled]| parts.iter().map(|it| it.width() + GAP.len()).sum::<usize>();
    while parts.len() > 1 && needed(&parts) > width + GAP.len() {
        parts.remove(parts.len() - 2);
    }
    Styled::join(parts, &Styled::new(GAP, theme.text))
}
