//! The colours, each for a dark and a light background, exactly and among the 256.

use ratatui::style::{Color, Style};

pub type Rgb = [u8; 3];

pub const DARK: Rgb = [0x14, 0x16, 0x1b];
pub const LIGHT: Rgb = [0xff, 0xff, 0xff];

/// How many colours the terminal shows.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Depth {
    None,
    Indexed,
    True,
}

/// One value for a dark background, and one for a light one.
#[derive(Clone, Copy)]
struct Shades<T> {
    dark: T,
    light: T,
}

/// A colour of text.
#[derive(Clone, Copy)]
pub struct Ink {
    exact: Shades<Rgb>,
    indexed: Shades<u8>,
}

/// Each pair is for a dark background, and then for a light one.
const fn ink([dark, light]: [Rgb; 2], indexed: [u8; 2]) -> Ink {
    Ink { exact: Shades { dark, light }, indexed: Shades { dark: indexed[0], light: indexed[1] } }
}

pub const TEXT: Ink = ink([[0xdd, 0xe1, 0xe8], [0x1f, 0x23, 0x28]], [253, 235]);
pub const GREY: Ink = ink([[0x9a, 0xa3, 0xb2], [0x5c, 0x64, 0x70]], [249, 241]);
pub const FAINT: Ink = ink([[0x70, 0x79, 0x89], [0x80, 0x88, 0x93]], [244, 244]);
pub const BLUE: Ink = ink([[0x7c, 0xb4, 0xff], [0x17, 0x5c, 0xc8]], [117, 25]);
pub const GREEN: Ink = ink([[0x5f, 0xd0, 0x7c], [0x14, 0x85, 0x38]], [114, 28]);
pub const RED: Ink = ink([[0xff, 0x72, 0x72], [0xcc, 0x24, 0x30]], [210, 160]);
pub const AMBER: Ink = ink([[0xea, 0xc2, 0x6e], [0x8f, 0x62, 0x00]], [222, 94]);
pub const ORANGE: Ink = ink([[0xff, 0xa8, 0x70], [0xb0, 0x4a, 0x08]], [216, 130]);
pub const VIOLET: Ink = ink([[0xcf, 0xa3, 0xff], [0x7d, 0x3a, 0xc6]], [183, 91]);
pub const TEAL: Ink = ink([[0x84, 0xd8, 0xcb], [0x08, 0x6e, 0x72]], [122, 23]);

/// A colour behind text: the terminal's own background with some of an ink mixed in.
#[derive(Clone, Copy)]
pub struct Wash {
    /// The brighter form of the ink serves for both shades: the darker would turn white to grey.
    tint: Rgb,
    percent: Shades<u16>,
    indexed: Shades<u8>,
}

/// A light background takes half as much again of the ink, for the same effect.
const fn wash(ink: Ink, percent: u16, [dark, light]: [u8; 2]) -> Wash {
    Wash {
        tint: ink.exact.dark,
        percent: Shades { dark: percent, light: percent * 3 / 2 },
        indexed: Shades { dark, light },
    }
}

pub const PAPER: Wash = wash(TEXT, 0, [233, 231]);
pub const BAR: Wash = wash(GREY, 15, [235, 255]);
pub const SELECTED: Wash = wash(BLUE, 19, [237, 189]);
pub const FOUND: Wash = wash(AMBER, 42, [94, 222]);

/// The colours of one side of a diff.
pub struct SideColours {
    pub sign: Ink,
    pub margin: Wash,
    pub line: Wash,
    /// For code that is all new or all gone. The darkest red and green among the 256 tell lines
    /// apart well, but are too strong for a whole screen.
    pub sheet: Wash,
    pub word: Wash,
}

pub const REMOVED: SideColours = SideColours {
    sign: RED,
    margin: wash(RED, 17, [52, 224]),
    line: wash(RED, 11, [52, 224]),
    sheet: wash(RED, 11, [234, 224]),
    word: wash(RED, 30, [124, 217]),
};

pub const ADDED: SideColours = SideColours {
    sign: GREEN,
    margin: wash(GREEN, 17, [22, 194]),
    line: wash(GREEN, 11, [22, 194]),
    sheet: wash(GREEN, 11, [234, 194]),
    word: wash(GREEN, 30, [28, 157]),
};

/// Turns inks and washes into what one terminal can show.
#[derive(Debug, Clone, Copy)]
pub struct Palette {
    pub depth: Depth,
    pub background: Rgb,
}

impl Palette {
    pub fn ink(self, ink: Ink) -> Style {
        let [red, green, blue] = self.pick(ink.exact);
        match self.depth {
            Depth::None => Style::new(),
            Depth::Indexed => Style::new().fg(Color::Indexed(self.pick(ink.indexed))),
            Depth::True => Style::new().fg(Color::Rgb(red, green, blue)),
        }
    }

    pub fn wash(self, wash: Wash) -> Style {
        let percent = self.pick(wash.percent);
        let mix = |channel: usize| {
            let under = u16::from(self.background[channel]);
            let over = u16::from(wash.tint[channel]);
            ((under * (100 - percent) + over * percent) / 100) as u8
        };
        match self.depth {
            Depth::None => Style::new(),
            Depth::Indexed => Style::new().bg(Color::Indexed(self.pick(wash.indexed))),
            Depth::True => Style::new().bg(Color::Rgb(mix(0), mix(1), mix(2))),
        }
    }

    fn pick<T>(self, shades: Shades<T>) -> T {
        let [red, green, blue] = self.background.map(u32::from);
        let brightness = (red * 299 + green * 587 + blue * 114) / 1000;
        if brightness >= 128 { shades.light } else { shades.dark }
    }
}
