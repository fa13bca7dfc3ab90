//! The operations that both front ends call. Knows neither drawing nor the command line.

mod analysis_cache;
pub mod doctor;
pub mod documents;
mod examined;
pub mod link;
mod mail;
mod open_scope;
mod plan;
mod planner;
mod reviews;
pub mod session;
pub mod settings;
pub mod test_map;
pub mod test_reports;
mod test_run;
mod watcher;
mod workspace;
pub mod wrap;

pub use examined::Examined;
pub use reviews::{Report, StoredReview};
pub use session::Session;
pub use workspace::{Request, Workspace};
