//! What the reviewer did: marks, comments and rounds. Knows neither tmux nor the terminal.
