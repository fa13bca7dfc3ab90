//! Everything that a key can do, declared once. The keys, their remapping, the palette, the help,
//! the footer and the manual all derive from this table.

/// A row of the table.
#[derive(Debug)]
pub struct Command {
    pub action: Action,
    /// What `[keys]` in the settings calls it.
    pub name: &'static str,
    pub keys: &'static [&'static str],
    pub section: &'static str,
    pub summary: &'static str,
    /// For a narrow help, where the name would not explain it.
    gist: &'static str,
}

impl Command {
    /// Whether it is offered in the Changes view.
    pub fn is_general(&self) -> bool {
        self.section != Action::Accept.command().section
    }

    /// What it does, in two or three words.
    pub fn gist(&self) -> String {
        if self.gist.is_empty() { self.name.replace('-', " ") } else { self.gist.to_owned() }
    }
}

impl Action {
    pub fn command(self) -> &'static Command {
        &COMMANDS[self as usize]
    }
}

macro_rules! commands {
    ($($section:literal {
        $($action:ident $name:literal [$($key:literal),*] $summary:literal $(or $gist:literal)?,)*
    })*) => {
        #[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
        pub enum Action {
            $($(#[doc = $summary] $action,)*)*
        }

        pub const COMMANDS: &[Command] = &[$($(Command {
            action: Action::$action,
            name: $name,
            keys: &[$($key),*],
            section: $section,
            summary: $summary,
            gist: concat!($($gist)?),
        },)*)*];
    };
}

// Where actions share a key, the one lower in the table is offered to the view first.
commands! {
    "Read" {
        Advance "advance" ["space"] "Read on; mark; go to the next" or "read on, mark",
        Down "down" ["j", "down"] "Next line",
        Up "up" ["k", "up"] "Previous line",
        Next "next" ["n"] "Next unit, or next match" or "next unit",
        Previous "previous" ["p"] "Previous unit" or "previous unit",
        NextChange "next-change" ["]"] "Next changed region",
        PreviousChange "previous-change" ["["] "Previous changed region",
        PageDown "page-down" ["ctrl+d", "pagedown"] "Page down",
        PageUp "page-up" ["ctrl+u", "pageup"] "Page up",
        Top "top" ["g", "home"] "First line",
        Bottom "bottom" ["G", "end"] "Last line",
        Left "left" ["h", "left"] "Old side, or fold" or "old side, fold",
        Right "right" ["l", "right"] "New side, or unfold" or "new side, unfold",
        Open "open" ["enter"] "Open, unfold or edit" or "open, edit",
        ToggleMark "toggle-mark" ["r"] "Mark or unmark as reviewed",
        Undo "undo" ["u"] "Undo",
    }
    "Comment" {
        Comment "comment" ["c"] "Comment on line or selection",
        Select "select" ["V", "v"] "Select lines" or "select lines",
        CommentFile "comment-file" ["O"] "Comment on the whole file",
        CommentReview "comment-review" ["C"] "Comment on the whole review",
        Delete "delete" ["d"] "Delete comment/dismiss finding",
        Resolve "resolve" ["x"] "Resolve or reopen a comment",
        Send "send" ["F"] "Send feedback to the agent" or "send feedback",
        Ask "ask" ["t"] "Ask the agent about this" or "ask the agent",
        Copy "copy" ["y"] "Copy the line or selection",
    }
    "Look" {
        Impact "impact" ["i"] "Impact: contract and callers",
        Why "why" ["w"] "Why this unit is here" or "why it is here",
        SideBySide "side-by-side" ["s"] "Side by side",
        WholeFile "whole-file" ["o"] "Whole file",
        AllChanges "all-changes" ["a"] "All changes/since you looked",
        Files "files" ["f"] "File tree" or "file tree",
        Zoom "zoom" ["z"] "Hide or show the list" or "hide the list",
        Editor "editor" ["e"] "Open your editor at this line",
    }
    "Find" {
        Search "search" ["/"] "Search the diffs",
        PreviousMatch "previous-match" ["N"] "Previous match",
        Jump "jump" ["ctrl+p"] "Jump to a unit by name" or "jump to a unit",
        GoToLine "go-to-line" ["L"] "Go to a line",
        Back "back" ["ctrl+o", "backspace"] "Back to where you were",
        Forward "forward" ["ctrl+n"] "Forward again",
        Filter "filter" ["="] "Filter the queue",
        Cancel "cancel" ["esc"] "End selection, search, filter",
    }
    "Review" {
        Refresh "refresh" ["R"] "Bring in new changes",
        Scope "scope" ["S"] "Change what is compared" or "change the scope",
        HiddenPaths "hidden-paths" ["H"] "List paths hidden from git",
        Palette "palette" [":"] "Command palette",
        Help "help" ["?"] "Help",
        Redraw "redraw" ["ctrl+l"] "Redraw the screen",
        Suspend "suspend" ["ctrl+z"] "Suspend to the shell",
        Quit "quit" ["q", "ctrl+c"] "Quit",
    }
    "Views" {
        ShowChanges "show-changes" ["1"] "Changes",
        ShowComments "show-comments" ["2"] "Comments",
        ShowDecisions "show-decisions" ["3"] "Decisions",
        ShowFlow "show-flow" ["4"] "Flow",
        ShowTests "show-tests" ["5"] "Tests",
        ShowBrief "show-brief" ["6"] "Brief",
        NextView "next-view" ["tab"] "Next view",
        PreviousView "previous-view" ["shift+tab"] "Previous view",
    }
    "Decisions, flow, tests and brief" {
        Accept "accept" ["y"] "Accept the decision",
        PickAlternative "pick-alternative" ["a"] "Pick an alternative",
        Answer "answer" ["c"] "Answer the decision",
        AskForDocument "ask-for-document" ["A"] "Ask for decisions or a flow",
        RunLinkedTests "run-linked-tests" ["T"] "Run the linked tests",
        RunAllTests "run-all-tests" ["ctrl+t"] "Run all tests",
        CancelRun "cancel-run" ["X"] "Cancel the test run",
        CommentFailure "comment-failure" ["c"] "Turn a failure into a comment",
        Tick "tick" ["x", "space"] "Tick a criterion of the brief",
    }
}

#[cfg(test)]
mod tests {
    use itertools::Itertools;

    use super::*;

    #[test]
    fn the_manual_has_this_table() {
        let row = |command: &Command| {
            let keys = command.keys.iter().map(|key| format!("`{key}`")).join(" ");
            format!("| {keys} | {} | `{}` |\n", command.summary, command.name)
        };
        let section = |commands: &[Command]| {
            let head = "| Keys | Does | Name |\n|---|---|---|\n";
            format!("### {}\n\n{head}{}", commands[0].section, commands.iter().map(row).join(""))
        };
        let table = COMMANDS.chunk_by(|a, b| a.section == b.section).map(section).join("\n");
        let manual = include_str!("../../docs/reviewing.md");
        assert!(manual.contains(&table), "docs/reviewing.md should hold:\n\n{table}");
    }
}
