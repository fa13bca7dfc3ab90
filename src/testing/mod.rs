//! Test reports and the confirmed test run. Knows nothing of the terminal.
