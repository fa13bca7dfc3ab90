//! Makes sure that a call cannot fit the function that it resolves to.

use bstr::ByteSlice;
use itertools::Itertools;

use super::Mistake;
use super::environment::is_given_member;
use crate::analysis::graph::arity::fits_none;
use crate::analysis::graph::codebase::Codebase;
use crate::analysis::graph::definition::Definition;
use crate::analysis::graph::dialect::Imports;
use crate::analysis::graph::resolve::{Resolution, Resolver, Value};
use crate::analysis::graph::site::Site;
use crate::domain::finding::Rule;
use crate::domain::unit::Side;
use crate::syntax::outline::{Parameter, ParameterKind};
use crate::syntax::references::Relation;

/// Quick, and errs towards yes.
pub fn is_suspect(resolution: &Resolution<'_>) -> bool {
    let counts_arguments = |it: Definition<'_>| !it.file.dialect.lax_arity;
    callee(resolution).is_some_and(|(callee, site)| {
        counts_arguments(callee) && counts_arguments(site.user()) && fits_none(callee, site)
    })
}

pub fn confirm<'c>(
    resolution: &Resolution<'c>,
    resolver: &mut Resolver<'c>,
) -> Option<Mistake<'c>> {
    let (callee, site) = callee(resolution)?;
    let (name, called) = (site.name()?, resolution.value.symbol()?);
    let rivals = if called.is_function() {
        rivals_of_function(called, resolution, resolver)?
    } else {
        rivals_of_constructor(called, callee, resolver)?
    };
    let cannot_fit = |it| is_as_written(resolver.codebase, it) && fits_none(it, site);
    let mistake = Mistake { site, rule: Rule::CallerNotUpdated, name, proviso: None };
    rivals.into_iter().all(cannot_fit).then_some(mistake)
}

/// An inherited constructor is left alone, since a decorator or another base may replace it.
fn callee<'c>(resolution: &Resolution<'c>) -> Option<(Definition<'c>, Site<'c>)> {
    let site = Some(resolution.site).filter(|site| site.is_call())?;
    let called = resolution.value.symbol()?;
    if called.is_function() {
        return Some((called, site));
    }
    Some((called.own_constructor()?, Site::new(site.file, site.mention)))
}

/// The constructor with its overloads. None where something else may take the arguments.
fn rivals_of_constructor<'c>(
    class: Definition<'c>,
    constructor: Definition<'c>,
    resolver: &mut Resolver<'c>,
) -> Option<Vec<Definition<'c>>> {
    let (file, dialect) = (class.file, class.file.dialect);
    let is_record = class.symbol().signature.parameters.is_some();
    let has_two_kinds =
        dialect.constructors.iter().filter_map(|it| file.member(class.name(), it)).count() > 1;
    // Python's `Enum` is one such.
    let may_have_metaclass = dialect.duck_typed && !resolver.has_known_bases(class);
    let may_be_altered = class.may_be_altered() || file.references().is_dynamic;
    let is_unsure = is_record || has_two_kinds || may_have_metaclass || may_be_altered;
    (!is_unsure).then(|| constructor.namesakes().collect())
}

/// The function, and all that the call might mean instead. None if that cannot be listed.
fn rivals_of_function<'c>(
    function: Definition<'c>,
    resolution: &Resolution<'c>,
    resolver: &mut Resolver<'c>,
) -> Option<Vec<Definition<'c>>> {
    if !is_called_directly(function, resolution, resolver) {
        return None;
    }
    let (codebase, dialect) = (resolver.codebase, function.file.dialect);
    let mut rivals: Vec<_> = function.namesakes().collect();
    if dialect.imports == Imports::Go {
        // Build tags choose between the files of a package.
        let package = codebase.inside(Side::New, function.file.path.directory(), "go");
        rivals.extend(package.iter().filter_map(|id| codebase.file(*id)?.named(function.name())));
    } else if function.owner_name().is_some() && (dialect.overloads || dialect.extensions) {
        let receiver = match resolution.receiver {
            Some(Value::Symbol(of) | Value::Instance { of, .. } | Value::Super(of)) => of,
            _ => resolver.owner(resolution.site.user())?,
        };
        let may_have_more = receiver.file.references().is_dynamic
            || dialect.overloads && !resolver.has_known_bases(receiver);
        if may_have_more {
            return None;
        }
        for of in [receiver, resolver.owner(function)?] {
            rivals.extend(resolver.all_members_named(of, function.own_name()));
        }
    }
    Some(rivals)
}

