//! Says in full why a unit stands where it does in the queue.

use crate::domain::finding::FindingState;
use crate::domain::unit::Priority;
use crate::review::standing::{Item, State};
use crate::tui::code::naming;
use crate::tui::code::notes::finding_line;
use crate::tui::context::Context;
use crate::tui::layers::Dialog;
use crate::tui::paint::Styled;

pub fn dialog(item: &Item, cx: &Context) -> Dialog {
    let (theme, unit) = (&cx.theme, &item.unit);
    let advice = match unit.priority {
        Priority::P0 => "read this first",
        Priority::P1 => "read this closely",
        Priority::P2 => "an ordinary change",
        Priority::P3 => "a glance may do",
    };
    let mut lines =
        vec![Styled::new(format!("{}: {advice}", unit.priority), theme.priority(unit.priority))];
    let standing = [
        (item.state == State::Changed).then_some("It has changed since you marked it."),
        item.unrequested
            .then_some("It changed after your last feedback, and no comment was about it."),
    ];
    lines.push(Styled::default());
    for reason in
        standing.into_iter().flatten().chain(unit.reasons.iter().map(|reason| &*reason.full))
    {
        lines.push(Styled::new("• ", theme.accent).with(reason, theme.text));
    }
    // The reasons have told of the others.
    for finding in unit.findings.iter().filter(|it| it.state != FindingState::Introduced) {
        let place = Styled::new(format!("  line {}", finding.line), theme.muted);
        let (line, meaning) = (finding_line(finding, theme), finding.rule.summary());
        let is_said = line.as_str().contains(meaning);
        lines.extend([Styled::default(), line.then(&place)]);
        lines.extend((!is_said).then(|| Styled::new(format!("  {meaning}."), theme.muted)));
    }
    Dialog::new(format!("Why {} is here", naming::name(unit, theme).as_str()), lines)
}
