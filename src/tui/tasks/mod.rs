//! Things that the user does from any view, each put together from layers and calls to the session.

pub mod commenting;
pub mod editor;
pub mod impact;
pub mod scope;
pub mod sending;
pub mod why;
