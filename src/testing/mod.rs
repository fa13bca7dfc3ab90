//! Test reports, and the confirmed test run. Knows no terminal.

pub mod approval;
pub mod command;
pub mod links;
pub mod output;
pub mod report;
pub mod run;
pub mod selection;
pub mod supervisor;
