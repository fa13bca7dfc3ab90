//! How a route reads: its banner, the line of each row, and the card of the selected one.

use super::rows::{Route, Row};
use crate::agent::tour::Link;
use crate::domain::text::count;
use crate::domain::unit::UnitKind;
use crate::tui::code::naming;
use crate::tui::context::Context;
use crate::tui::paint::Styled;
use crate::tui::theme::Theme;
use crate::tui::views::annotated::Paragraph;

/// The priority or the tick, and a space.
const BADGE_WIDTH: usize = 3;

impl Route {
    pub fn banner(&self, cx: &Context) -> Styled {
        let theme = &cx.theme;
        let Some(title) = &self.title else {
            return Styled::new("Klaub's own paths", theme.strong)
                .with(" from the call graph", theme.muted);
        };
        let title = Styled::new(&**title, theme.strong).cut(usize::from(cx.screen.width) / 2);
        let legend = Styled::new("   → ", theme.good)
            .with("confirmed  ", theme.muted)
            .with("? ", theme.warning);
        Styled::new("agent: ", theme.agent)
            .then(&title)
            .then(&legend)
            .with("unconfirmed", theme.muted)
    }

    pub fn line(&self, row: Row, is_folded: bool, width: usize, cx: &Context) -> Styled {
        let badge = self.item(row, cx).map(|item| naming::badge(item, cx)).unwrap_or_default();
        let indent = (self.depth(row).saturating_sub(1) * 2).min(width / 3);
        let aside = if is_folded {
            "▸ folded"
        } else if self.is_repeat(row) {
            "↺ again"
        } else {
            ""
        };
        let line = badge.pad(BADGE_WIDTH + indent).then(&self.words(row, &cx.theme));
        line.spread(&Styled::new(aside, cx.theme.accent), width)
    }

    fn words(&self, row: Row, theme: &Theme) -> Styled {
        if let Some((visit, stop)) = self.visit(row) {
            let link = match visit.link {
                Link::Start => Styled::default(),
                Link::Confirmed => Styled::new("→ ", theme.good),
                Link::Unconfirmed => Styled::new("? ", theme.warning),
            };
            let is_to_read = !visit.again && stop.unit.is_some();
            return link.with(&*stop.title, if is_to_read { theme.text } else { theme.muted });
        }
        let Some(unit) = self.unit(row) else {
            let what = if self.title.is_some() { "Left out" } else { "On no path" };
            let amount = count(self.omitted.len(), "unit");
            return Styled::new(format!("{what}: {amount}"), theme.warning);
        };
        let name = naming::name(unit, theme);
        let file = naming::path(&unit.path, theme).file_name().on(theme.faint);
        if unit.kind == UnitKind::File { name } else { name.then(&file.indented(2)) }
    }

    pub fn card(&self, row: Row, cx: &Context) -> Vec<Paragraph> {
        let theme = &cx.theme;
        let klaub = |words: String, tone| {
            Paragraph::labelled("Klaub", theme.accent, &Styled::new(words, tone))
        };
        let Some((visit, stop)) = self.visit(row) else {
            let words = match self.title {
                Some(_) => "Changed, but in no step of the agent's flow.",
                None => "Changed, but on no chain of sure calls.",
            };
            return vec![klaub(words.to_owned(), theme.muted)];
        };
        if self.title.is_none() {
            return Vec::new();
        }
        let said = |label, text: &str, style| {
            Paragraph::labelled(label, theme.agent, &Styled::new(text, style))
        };
        let detail = stop.detail.as_ref().map(|detail| said("", detail, theme.text));
        let link = self.caller(row).map(|caller| match visit.link {
            Link::Unconfirmed => {
                klaub(format!("found no call from {caller} to this."), theme.warning)
            }
            _ => klaub(format!("confirms that {caller} calls this."), theme.good),
        });
        [said("agent", &stop.title, theme.strong)].into_iter().chain(detail).chain(link).collect()
    }

    /// The code of the step that a row hangs under.
    fn caller(&self, row: Row) -> Option<String> {
        let Row::Visit(at) = row else { return None };
        let above = self.tour.visits.get(..at)?.iter().rfind(|it| it.depth < self.depth(row))?;
        let place = &self.tour.stops[above.stop].target.place;
        Some(if place.symbol.is_empty() { place.path.to_string() } else { place.symbol.clone() })
    }
}
