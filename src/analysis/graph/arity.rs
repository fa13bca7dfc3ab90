//! Whether the arguments of a call fit the parameters of a function.

use super::definition::Definition;
use super::site::Site;
use crate::syntax::outline::{Parameter, ParameterKind};

/// In rising order of precedence between the overloads of a function.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Fit {
    No,
    /// The site is no call, or it spreads its arguments, or a decorator is in the way.
    Unknown,
    Yes,
}

pub fn fit(function: Definition<'_>, site: Site<'_>) -> Fit {
    let (Some(arguments), Some(parameters)) = (site.arguments(), passed_parameters(function, site))
    else {
        return Fit::Unknown;
    };
    let keywords: Vec<_> = site.file.references().keywords(arguments).collect();
    let is_a_parameter = |keyword: &&str| parameters.iter().any(|it| keyword_of(it) == *keyword);
    if !has(parameters, ParameterKind::KeywordRest) && !keywords.iter().all(is_a_parameter) {
        return Fit::No;
    }
    match arguments.positional {
        None => Fit::Unknown,
        Some(count) if are_filled(parameters, count.into(), &keywords) => Fit::Yes,
        Some(_) => Fit::No,
    }
}

/// How a call fits the function, or the best of its overloads.
pub fn best_fit(function: Definition<'_>, site: Site<'_>) -> Fit {
    function.namesakes().map(|it| fit(it, site)).max().unwrap_or(Fit::Unknown)
}

/// Whether a call was right for `old` and is wrong for `new`.
pub fn stopped_fitting(old: Definition<'_>, new: Definition<'_>, site: Site<'_>) -> bool {
    let no_longer_fits = fit(old, site) == Fit::Yes && best_fit(new, site) == Fit::No;
    no_longer_fits && (!new.file.dialect.lax_arity || shifts_an_argument(old, new, site))
}

/// Whether each argument has a parameter to itself, and each parameter that needs one an argument.
fn are_filled(parameters: &[Parameter], count: usize, keywords: &[&str]) -> bool {
    let is_positional =
        |it: &&Parameter| matches!(it.kind, ParameterKind::Plain | ParameterKind::Receiver);
    let positional = || parameters.iter().filter(is_positional);
    let keyword_only = parameters.iter().filter(|it| it.kind == ParameterKind::KeywordOnly);
    let is_named = |it: &Parameter| keywords.contains(&keyword_of(it));

    let too_many = count > positional().count() && !has(parameters, ParameterKind::Rest);
    let given_twice =
        positional().take(count).any(is_named) && !has(parameters, ParameterKind::KeywordRest);
    let too_few =
        positional().skip(count).chain(keyword_only).any(|it| !it.optional && !is_named(it));
    !(too_many || given_twice || too_few)
}

/// Where any number of arguments will do, a call is wrong only if one now lands in another parameter.
fn shifts_an_argument(old: Definition<'_>, new: Definition<'_>, site: Site<'_>) -> bool {
    let count = site.arguments().and_then(|it| it.positional).map_or(0, usize::from);
    let [old, new] = [old, new].map(|it| passed_parameters(it, site).unwrap_or_default());
    let is_elsewhere = |(was, parameter): (usize, &Parameter)| {
        new.iter().position(|it| it.name == parameter.name).is_some_and(|now| now != was)
    };
    old.iter().take(count).enumerate().any(is_elsewhere)
}

fn has(parameters: &[Parameter], kind: ParameterKind) -> bool {
    parameters.iter().any(|it| it.kind == kind)
}

/// PHP passes `$cents` as `cents: 5`.
fn keyword_of(parameter: &Parameter) -> &str {
    parameter.name.trim_start_matches('$')
}

/// The parameters without the receiver, unless this call passes that too.
fn passed_parameters<'c>(function: Definition<'c>, site: Site<'_>) -> Option<&'c [Parameter]> {
    let may_be_wrapped = function.file.dialect.decorators_wrap && function.may_be_altered();
    if !function.is_function() || function.is_property() || may_be_wrapped {
        return None;
    }
    let parameters = function.symbol().signature.parameters.as_deref()?;
    match parameters.split_first() {
        Some((first, others)) if is_passed_implicitly(first, function, site) => Some(others),
        _ => Some(parameters),
    }
}

fn is_passed_implicitly(first: &Parameter, function: Definition<'_>, site: Site<'_>) -> bool {
    let is_self = function.file.dialect.explicit_self && function.symbol().owner.is_some();
    let is_decorated = |name| function.decorators().any(|it| it == name);
    match first.kind {
        // TypeScript declares the type of `this` as if it were a parameter.
        ParameterKind::Receiver if first.name == "this" => true,
        ParameterKind::Receiver => !site.through_type,
        ParameterKind::Plain if is_self && is_decorated("classmethod") => true,
        ParameterKind::Plain if is_self => !is_decorated("staticmethod") && !site.through_type,
        _ => false,
    }
}
