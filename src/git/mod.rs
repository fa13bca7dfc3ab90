//! Turns a repository into a snapshot. Knows no languages, takes no lock and writes nothing.
//!
//! libgit2 reads refs, trees and blobs. Whatever needs the index is asked of the `git` program,
//! which alone understands every form that an index can take.

mod arrivals;
mod attributes;
mod cache;
mod change;
mod compare;
mod decode;
mod hidden;
mod history;
mod index;
mod load;
mod nested;
mod notes;
mod objects;
mod patterns;
mod pipes;
mod program;
mod reflog;
mod renames;
mod repository;
mod revisions;
mod scope;
mod settings;
mod snapshot;
mod status;
mod tree;
mod trunk;
mod worktree;

pub use history::Head;
pub use repository::Repository;
pub use scope::Landmarks;
pub use status::Status;
pub use tree::Tree;
