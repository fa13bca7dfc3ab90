//! The styles of the screen, for a dark or light background and for as many colours as there are.

mod palette;

use ratatui::style::{Modifier, Style};

pub use self::palette::Rgb;
use self::palette::{Depth, Palette};

use crate::config;
use crate::domain::unit::{Priority, Side};
use crate::syntax::Highlight;

#[derive(Debug, Clone)]
pub struct Theme {
    palette: Palette,
    /// Stands in for the terminal's own colours, where those cannot be found out.
    pub paper: Option<Style>,
    pub text: Style,
    pub strong: Style,
    pub muted: Style,
    /// Rules, borders and line numbers.
    pub faint: Style,
    pub accent: Style,
    pub key: Style,
    pub good: Style,
    pub warning: Style,
    pub danger: Style,
    pub agent: Style,
    /// Behind the header and the title of a pane.
    pub bar: Style,
    /// Behind the row under the cursor.
    pub selected: Style,
    pub found: Style,
}

/// How the lines of one side of a diff look where they have changed.
#[derive(Debug, Clone, Copy)]
pub struct Changed {
    pub sign: Style,
    /// Behind the line number and the sign.
    pub margin: Style,
    pub line: Style,
    /// In place of `line`, where the code is all new or all gone.
    pub sheet: Style,
    pub word: Style,
}

impl Theme {
    /// The best guess before the terminal has said what its background is. A tmux before 3.4 never
    /// will, and dark colours cannot be read on a light terminal, so there it brings its own paper.
    pub fn new(choice: config::Theme) -> Self {
        let variable = |name| std::env::var(name).unwrap_or_default();
        let depth = match variable("COLORTERM").as_str() {
            _ if !variable("NO_COLOR").is_empty() => Depth::None,
            "truecolor" | "24bit" => Depth::True,
            _ => Depth::Indexed,
        };
        let is_light = match choice {
            config::Theme::Auto => {
                matches!(variable("COLORFGBG").rsplit(';').next(), Some("7" | "15"))
            }
            chosen => chosen == config::Theme::Light,
        };
        let background = if is_light { palette::LIGHT } else { palette::DARK };
        let palette = Palette { depth, background };
        let is_blind = choice == config::Theme::Auto
            && variable("COLORFGBG").is_empty()
            && ["tmux", "screen"].iter().any(|name| variable("TERM").starts_with(name));
        let paper =
            is_blind.then(|| palette.ink(palette::TEXT).patch(palette.wash(palette::PAPER)));
        Self { paper, ..Self::of(palette) }
    }

    #[must_use]
    pub fn on(&self, background: Rgb) -> Self {
        Self::of(Palette { background, ..self.palette })
    }

    fn of(palette: Palette) -> Self {
        let without_colour = |modifier| match palette.depth {
            Depth::None => Style::new().add_modifier(modifier),
            _ => Style::new(),
        };
        Self {
            palette,
            paper: None,
            text: Style::new(),
            strong: Style::new().bold(),
            muted: palette.ink(palette::GREY),
            faint: palette.ink(palette::FAINT).patch(without_colour(Modifier::DIM)),
            accent: palette.ink(palette::BLUE),
            key: palette.ink(palette::BLUE).bold(),
            good: palette.ink(palette::GREEN),
            warning: palette.ink(palette::AMBER),
            danger: palette.ink(palette::RED).patch(without_colour(Modifier::BOLD)),
            agent: palette.ink(palette::VIOLET),
            bar: palette.wash(palette::BAR),
            selected: palette.wash(palette::SELECTED).patch(without_colour(Modifier::BOLD)),
            found: palette.wash(palette::FOUND).patch(without_colour(Modifier::REVERSED)),
        }
    }

    pub fn changed(&self, side: Side) -> Changed {
        let colours = match side {
            Side::Old => palette::REMOVED,
            Side::New => palette::ADDED,
        };
        let word = self.palette.wash(colours.word);
        Changed {
            sign: self.palette.ink(colours.sign).bold(),
            margin: self.palette.wash(colours.margin),
            line: self.palette.wash(colours.line),
            sheet: self.palette.wash(colours.sheet),
            word: match self.palette.depth {
                Depth::None => word.underlined().bold(),
                // Syntax colours cannot be read on so strong a background.
                Depth::Indexed => word.patch(self.palette.ink(palette::TEXT)).bold(),
                Depth::True => word,
            },
        }
    }

    pub fn priority(&self, priority: Priority) -> Style {
        match priority {
            Priority::P0 => self.danger.bold(),
            Priority::P1 => self.warning.bold(),
            Priority::P2 => self.accent,
            Priority::P3 => self.muted,
        }
    }

    pub fn syntax(&self, highlight: Highlight) -> Style {
        self.palette.ink(match highlight {
            Highlight::Keyword | Highlight::Tag => palette::VIOLET,
            Highlight::Function | Highlight::Heading => palette::BLUE,
            Highlight::Type | Highlight::Attribute => palette::AMBER,
            Highlight::String => palette::TEAL,
            Highlight::Number | Highlight::Constant => palette::ORANGE,
            Highlight::Comment => palette::GREY,
            Highlight::Property | Highlight::Operator => return self.text,
        })
    }
}
