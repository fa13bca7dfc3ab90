//! The findings that need the graph.

mod boundaries;
mod inner_functions;
mod mistakes;
mod stale_calls;
mod vanished;
mod withdrawn;

use itertools::Itertools;

pub use self::boundaries::report_forbidden_imports;
pub use self::inner_functions::report_lost_inner_functions;
pub use self::mistakes::Mistakes;
pub use self::stale_calls::report_stale_calls;
pub use self::vanished::Vanished;
pub use self::withdrawn::report_lost_export;
use super::site::Site;
use crate::domain::finding::{Finding, FindingState, Rule};
use crate::domain::impact::{CallSite, Confidence};
use crate::domain::unit::{Side, Unit};

/// Raises a rule on the unit that broke some sites, if there are any, and lists them as its first
/// callers. `message` is told how many lines they are on.
fn blame(unit: &mut Unit, rule: Rule, mut sites: Vec<Site<'_>>, message: impl Fn(usize) -> String) {
    sites.sort_by_key(|site| site.position());
    sites.dedup_by_key(|site| site.position());
    if sites.is_empty() {
        return;
    }
    unit.findings.push(Finding {
        rule,
        state: FindingState::Introduced,
        side: if unit.new.is_some() { Side::New } else { Side::Old },
        line: unit.line(),
        message: message(sites.len()),
    });
    let broken = sites.iter().map(|it| CallSite { broken: true, ..it.as_caller(Confidence::Sure) });
    let callers = broken.chain(unit.callers.drain(..));
    unit.callers = callers.unique_by(|it| (it.place.path.clone(), it.place.line)).collect();
}
