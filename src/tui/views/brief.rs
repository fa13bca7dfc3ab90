//! The Brief view: the task that the agent was given, with its criteria to tick.

use crossterm::event::MouseEvent;
use ratatui::layout::Rect;
use ratatui::style::Style;

use super::View;
use crate::agent::brief::{Block, BlockKind, Brief, Emphasis};
use crate::tui::actions::Action;
use crate::tui::context::Context;
use crate::tui::direction::Direction;
use crate::tui::paint::{Canvas, Styled};
use crate::tui::reaction::{Outcome, Reaction};
use crate::tui::theme::Theme;
use crate::tui::widgets::{Hint, List};

/// Longer lines of prose are hard to read.
const WIDEST: usize = 100;
const BOX_WIDTH: usize = "[ ] ".len();

pub struct BriefView {
    brief: Brief,
    /// Laid out for this width and accent colour, which stands for the theme.
    laid_out_for: Option<(u16, Style)>,
    rows: Vec<Row>,
    list: List,
    area: Rect,
}

#[derive(Default)]
struct Row {
    /// None between blocks.
    block: Option<usize>,
    has_box: bool,
    indent: usize,
    text: Styled,
}

impl BriefView {
    pub fn new(text: &str) -> Self {
        let brief = Brief::parse(text);
        Self {
            brief,
            laid_out_for: None,
            rows: Vec::new(),
            list: List::default(),
            area: Rect::default(),
        }
    }

    fn lay_out(&self, width: usize, theme: &Theme) -> Vec<Row> {
        let mut rows = Vec::new();
        let mut previous = None;
        for (index, block) in self.brief.blocks.iter().enumerate() {
            let continues = previous == Some(block.kind) && block.kind != BlockKind::Paragraph;
            if previous.is_some() && !continues {
                rows.push(Row::default());
            }
            previous = Some(block.kind);
            let indent = (block.depth * BOX_WIDTH).min(width / 2);
            let lines = styled(block, width, theme).wrap(width.saturating_sub(indent));
            rows.extend(lines.into_iter().enumerate().map(|(line, text)| Row {
                block: Some(index),
                has_box: line == 0 && block.kind == BlockKind::Criterion,
                indent,
                text,
            }));
        }
        rows
    }

    fn criterion(&self, row: usize) -> Option<String> {
        self.brief.blocks.get(self.rows.get(row)?.block?)?.criterion()
    }

    fn step(&mut self, direction: Direction, wanted: fn(&Row) -> bool) {
        self.list.step_to(direction, |at| wanted(&self.rows[at]));
    }

    fn line(&self, at: usize, cx: &Context) -> Styled {
        let (row, theme) = (&self.rows[at], &cx.theme);
        let is_ticked = self.criterion(at).is_some_and(|it| cx.session.is_ticked(&it));
        let tick = match (row.has_box, is_ticked) {
            (false, _) => Styled::default(),
            (true, false) => Styled::new("[ ] ", theme.accent),
            (true, true) => Styled::new("[✓] ", theme.good),
        };
        let text = row.text.clone().on(if is_ticked { theme.muted } else { theme.text });
        Styled::blank(row.indent.saturating_sub(tick.width())).then(&tick).then(&text)
    }
}

impl View for BriefView {
    fn shown_by(&self) -> Action {
        Action::ShowBrief
    }

    fn count(&self, cx: &Context) -> usize {
        self.unmet(cx).len()
    }

    fn arrange(&mut self, area: Rect, cx: &mut Context) {
        let now = (area.width, cx.theme.accent);
        if self.laid_out_for.replace(now) != Some(now) {
            let block = self.rows.get(self.list.cursor()).and_then(|row| row.block);
            self.rows =
                self.lay_out(usize::from(area.width).saturating_sub(2).min(WIDEST), &cx.theme);
            self.list.set_length(self.rows.len());
            self.list.select(self.rows.iter().position(|row| row.block >= block).unwrap_or(0));
        }
        self.area = area;
        self.list.arrange(area, self.rows.len(), |_| 1);
    }

    fn draw(&self, canvas: &mut Canvas<'_>, cx: &Context) {
        if self.rows.is_empty() {
            let advice =
                "The brief is empty. Write the task in it, with a list of what must be true.";
            return canvas.notice(self.area, &[Styled::new(advice, cx.theme.muted)]);
        }
        self.list.draw(canvas, &cx.theme, |at, _| vec![self.line(at, cx)]);
    }

    fn act(&mut self, action: Action, cx: &mut Context) -> Outcome {
        match (action, self.criterion(self.list.cursor())) {
            (Action::Tick | Action::Open, Some(criterion)) => {
                let ticks = !cx.session.is_ticked(&criterion);
                cx.session.set_ticked(&criterion, ticks);
                if ticks {
                    self.step(Direction::Forward, |row| row.has_box);
                }
            }
            (Action::Next | Action::Advance, _) => self.step(Direction::Forward, |row| row.has_box),
            (Action::Previous, _) => self.step(Direction::Backward, |row| row.has_box),
            (Action::Down, _) => self.step(Direction::Forward, |row| row.block.is_some()),
            (Action::Up, _) => self.step(Direction::Backward, |row| row.block.is_some()),
            _ => return Ok(Reaction::handled_if(self.list.act(action))),
        }
        Ok(Reaction::Handled)
    }

    fn mouse(&mut self, mouse: MouseEvent, _cx: &mut Context) -> Outcome {
        Ok(Reaction::handled_if(self.list.mouse(mouse)))
    }

    fn hints(&self, cx: &Context) -> Vec<Hint> {
        let tick = self.criterion(self.list.cursor()).map(|criterion| {
            Hint::action(
                Action::Tick,
                if cx.session.is_ticked(&criterion) { "untick" } else { "tick" },
            )
        });
        let send = cx.session.review().open_comments() == 0 && self.count(cx) > 0;
        let send = send.then(|| Hint::action(Action::Send, "send the unticked"));
        tick.into_iter().chain([Hint::action(Action::Next, "next criterion")]).chain(send).collect()
    }

    fn describe(&self, _cx: &Context) -> Option<String> {
        let number =
            self.rows.iter().take(self.list.cursor() + 1).filter(|row| row.has_box).count();
        let item = self.criterion(self.list.cursor()).map(|_| format!("list item {number} of "));
        Some(format!("{}the task you were given", item.unwrap_or_default()))
    }

    fn unmet(&self, cx: &Context) -> Vec<String> {
        self.brief.criteria().filter(|criterion| !cx.session.is_ticked(criterion)).collect()
    }
}

fn styled(block: &Block, width: usize, theme: &Theme) -> Styled {
    let mut line = Styled::default();
    block.spans.iter().for_each(|(text, emphasis)| line.push_safe(text, style(*emphasis, theme)));
    match block.kind {
        BlockKind::Heading => line.on(theme.key),
        BlockKind::Code => Styled::new("│ ", theme.faint).then(&line),
        BlockKind::Rule => Styled::new("─".repeat(width), theme.faint),
        BlockKind::Paragraph | BlockKind::Criterion | BlockKind::TableRow => line,
    }
}

fn style(emphasis: Emphasis, theme: &Theme) -> Style {
    let styles = [
        (emphasis.strong, theme.strong),
        (emphasis.italic, Style::new().italic()),
        (emphasis.struck, Style::new().crossed_out()),
        (emphasis.code, theme.warning),
        (emphasis.link, Style::new().underlined()),
    ];
    styles
        .into_iter()
        .filter(|(applies, _)| *applies)
        .fold(theme.text, |all, (_, style)| all.patch(style))
}
