//! Names what callers could rely on in a signature and no longer can.

use rustc_hash::FxHashSet;

use crate::analysis::contract::is_route;
use crate::syntax::outline::{Parameter, ParameterKind, Signature};

/// A call that was right may now fail, or mean something else.
pub fn breach_of_calls(old: &Signature, new: &Signature) -> Option<&'static str> {
    let is_async = |it: &Signature| it.modifiers.iter().any(|it| it == "async" || it == "suspend");
    let fits = |was: &Parameter, is: &Parameter| {
        (was.name == is.name || was.type_name.is_some() && was.type_name == is.type_name)
            && (!was.optional || was.default == is.default)
    };
    if old.attributes.iter().any(|it| is_route(it) && !new.attributes.contains(it)) {
        Some("route changed")
    } else if !keeps_parameters(old, new, fits) {
        Some("parameters changed")
    } else if is_async(old) != is_async(new) {
        Some("async changed")
    } else {
        (old.public && !new.public).then_some("no longer public")
    }
}

/// A type that was declared is another now. Declaring one where there was none breaks nothing.
pub fn breach_of_types(old: &Signature, new: &Signature) -> Option<&'static str> {
    let lost = |old: &[String], new: &[String]| {
        let kept: FxHashSet<_> = new.iter().collect();
        old.iter().any(|it| !kept.contains(it) && it != "object")
    };
    let differ = |old: &Option<Box<str>>, new: &Option<Box<str>>| old.is_some() && old != new;
    if !keeps_parameters(old, new, |was, is| !differ(&was.type_name, &is.type_name)) {
        Some("parameter types changed")
    } else if differ(&old.returns, &new.returns) {
        Some(if new.parameters.is_some() { "return type changed" } else { "type changed" })
    } else if lost(&old.members, &new.members) {
        Some("members changed")
    } else {
        lost(&old.bases, &new.bases).then_some("base types changed")
    }
}

/// Whether each old parameter has one that `fits` in its place, and any others may be left out.
fn keeps_parameters(
    old: &Signature,
    new: &Signature,
    fits: impl Fn(&Parameter, &Parameter) -> bool,
) -> bool {
    let (Some(old), Some(new)) = (&old.parameters, &new.parameters) else { return true };
    let mut new = new.iter();
    let all_kept = old.iter().all(|was| {
        let is_positional = was.kind == ParameterKind::Plain;
        let in_its_place = new.find(|it| is_positional || it.name == was.name || !it.optional);
        in_its_place.is_some_and(|is| fits(was, is))
    });
    all_kept && new.all(|extra| extra.optional)
}
