//! Things that the user does from any view, each put together from layers and calls to the session.

mod agent_pane;
pub mod asking;
pub mod commenting;
pub mod editor;
pub mod help;
pub mod impact;
pub mod palette;
pub mod scope;
pub mod sending;
pub mod why;
