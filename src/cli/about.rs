//! What Klaub says of itself: its version and its licences.

use std::sync::LazyLock;

use crate::tmux::bundle::Bundle;

const OF_CRATES: &str = "\nKlaub also links Rust crates, each under its own licence. Among them are \
    libgit2 (GPL 2 with a linking exception), mimalloc and tree-sitter (MIT). In Klaub's source, \
    `cargo tree --edges normal --format '{p} {l}'` lists them all.\n";

pub fn version() -> &'static str {
    static VERSION: LazyLock<String> = LazyLock::new(|| {
        let tmux = Bundle::embedded().map_or("no tmux".into(), |it| format!("tmux {}", it.version));
        format!("{} ({tmux})", env!("CARGO_PKG_VERSION"))
    });
    &VERSION
}

pub fn notices() -> String {
    let mut text = format!("== Klaub\n\n{}", include_str!("../../LICENSE"));
    if let Ok(tmux) = Bundle::embedded() {
        text +=
            &format!("\nKlaub embeds tmux {} and its libraries, {}.\n", tmux.version, tmux.origin);
        for licence in tmux.licences {
            text += &format!("\n== {}\n\n{}", licence.path, String::from_utf8_lossy(licence.bytes));
        }
    }
    text + OF_CRATES
}
