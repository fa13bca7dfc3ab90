//! A list, a few words on its selected entry, and that entry's code: the layout that Decisions,
//! Flow and Tests share.

mod derived;
pub mod document;

use crossterm::event::MouseEvent;
use ratatui::layout::Rect;
use ratatui::style::Style;

pub use self::derived::Derived;
use crate::agent::document::Target;
use crate::domain::unit::Unit;
use crate::tui::actions::Action;
use crate::tui::code::{CodePane, Location, Subject};
use crate::tui::context::Context;
use crate::tui::diff::Line;
use crate::tui::layers::Dialog;
use crate::tui::paint::{Canvas, Styled, split_top};
use crate::tui::reaction::{Effect, Reaction};
use crate::tui::widgets::{List, Needs, Panes};

const LABEL_WIDTH: usize = 8;

#[derive(Default)]
pub struct Annotated {
    pub list: List,
    pub code: CodePane,
    /// All of the view.
    pub area: Rect,
    pub panes: Panes,
    banner: Vec<Styled>,
    card: Vec<Paragraph>,
    /// As much of the card as fits.
    excerpt: Vec<Styled>,
    is_cut: bool,
    location: Option<Location>,
}

/// A part of the card, which is about the selected entry.
#[derive(Clone)]
pub struct Paragraph {
    line: Styled,
    hang: usize,
}

impl Paragraph {
    pub fn new(line: Styled) -> Self {
        Self { line, hang: 0 }
    }

    pub fn labelled(label: &str, tone: Style, text: &Styled) -> Self {
        Self { line: Styled::new(label, tone).pad(LABEL_WIDTH).then(text), hang: LABEL_WIDTH }
    }
}

impl Annotated {
    /// Puts `banner` across the top, and the list below it. An entry has `height` rows if there
    /// is room for them.
    pub fn arrange_list(
        &mut self,
        area: Rect,
        banner: &[Styled],
        entries: usize,
        height: usize,
        cx: &Context,
    ) {
        let room = usize::from(area.width).saturating_sub(2);
        let banner = banner.iter().flat_map(|line| line.wrap(room)).take((area.height / 4).into());
        self.banner = banner.map(|line| line.indented(1)).collect();
        self.area = area;
        let (_, body) = split_top(area, self.banner.len() as u16);
        self.panes = Panes::new(
            body,
            Needs { entries, no_list: cx.choices.list_is_hidden, ..Needs::default() },
        );
        self.list.arrange(self.panes.list, entries, |_| height.min(self.panes.entry_height()));
    }

    /// The card takes the rows that it needs, but leaves two fifths to any code.
    pub fn arrange_detail(
        &mut self,
        card: Vec<Paragraph>,
        location: Option<Location>,
        cx: &mut Context,
    ) {
        let height = usize::from(self.panes.detail.height);
        self.card = card;
        self.fit_card(if location.is_some() { height * 3 / 5 } else { height }, cx);
        self.code.show(location.as_ref().map(|it| it.subject.clone()), cx);
        if self.location != location {
            if let Some(line) = location.as_ref().and_then(|it| it.line) {
                self.code.go_to(line, cx);
            }
            self.location = location;
        }
        self.code.arrange(self.below_card(), cx);
    }

    fn fit_card(&mut self, rows: usize, cx: &Context) {
        let width = usize::from(self.panes.detail.width);
        let has_rule = self.panes.is_list_above() && !self.card.is_empty();
        let rule = has_rule.then(|| Styled::new("─".repeat(width), cx.theme.faint));
        let wrapped =
            self.card.iter().flat_map(|it| it.line.wrap_hanging(width.saturating_sub(2), it.hang));
        let lines = rule.into_iter().chain(wrapped.map(|line| line.indented(1)));
        self.excerpt = lines.take(rows + 1).collect();
        self.is_cut = self.excerpt.len() > rows;
        if self.is_cut {
            let more = format!(" ↓ {} shows the rest", cx.key(Action::Open));
            self.excerpt.truncate(rows.saturating_sub(1));
            self.excerpt.push(Styled::new(more, cx.theme.accent));
        }
    }

    pub fn below_card(&self) -> Rect {
        let (_, below) = split_top(self.panes.detail, self.excerpt.len() as u16);
        below
    }

    /// `entry` gives the lines of an entry, from its index and the width that they may take.
    pub fn draw(
        &self,
        canvas: &mut Canvas<'_>,
        cx: &Context,
        entry: impl Fn(usize, usize) -> Vec<Styled>,
    ) {
        canvas.lines(self.area, &self.banner);
        self.list.draw(canvas, &cx.theme, entry);
        self.panes.draw(canvas, &cx.theme);
        canvas.lines(self.panes.detail, &self.excerpt);
        self.code.draw(canvas, cx);
    }

    /// All of a card that did not fit.
    pub fn whole_card(&self, title: &str) -> Option<Reaction> {
        let lines = || self.card.iter().map(|remark| remark.line.clone()).collect();
        self.is_cut.then(|| Reaction::open(Dialog::new(title, lines())))
    }

    /// The rest of the card if there is more, and else the code in the Changes view.
    pub fn open(&self, title: &str) -> Reaction {
        let code = || self.code.location().map(|location| Effect::GoTo(location).into());
        self.whole_card(title).or_else(code).unwrap_or(Reaction::Pass)
    }

    pub fn mouse(&mut self, mouse: MouseEvent) -> Reaction {
        Reaction::handled_if(self.list.mouse(mouse) || self.code.mouse(mouse))
    }
}

/// The diff of the unit at a target, or else the target's file.
pub fn location(target: &Target, unit: Option<&Unit>) -> Location {
    let (path, line) = (target.place.path.clone(), target.place.line);
    match unit {
        Some(unit) => Location {
            subject: Subject::Unit(unit.id),
            line: (target.names_line && line != unit.line()).then_some(Line::in_new(line)),
        },
        None => Subject::Place(path, line).into(),
    }
}
