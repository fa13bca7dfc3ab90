//! Inline projects.
