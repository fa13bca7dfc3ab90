//! Which units the queue lists.

use crate::domain::unit::Priority;
use crate::review::standing::{Item, State};

#[derive(Debug, Clone, Default, PartialEq)]
pub enum Filter {
    #[default]
    Everything,
    Unreviewed,
    Urgent,
    Findings,
    /// A part of the path, in lower case.
    Path(String),
}

impl Filter {
    pub fn words(&self) -> String {
        match self {
            Self::Everything => "everything".to_owned(),
            Self::Unreviewed => "unreviewed".to_owned(),
            Self::Urgent => "P0 and P1".to_owned(),
            Self::Findings => "with findings".to_owned(),
            Self::Path(part) => format!("path {part}"),
        }
    }

    pub fn admits(&self, item: &Item) -> bool {
        match self {
            Self::Everything => true,
            Self::Unreviewed => item.state != State::Reviewed,
            Self::Urgent => item.unit.priority <= Priority::P1,
            Self::Findings => item.unit.introduced().next().is_some(),
            Self::Path(part) => item.unit.path.to_string().to_lowercase().contains(part),
        }
    }
}
