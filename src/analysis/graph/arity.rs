//! Whether the arguments of a call fit the parameters of a function.

use super::definition::Definition;
use super::site::Site;
use crate::syntax::outline::{Parameter, ParameterKind};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Fit {
    No,
    /// The site is no call, or it spreads its arguments, or a decorator is in the way.
    Unknown,
    Yes,
}

/// A function's parameters, made ready to be held against many calls.
pub struct Arity<'c> {
    /// None where they cannot be told from what is written.
    parameters: Option<&'c [Parameter]>,
    receiver: Receiver,
}

/// When the first parameter is filled without an argument.
#[derive(Clone, Copy)]
enum Receiver {
    Never,
    OnAnInstance,
    Always,
}

impl<'c> Arity<'c> {
    pub fn of(function: Definition<'c>) -> Self {
        let may_be_wrapped = function.file.dialect.decorators_wrap && function.may_be_altered();
        let is_plain = function.is_function() && !function.is_property() && !may_be_wrapped;
        let parameters = function.symbol().signature.parameters.as_deref().filter(|_| is_plain);
        let first = parameters.and_then(<[_]>::first);
        Self { parameters, receiver: first.map_or(Receiver::Never, |it| receiver(it, function)) }
    }

    pub fn fit(&self, site: Site<'_>) -> Fit {
        let (Some(arguments), Some(parameters)) = (site.arguments(), self.passed(site)) else {
            return Fit::Unknown;
        };
        let keywords: Vec<_> = site.file.references().keywords(arguments).collect();
        let is_a_parameter =
            |keyword: &&str| parameters.iter().any(|it| keyword_of(it) == *keyword);
        if !keywords.iter().all(is_a_parameter) && !has(parameters, ParameterKind::KeywordRest) {
            return Fit::No;
        }
        match arguments.positional {
            None => Fit::Unknown,
            Some(count) if are_filled(parameters, count.into(), &keywords) => Fit::Yes,
            Some(_) => Fit::No,
        }
    }

    /// The parameters without the receiver, unless this call passes that too.
    fn passed(&self, site: Site<'_>) -> Option<&'c [Parameter]> {
        match (self.receiver, site.through_type) {
            (Receiver::Never, _) | (Receiver::OnAnInstance, true) => self.parameters,
            _ => self.parameters?.get(1..),
        }
    }
}

/// Those of a function and of its overloads.
pub fn arities(function: Definition<'_>) -> impl Iterator<Item = Arity<'_>> {
    let others = function.namesakes().filter(move |it| *it != function);
    [function].into_iter().chain(others).map(Arity::of)
}

pub fn fit(function: Definition<'_>, site: Site<'_>) -> Fit {
    Arity::of(function).fit(site)
}

/// Whether a call surely fits neither a function nor any of its overloads.
pub fn fits_none(function: Definition<'_>, site: Site<'_>) -> bool {
    arities(function).all(|it| it.fit(site) == Fit::No)
}

/// Whether a call was right for `old` and is wrong for `new`.
pub fn stopped_fitting(old: Definition<'_>, new: Definition<'_>, site: Site<'_>) -> bool {
    let no_longer_fits = fit(old, site) == Fit::Yes && fits_none(new, site);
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

/// Where any number of arguments will do, a call is wrong only if one now lands in another
/// parameter.
fn shifts_an_argument(old: Definition<'_>, new: Definition<'_>, site: Site<'_>) -> bool {
    let count = site.arguments().and_then(|it| it.positional).map_or(0, usize::from);
    let [old, new] = [old, new].map(|it| Arity::of(it).passed(site).unwrap_or_default());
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

fn receiver(first: &Parameter, function: Definition<'_>) -> Receiver {
    let is_self = function.file.dialect.explicit_self && function.symbol().owner.is_some();
    let is_decorated = |name| function.decorators().any(|it| it == name);
    match first.kind {
        // TypeScript declares the type of `this` as if it were a parameter.
        ParameterKind::Receiver if first.name == "this" => Receiver::Always,
        ParameterKind::Receiver => Receiver::OnAnInstance,
        ParameterKind::Plain if is_self && is_decorated("classmethod") => Receiver::Always,
        ParameterKind::Plain if is_self && !is_decorated("staticmethod") => Receiver::OnAnInstance,
        _ => Receiver::Never,
    }
}