/// Whether the arguments arrive as they are written. Through a variable or a field, a function may
/// be bound to a receiver, or be one of several.
fn is_called_directly<'c>(
    function: Definition<'c>,
    resolution: &Resolution<'c>,
    resolver: &mut Resolver<'c>,
) -> bool {
    let (site, dialect, name) = (resolution.site, function.file.dialect, function.own_name());
    if function.owner_name().is_none() {
        return matches!(resolution.receiver, None | Some(Value::Module(_) | Value::Symbol(_)));
    }
    let takes_self = parameters(function).iter().any(|it| it.kind == ParameterKind::Receiver);
    let is_plain = match (resolution.receiver, dialect.imports) {
        (None, imports) => imports == Imports::Java,
        // What follows a class in the order of bases depends on its subclass.
        (Some(Value::Super(_)), Imports::Python) => false,
        // `Cart.Total(cart)` passes a receiver that is not listed among the parameters.
        (Some(Value::Symbol(_)), Imports::Go) => false,
        // A field that starts as a class may come to hold an instance, and a metaclass's `cls` is
        // one.
        (Some(Value::Symbol(class)), Imports::Python) => {
            receiver_name(site) == Some(class.own_name()) && resolver.has_known_bases(class)
        }
        // A struct without fields is its own value.
        (Some(Value::Symbol(_)), Imports::Rust) => !takes_self,
        (Some(Value::Instance { .. }), Imports::Rust) => takes_self,
        (Some(Value::Instance { of, .. }), _) => {
            !of.is_mixin() && !may_be_narrowed(resolver.codebase, site)
        }
        _ => true,
    };
    is_plain && site.name() == Some(name) && !is_given_member(dialect, name)
}

/// After a test of its class, a receiver may have a subclass's methods.
fn may_be_narrowed(codebase: &Codebase<'_>, site: Site<'_>) -> bool {
    let Some(source) = codebase.read(site.file.id) else { return true };
    let mut above =
        (site.user().symbol().lines.first..=site.mention.line).map(|it| source.line(it));
    above.any(|line| line.contains_str("isinstance(") || line.contains_str(" instanceof "))
}

fn receiver_name(site: Site<'_>) -> Option<&str> {
    let references = site.file.references();
    references.last_name(references.receiver(site.mention.target)?)
}

/// Whether the parameters in a function's signature are those that a call must fill.
fn is_as_written(codebase: &Codebase<'_>, function: Definition<'_>) -> bool {
    let (file, references) = (function.file, function.file.references());
    let is_reassigned =
        file.dialect.duck_typed && references.has_fact(function.name(), Relation::Holds);
    // TypeScript lets a call leave out what is `void`.
    let has_void_parameter = (parameters(function).iter().filter_map(|it| it.type_name.as_ref()))
        .any(|name| name.contains("void") && !name.contains("=>"));
    let is_unsure = is_reassigned || function.has_a_declared_type() || has_void_parameter;
    !is_unsure
        && file.outline.errors.is_empty()
        && !function.may_be_altered()
        && !has_conditional_parameter(codebase, function)
}

/// In Rust, `#[cfg]` can leave a parameter out.
fn has_conditional_parameter(codebase: &Codebase<'_>, function: Definition<'_>) -> bool {
    let Some(source) = codebase.read(function.file.id) else { return true };
    let lines = (function.symbol().line..=function.symbol().lines.last).map(|it| source.line(it));
    let mut header = lines.take_while_inclusive(|line| !line.contains(&b'{'));
    function.file.dialect.imports == Imports::Rust && header.any(|line| line.contains_str("#[cfg"))
}

fn parameters(function: Definition<'_>) -> &[Parameter] {
    function.symbol().signature.parameters.as_deref().unwrap_or_default()
}
