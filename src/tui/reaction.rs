//! What a view or a layer wants done once it has handled some input.

use super::actions::Action;
use super::code::Location;
use super::layers::Layer;
use crate::domain::error::Result;
use crate::domain::path::RepoPath;

/// An error is shown in the footer, and changes nothing else.
pub type Outcome = Result<Reaction>;

pub enum Reaction {
    /// The input means nothing here.
    Pass,
    Handled,
    /// Closes the topmost layer.
    Close,
    CloseThen(Box<Reaction>),
    Open(Box<dyn Layer>),
    Run(Effect),
}

/// What only the reader as a whole can do.
pub enum Effect {
    /// As if its key had been pressed.
    Act(Action),
    /// Shows code in the Changes view. Going back returns here, to any layer that is still open.
    GoTo(Location),
    GoToLine(u32),
    /// Goes to the first match of the context's needle.
    Search,
    /// Opens the user's editor on a line of the working tree.
    EditFile(RepoPath, u32),
    /// Opens the user's editor on this text, and hands the result to the topmost layer.
    EditText(String),
    Copy(String),
    Quit,
}

impl Reaction {
    pub fn open(layer: impl Layer + 'static) -> Self {
        Self::Open(Box::new(layer))
    }

    pub fn handled_if(is_handled: bool) -> Self {
        if is_handled { Self::Handled } else { Self::Pass }
    }

    #[must_use]
    pub fn after_closing(self) -> Self {
        Self::CloseThen(Box::new(self))
    }
}

impl From<Effect> for Reaction {
    fn from(effect: Effect) -> Self {
        Self::Run(effect)
    }
}
