//! Whether the arguments of a call fit the parameters of a function.

use super::definition::Definition;
use super::uses::Site;
use crate::syntax::outline::{Parameter, ParameterKind};

/// Decorators that leave the parameters as they are written.
const TRANSPARENT: [&str; 11] = [
    "abstractmethod",
    "asynccontextmanager",
    "cache",
    "classmethod",
    "contextmanager",
    "deprecated",
    "final",
    "lru_cache",
    "overload",
    "override",
    "staticmethod",
];

/// None when it cannot be told: the site is no call, it spreads, or a decorator is in the way.
pub fn fits(function: Definition<'_>, site: Site<'_>) -> Option<bool> {
    let arguments = site.arguments()?;
    let parameters = passed_parameters(function, site)?;
    let keywords: Vec<_> =
        site.file.references().text(arguments.keywords).split_whitespace().collect();
    let has = |kind| parameters.iter().any(|it| it.kind == kind);
    let is_known = |keyword: &&str| parameters.iter().any(|it| name(it) == *keyword);
    if !has(ParameterKind::KeywordRest) && !keywords.iter().all(is_known) {
        return Some(false);
    }
    let count = usize::from(arguments.positional?);
    let is_positional =
        |it: &&Parameter| matches!(it.kind, ParameterKind::Plain | ParameterKind::Receiver);
    let positional = || parameters.iter().filter(is_positional);
    let is_keyword = |it: &Parameter| keywords.contains(&name(it));
    let by_keyword_alone = parameters.iter().filter(|it| it.kind == ParameterKind::KeywordOnly);
    Some(
        (has(ParameterKind::Rest) || count <= positional().count())
            && (has(ParameterKind::KeywordRest) || !positional().take(count).any(is_keyword))
            && positional()
                .skip(count)
                .chain(by_keyword_alone)
                .all(|it| it.optional || is_keyword(it)),
    )
}

/// Whether a call fits a function or any of its overloads.
pub fn fits_any(function: Definition<'_>, site: Site<'_>) -> Option<bool> {
    let verdicts: Vec<_> = function.namesakes().map(|it| fits(it, site)).collect();
    if verdicts.contains(&Some(true)) { Some(true) } else { verdicts.into_iter().min()? }
}

/// Whether a call was right for `old` and is wrong for `new`.
pub fn stopped_fitting(old: Definition<'_>, new: Definition<'_>, site: Site<'_>) -> bool {
    let no_longer_fits = fits(old, site) == Some(true) && fits_any(new, site) == Some(false);
    no_longer_fits && (!new.file.dialect.lax_arity || shifts_an_argument(old, new, site))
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

fn name(parameter: &Parameter) -> &str {
    parameter.name.trim_start_matches('$')
}

/// The parameters without the receiver, unless this call passes that too.
fn passed_parameters<'c>(function: Definition<'c>, site: Site<'_>) -> Option<&'c [Parameter]> {
    let (symbol, dialect) = (function.symbol(), function.file.dialect);
    let parameters = symbol.signature.parameters.as_deref().filter(|_| function.is_function())?;
    let decorators = || {
        symbol
            .signature
            .attributes
            .iter()
            .filter_map(|it| it.split('(').next()?.rsplit(['.', '@']).next())
    };
    if function.is_property()
        || dialect.decorators_wrap && !decorators().all(|it| TRANSPARENT.contains(&it))
    {
        return None;
    }
    let is_decorated = |name| decorators().any(|it| it == name);
    let receives = match parameters.first() {
        Some(first) if first.name == "this" => true,
        Some(first) if first.kind == ParameterKind::Receiver => !site.through_type,
        Some(first)
            if first.kind == ParameterKind::Plain
                && dialect.explicit_self
                && symbol.owner.is_some() =>
        {
            is_decorated("classmethod") || !is_decorated("staticmethod") && !site.through_type
        }
        _ => false,
    };
    parameters.get(usize::from(receives)..)
}
