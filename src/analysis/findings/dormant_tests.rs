//! `test-skipped`, for a test that is still there but that no runner will find.

use crate::analysis::renaming::Renaming;
use crate::analysis::sheet::Part;
use crate::analysis::units::Origin;
use crate::analysis::words::words;
use crate::domain::finding::{Finding, FindingState, Rule};
use crate::domain::unit::{Side, Unit, UnitKind};

pub fn find(unit: &Unit, origin: &Origin<'_>) -> Option<Finding> {
    let message = match (origin.renaming(unit), origin.parts.both()) {
        (Some(renaming @ Renaming::HidesTests), _) => renaming.words(),
        (_, Some((old, new))) if has_fallen_asleep(old, new) => "no longer a test",
        _ => return None,
    };
    let (rule, state) = (Rule::TestSkipped, FindingState::Introduced);
    Some(Finding { rule, state, side: Side::New, line: unit.line(), message: message.to_owned() })
}

/// It lost the name or the attribute that made it a test or a suite, and is not a helper now.
fn has_fallen_asleep(old: Part<'_>, new: Part<'_>) -> bool {
    let holds_tests =
        |it: Part<'_>| it.descendants().chain([it]).any(|it| it.symbol.kind == UnitKind::Test);
    let is_named_elsewhere = || {
        let name = new.symbol.own_name.as_bytes();
        words(new.sheet.source.bytes()).filter(|word| *word == name).nth(1).is_some()
    };
    let is_emptied = new.descendants().count() < old.descendants().count();
    holds_tests(old) && !holds_tests(new) && !is_emptied && !is_named_elsewhere()
}
