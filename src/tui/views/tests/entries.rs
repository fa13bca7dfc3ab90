//! The entries of the Tests view: failures, then each changed unit with the tests that reach it.

use std::collections::BTreeSet;
use std::sync::Arc;

use itertools::Itertools;
use ratatui::style::Style;

use crate::app::session::Spot;
use crate::app::test_map::TestMap;
use crate::app::test_reports::Reports;
use crate::domain::diff::Excerpt;
use crate::domain::source::LineRange;
use crate::domain::text::{count, sanitize_code};
use crate::domain::unit::{Side, Unit};
use crate::testing::links::{How, LinkedTest, Verdicts};
use crate::testing::report::{Case, Verdict};
use crate::tui::code::{Location, Subject, naming};
use crate::tui::context::Context;
use crate::tui::diff::Line;
use crate::tui::paint::Styled;
use crate::tui::theme::Theme;
use crate::tui::views::annotated::Paragraph;

const DETAIL_LINES_QUOTED: usize = 40;
/// Of the tests that only possibly call a unit, the rest are counted.
const GUESSES_LISTED: usize = 3;

pub enum Entry {
    Run,
    Failure(Case),
    Unit {
        unit: Arc<Unit>,
        summary: String,
        is_reached: bool,
        covered: usize,
        uncovered: BTreeSet<u32>,
    },
    Test(LinkedTest, Option<Case>),
}

/// Within each part, in reading order.
pub fn list(map: Option<&TestMap>, reports: &Reports) -> Vec<Entry> {
    let verdicts = Verdicts::new(&reports.cases);
    let mut entries = reports.failures().cloned().map(Entry::Failure).collect_vec();
    let units = map.iter().flat_map(|map| &map.units);
    for tested in units.sorted_by_key(|it| (it.unit.in_tests, it.is_reached())) {
        let (unit, is_reached) = (tested.unit.clone(), tested.is_reached());
        if !unit.in_tests {
            entries.push(Entry::Unit {
                covered: reports.measured(&unit, true).len(),
                uncovered: reports.measured(&unit, false),
                summary: tested.summary(),
                unit,
                is_reached,
            });
        }
        let case = |test: &LinkedTest| verdicts.of(&test.place.path, &test.place.symbol).cloned();
        let tests = tested.tests.iter().take(tested.sure_tests() + GUESSES_LISTED);
        entries.extend(tests.map(|test| Entry::Test(test.clone(), case(test))));
    }
    entries
}

impl Entry {
    /// Whether it stands at the margin, and not under a unit.
    pub fn is_heading(&self) -> bool {
        !matches!(self, Self::Test(test, _) if test.how != How::Changed)
    }

    pub fn failure(&self) -> Option<&Case> {
        match self {
            Self::Failure(case) | Self::Test(_, Some(case)) => {
                Some(case).filter(|it| it.verdict == Verdict::Failed)
            }
            _ => None,
        }
    }

    pub fn line(&self, width: usize, theme: &Theme) -> Styled {
        let (name, aside) = match self {
            Self::Run => return Styled::default(),
            Self::Failure(case) => {
                (badge(Some(case), theme).with(&case.name, theme.text), Styled::default())
            }
            Self::Unit { unit, is_reached, uncovered, .. } => {
                let aside = match (is_reached, uncovered.len()) {
                    (false, _) => "no test".to_owned(),
                    (true, 0) => String::new(),
                    (true, lines) => format!("░ {}", count(lines, "line")),
                };
                (naming::name(unit, theme).on(theme.strong), Styled::new(aside, theme.warning))
            }
            Self::Test(test, case) => {
                let how = match test.how {
                    How::Changed => "changed",
                    How::Calls => "",
                    How::Through(_) => "indirect",
                    How::Possibly => "possible",
                };
                let lead = Styled::blank(if self.is_heading() { 0 } else { 2 })
                    .then(&badge(case.as_ref(), theme));
                let name = Styled::new(&*sanitize_code(test.name().as_bytes()), theme.text);
                let name = name.cut_start(width.saturating_sub(lead.width() + how.len() + 1));
                (lead.then(&name), Styled::new(how, theme.muted))
            }
        };
        name.spread(&aside, width)
    }

