//! What a symbol promises to its callers, in words, before and after.

use itertools::Itertools;

use super::Project;
use crate::domain::impact::Term;
use crate::domain::unit::{Side, Unit};
use crate::syntax::outline::{Outline, Parameter, ParameterKind, Signature};

const ASPECTS: [&str; 10] = [
    "parameters",
    "type parameters",
    "returns",
    "visibility",
    "modifiers",
    "routes",
    "attributes",
    "extends",
    "raises",
    "public members",
];

/// What a unit promised before the change and after it.
pub fn contract(unit: &Unit, project: &dyn Project) -> Vec<Term> {
    let [before, after] = [Side::Old, Side::New].map(|side| {
        let terms = unit.version(side).and_then(|version| {
            let outline = project.outline(&version.excerpt.path, &version.excerpt.source).ok()?;
            terms(&outline, version.symbol?)
        });
        terms.unwrap_or_default()
    });
    itertools::izip!(ASPECTS, before, after)
        .filter(|(_, before, after)| before.is_some() || after.is_some())
        .map(|(aspect, before, after)| Term { aspect, before, after })
        .collect()
}

fn terms(outline: &Outline, index: u32) -> Option<[Option<String>; ASPECTS.len()]> {
    let symbol = outline.symbols.get(index as usize).filter(|it| !it.name.is_empty())?;
    outline.language.family()?;
    let signature = &symbol.signature;
    let members = (outline.symbols.iter())
        .filter(|it| it.signature.public && it.owner.as_ref() == Some(&symbol.name))
        .map(|member| &member.own_name);
    let (routes, attributes): (Vec<_>, Vec<_>) =
        signature.attributes.iter().partition(|it| is_route(it));
    Some([
        parameters(signature),
        signature.type_parameters.clone().map(String::from),
        signature.returns.clone().map(String::from),
        Some(if signature.public { "public" } else { "private" }.to_owned()),
        list(&signature.modifiers, " "),
        list(routes, " "),
        list(attributes, " "),
        list(&signature.bases, ", "),
        list(&signature.raises, ", "),
        list(signature.members.iter().chain(members).unique(), ", "),
    ])
}

fn list<'a>(items: impl IntoIterator<Item = &'a String>, separator: &str) -> Option<String> {
    Some(items.into_iter().join(separator)).filter(|list| !list.is_empty())
}

/// An attribute whose argument is a URL path.
pub fn is_route(attribute: &str) -> bool {
    attribute.contains("\"/") || attribute.contains("'/")
}

/// The parameters in one notation for all languages: `(cents: int, *, currency = "EUR")`.
pub fn parameters(signature: &Signature) -> Option<String> {
    let mut written = Vec::new();
    let mut positional = true;
    for parameter in signature.parameters.as_ref()? {
        if parameter.kind == ParameterKind::KeywordOnly && positional {
            written.push("*".to_owned());
        }
        positional &= matches!(parameter.kind, ParameterKind::Plain | ParameterKind::Receiver);
        written.push(describe(parameter));
    }
    Some(format!("({})", written.join(", ")))
}

fn describe(parameter: &Parameter) -> String {
    let (prefix, suffix) = match parameter.kind {
        ParameterKind::Rest => ("*", ""),
        ParameterKind::KeywordRest => ("**", ""),
        _ if parameter.optional && parameter.default.is_none() => ("", "?"),
        _ => ("", ""),
    };
    let typed = parameter.type_name.as_ref().map(|name| format!(": {name}")).unwrap_or_default();
    let default = parameter.default.as_ref().map(|it| format!(" = {it}")).unwrap_or_default();
    format!("{prefix}{}{suffix}{typed}{default}", parameter.name)
}
