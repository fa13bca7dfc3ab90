//! The operations that both front ends call. Knows neither drawing nor the command line.

pub mod doctor;
pub mod documents;
pub mod link;
pub mod test_runs;
pub mod wrap;
