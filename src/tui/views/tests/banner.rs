//! What the Tests view says of the change as a whole.

use crate::app::test_map::TestMap;
use crate::app::test_reports::Reports;
use crate::domain::text::count;
use crate::tui::actions::Action;
use crate::tui::context::Context;
use crate::tui::paint::Styled;

/// A summary, and then whatever is wrong with the reports.
pub fn lines(map: Option<&TestMap>, reports: &Reports, cx: &Context) -> Vec<Styled> {
    let (theme, request) = (&cx.theme, cx.session.request());
    let has_failed = reports.failures().next().is_some();
    let mut parts = vec![
        Styled::new(map.map_or("looking for tests…".to_owned(), reach), theme.strong),
        Styled::new(reports.tally(), if has_failed { theme.danger } else { theme.good }),
    ];
    if request.results.is_empty() && request.coverage.is_empty() {
        parts.push(Styled::new("--results and --coverage add reports", theme.muted));
    }
    let mut lines = vec![Styled::join(parts, &Styled::new(" · ", theme.faint))];
    let problems = reports.faults.iter().chain(&reports.warnings);
    lines.extend(problems.map(|it| Styled::new(format!("! {it}"), theme.warning)));
    lines
}

fn reach(map: &TestMap) -> String {
    let code = map.units.iter().filter(|it| !it.unit.in_tests);
    let reached = code.clone().filter(|it| it.is_reached()).count();
    let reach = format!("tests reach {reached} of {}", count(code.count(), "unit"));
    match map.untraced {
        0 => reach,
        untraced => format!("{reach} ({untraced} more not looked at)"),
    }
}

/// For when there is nothing to list.
pub fn empty_notice(map: Option<&TestMap>, banner: &[Styled], cx: &Context) -> Vec<Styled> {
    let theme = &cx.theme;
    if map.is_none() {
        return vec![Styled::new("Looking for the tests that reach the change…", theme.muted)];
    }
    let advice =
        format!("{} runs the command under [tests] in .klaub.toml.", cx.key(Action::RunAllTests));
    let lines = [
        Styled::new("No function, type or test has changed.", theme.text),
        Styled::new(advice, theme.muted),
        Styled::default(),
    ];
    [&lines, banner].concat()
}
