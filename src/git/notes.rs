//! Puts into words what a line diff cannot say about a file.

use git2::Oid;
use itertools::Itertools;

use super::attributes::Filter;
use super::decode::Form;
use super::history::commit_id;
use super::load::{Loaded, MAX_FILE_BYTES};
use super::settings::FilterOwner;
use crate::domain::snapshot::Mode;
use crate::domain::text::count;

/// How many of the changed files inside a submodule are named.
const NAMED_FILES: usize = 3;

/// What there is to say about going from one version to the other.
pub fn about_versions(old: Option<&Loaded>, new: Option<&Loaded>) -> Vec<String> {
    let Some(last) = new.or(old) else { return Vec::new() };
    let mut notes = Vec::new();
    notes.extend(about_mode(old.map(|it| it.version.mode), new.map(|it| it.version.mode)));
    notes.extend(about_repository(old, last));
    let (old, new) = (old.map(|it| &it.form), new.map(|it| &it.form));
    notes.extend(about_form(old, new));
    for (side, form) in [("old", old), ("new", new)] {
        if let Some(Form::Unavailable(why)) = form {
            notes.push(format!("the {side} version {why}"));
        }
    }
    notes
}

pub fn about_filter(Filter { name, owner, .. }: &Filter, is_compared: bool) -> String {
    match (owner, is_compared) {
        (FilterOwner::Repository, _) => {
            format!("shown without the filter `{name}`, which only this repository defines")
        }
        (FilterOwner::User, true) => format!("shown without the filter `{name}`"),
        (FilterOwner::User, false) => {
            format!("stored through the filter `{name}`, so not compared")
        }
    }
}

fn about_mode(old: Option<Mode>, new: Option<Mode>) -> Option<String> {
    let kind = |mode| match mode {
        Mode::File | Mode::Executable => "a file",
        Mode::Symlink => "a symbolic link",
        Mode::Submodule => "a submodule",
    };
    match (old, new) {
        (Some(Mode::File), Some(Mode::Executable)) => Some("became executable".to_owned()),
        (Some(Mode::Executable), Some(Mode::File)) => Some("no longer executable".to_owned()),
        (Some(old), Some(new)) if old != new => {
            Some(format!("was {}, now {}", kind(old), kind(new)))
        }
        _ => (new.or(old) == Some(Mode::Symlink)).then(|| "symbolic link".to_owned()),
    }
}

fn about_repository(old: Option<&Loaded>, last: &Loaded) -> Option<String> {
    let nested = last.nested.as_ref()?;
    let short = |id: Oid| commit_id(id).to_string();
    let mut note = match (old.and_then(|it| it.nested.as_ref()?.commit), nested.commit) {
        (Some(old), Some(new)) if old != new => {
            format!("submodule moved from {} to {}", short(old), short(new))
        }
        (Some(old), _) => format!("submodule at {}", short(old)),
        (None, Some(new)) => format!("a repository of its own, at {}", short(new)),
        (None, None) => "a repository of its own".to_owned(),
    };
    if !nested.changed.is_empty() {
        let names = nested.changed.iter().take(NAMED_FILES).join(", ");
        let more = if nested.changed.len() > NAMED_FILES { ", …" } else { "" };
        note += &format!(", with {} ({names}{more})", count(nested.changed.len(), "changed file"));
    }
    note.extend(nested.fault.iter().map(|fault| format!(", not looked into: {fault}")));
    Some(note)
}

fn about_form(old: Option<&Form>, new: Option<&Form>) -> Option<String> {
    let forms = || [old, new].into_iter().flatten();
    let sizes = forms().filter_map(|form| match form {
        Form::Binary { bytes } | Form::Oversized { bytes } => Some(size(*bytes)),
        Form::Unavailable(_) => None,
        _ => Some("text".to_owned()),
    });
    let encoding = |form: &Form| match form {
        Form::Wide(name) => Some(*name),
        Form::Plain => Some("UTF-8"),
        _ => None,
    };
    if forms().any(|form| matches!(form, Form::Oversized { .. })) {
        Some(format!("over the limit of {}: {}", size(MAX_FILE_BYTES), sizes.dedup().join(" → ")))
    } else if forms().any(|form| matches!(form, Form::Binary { .. })) {
        Some(format!("binary: {}", sizes.dedup().join(" → ")))
    } else if new == Some(&Form::WithNul) {
        Some("holds a NUL byte, so git takes it for binary".to_owned())
    } else {
        let (old, new) = (encoding(old?)?, encoding(new?)?);
        (old != new).then(|| format!("encoding changed from {old} to {new}"))
    }
}

fn size(bytes: u64) -> String {
    match bytes {
        0..10_240 => count(bytes as usize, "byte"),
        10_240..10_485_760 => format!("{} KiB", bytes >> 10),
        _ => format!("{} MiB", bytes >> 20),
    }
}
