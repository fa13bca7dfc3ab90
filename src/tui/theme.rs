//! The styles of the screen, for a dark or light background and for as many colours as there are.

use ratatui::style::{Color, Modifier, Style};

use crate::config;
use crate::domain::unit::{Priority, Side};
use crate::syntax::Highlight;

pub type Rgb = [u8; 3];

const DARK: Rgb = [0x14, 0x16, 0x1b];
const LIGHT: Rgb = [0xff, 0xff, 0xff];

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Depth {
    None,
    Indexed,
    True,
}

#[derive(Debug, Clone)]
pub struct Theme {
    inks: Inks,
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
        let light = match choice {
            config::Theme::Auto => {
                matches!(variable("COLORFGBG").rsplit(';').next(), Some("7" | "15"))
            }
            chosen => chosen == config::Theme::Light,
        };
        let inks = Inks { depth, background: if light { LIGHT } else { DARK } };
        let is_blind = choice == config::Theme::Auto
            && variable("COLORFGBG").is_empty()
            && ["tmux", "screen"].iter().any(|name| variable("TERM").starts_with(name));
        let paper = is_blind.then(|| inks.ink(TEXT).patch(inks.wash(TEXT, 0, [233, 231])));
        Self { paper, ..Self::of(inks) }
    }

    #[must_use]
    pub fn on(&self, background: Rgb) -> Self {
        Self::of(Inks { background, ..self.inks })
    }

    fn of(inks: Inks) -> Self {
        let plain = |modifier| match inks.depth {
            Depth::None => Style::new().add_modifier(modifier),
            _ => Style::new(),
        };
        Self {
            inks,
            paper: None,
            text: Style::new(),
            strong: Style::new().bold(),
            muted: inks.ink(GREY),
            faint: inks.ink(FAINT).patch(plain(Modifier::DIM)),
            accent: inks.ink(BLUE),
            key: inks.ink(BLUE).bold(),
            good: inks.ink(GREEN),
            warning: inks.ink(AMBER),
            danger: inks.ink(RED).patch(plain(Modifier::BOLD)),
            agent: inks.ink(VIOLET),
            bar: inks.wash(GREY, 15, [235, 255]),
            selected: inks.wash(BLUE, 19, [237, 189]).patch(plain(Modifier::BOLD)),
            found: inks.wash(AMBER, 42, [94, 222]).patch(plain(Modifier::REVERSED)),
        }
    }

    /// The 256 colours have no dark red or green that is faint enough to read whole lines on.
    pub fn changed(&self, side: Side) -> Changed {
        let (hue, margin, line, word) = match side {
            Side::Old => (RED, [52, 224], [234, 224], [52, 217]),
            Side::New => (GREEN, [22, 194], [235, 194], [22, 157]),
        };
        Changed {
            sign: self.inks.ink(hue).bold(),
            margin: self.inks.wash(hue, 17, margin),
            line: self.inks.wash(hue, 11, line),
            word: match self.inks.depth {
                Depth::None => Style::new().underlined().bold(),
                _ => self.inks.wash(hue, 30, word),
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
        self.inks.ink(match highlight {
            Highlight::Keyword | Highlight::Tag => VIOLET,
            Highlight::Function | Highlight::Heading => BLUE,
            Highlight::Type | Highlight::Attribute => AMBER,
            Highlight::String => TEAL,
            Highlight::Number | Highlight::Constant => ORANGE,
            Highlight::Comment => GREY,
            Highlight::Property | Highlight::Operator => return self.text,
        })
    }
}

/// A colour as it is on a dark background and on a light one, exactly and among the 256.
#[derive(Clone, Copy)]
struct Hue([Rgb; 2], [u8; 2]);

const TEXT: Hue = Hue([[0xdd, 0xe1, 0xe8], [0x1f, 0x23, 0x28]], [253, 235]);
const GREY: Hue = Hue([[0x9a, 0xa3, 0xb2], [0x5c, 0x64, 0x70]], [249, 241]);
const FAINT: Hue = Hue([[0x70, 0x79, 0x89], [0x80, 0x88, 0x93]], [244, 244]);
const BLUE: Hue = Hue([[0x7c, 0xb4, 0xff], [0x17, 0x5c, 0xc8]], [117, 25]);
const GREEN: Hue = Hue([[0x5f, 0xd0, 0x7c], [0x14, 0x85, 0x38]], [114, 28]);
const RED: Hue = Hue([[0xff, 0x72, 0x72], [0xcc, 0x24, 0x30]], [210, 160]);
const AMBER: Hue = Hue([[0xea, 0xc2, 0x6e], [0x8f, 0x62, 0x00]], [222, 94]);
const ORANGE: Hue = Hue([[0xff, 0xa8, 0x70], [0xb0, 0x4a, 0x08]], [216, 130]);
const VIOLET: Hue = Hue([[0xcf, 0xa3, 0xff], [0x7d, 0x3a, 0xc6]], [183, 91]);
const TEAL: Hue = Hue([[0x84, 0xd8, 0xcb], [0x08, 0x6e, 0x72]], [122, 23]);

#[derive(Debug, Clone, Copy)]
struct Inks {
    depth: Depth,
    background: Rgb,
}

impl Inks {
    /// 0 on a dark background and 1 on a light one.
    fn shade(self) -> usize {
        let [red, green, blue] = self.background.map(u32::from);
        usize::from(red * 299 + green * 587 + blue * 114 > 128_000)
    }

    fn ink(self, Hue(exact, indexed): Hue) -> Style {
        let [red, green, blue] = exact[self.shade()];
        match self.depth {
            Depth::None => Style::new(),
            Depth::Indexed => Style::new().fg(Color::Indexed(indexed[self.shade()])),
            Depth::True => Style::new().fg(Color::Rgb(red, green, blue)),
        }
    }

    /// The terminal's own background, tinted with `percent` of a hue. The brighter form of the hue
    /// serves for both shades, since the darker one would turn white to grey.
    fn wash(self, Hue([tint, _], _): Hue, percent: u16, indexed: [u8; 2]) -> Style {
        let percent = percent + percent * self.shade() as u16 / 2;
        let mix = |channel: usize| {
            let (under, over) = (u16::from(self.background[channel]), u16::from(tint[channel]));
            ((under * (100 - percent) + over * percent) / 100) as u8
        };
        match self.depth {
            Depth::None => Style::new(),
            Depth::Indexed => Style::new().bg(Color::Indexed(indexed[self.shade()])),
            Depth::True => Style::new().bg(Color::Rgb(mix(0), mix(1), mix(2))),
        }
    }
}