    pub fn card(&self, theme: &Theme) -> Vec<Paragraph> {
        let remark = |label, words: &str, tone| {
            Paragraph::labelled(label, theme.accent, &Styled::new(words, tone))
        };
        match self {
            Self::Run => Vec::new(),
            Self::Failure(case) => result(case, theme),
            Self::Unit { summary, is_reached, covered, uncovered, .. } => {
                let tests =
                    remark("tests", summary, if *is_reached { theme.text } else { theme.warning });
                let lines = count(covered + uncovered.len(), "added line");
                let coverage = match (covered, uncovered.len()) {
                    (0, 0) => None,
                    (_, 0) => Some(remark("ran", &format!("{covered} of {lines}"), theme.good)),
                    _ => Some(remark(
                        "ran",
                        &format!("{covered} of {lines}; ░ marks the rest"),
                        theme.warning,
                    )),
                };
                [tests].into_iter().chain(coverage).collect()
            }
            Self::Test(test, case) => {
                let link = remark("link", &test.how.to_string(), theme.text);
                [link].into_iter().chain(case.iter().flat_map(|case| result(case, theme))).collect()
            }
        }
    }

    pub fn location(&self, cx: &Context) -> Option<Location> {
        let at = |path, line| Location::of_line(path, Line::in_new(line), cx);
        match self {
            Self::Run => None,
            Self::Failure(case) => Some(at(case.path.as_ref()?, case.line.unwrap_or(1))),
            Self::Test(test, _) => Some(at(&test.place.path, test.place.line)),
            Self::Unit { unit, uncovered, .. } => {
                let line = uncovered.first().copied().map(Line::in_new);
                Some(Location { subject: Subject::Unit(unit.id), line })
            }
        }
    }
}

/// The comment that a failure becomes, on the line where it failed if that is known.
pub fn complaint(case: &Case, cx: &Context) -> (Spot, String) {
    let on_line = || {
        let (path, line) = case.path.clone().zip(case.line)?;
        let shown = Excerpt::whole(path.clone(), cx.session.examined()?.source(&path)?);
        shown.contains(line).then(|| Spot::Lines {
            side: Side::New,
            shown,
            lines: LineRange::single(line),
        })
    };
    let spot = on_line().or(case.path.clone().map(Spot::File)).unwrap_or(Spot::Review);
    let printed = printed(case).take(DETAIL_LINES_QUOTED).join("\n");
    (spot, format!("The test `{}` fails. Its report says:\n\n{printed}", case.name))
}

fn printed(case: &Case) -> impl Iterator<Item = &str> {
    let detail = case.detail.trim();
    let message = case.message.lines().take(if detail.is_empty() { usize::MAX } else { 1 });
    let message = message.filter(|line| !detail.starts_with(line));
    message.chain(detail.lines()).filter(|line| !line.trim().is_empty())
}

fn result(case: &Case, theme: &Theme) -> Vec<Paragraph> {
    let verdict = Paragraph::labelled(
        case.verdict.word(),
        tone(case.verdict, theme),
        &Styled::new(&case.name, theme.strong),
    );
    let lines = printed(case)
        .map(|line| Paragraph::new(Styled::new(line.replace('\t', "    "), theme.muted)));
    [verdict].into_iter().chain(lines).collect()
}

fn badge(case: Option<&Case>, theme: &Theme) -> Styled {
    let Some(Case { verdict, .. }) = case else { return Styled::new("· ", theme.muted) };
    let sign = match verdict {
        Verdict::Skipped => "- ",
        Verdict::Passed => "✓ ",
        Verdict::Failed => "✗ ",
    };
    Styled::new(sign, tone(*verdict, theme))
}

fn tone(verdict: Verdict, theme: &Theme) -> Style {
    match verdict {
        Verdict::Skipped => theme.warning,
        Verdict::Passed => theme.good,
        Verdict::Failed => theme.danger,
    }
}
