//! Declares each setting once, and lays one file's settings over those below it.

use toml::de::DeTable;

use super::value::{Fault, Value, did_you_mean};
use super::{Config, ForbiddenImport, MAX_FILE_BYTES, Theme, USER_FILE};
use crate::domain::error::{Error, Result, nearest};
use crate::domain::finding::Rule;
use crate::domain::text::without_byte_order_mark;

const MAX_TIMEOUT_SECONDS: u64 = 7 * 24 * 60 * 60;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Author {
    User,
    Project,
}

pub struct Setting {
    pub name: &'static str,
    /// Whether a project's file may have it too.
    pub is_shared: bool,
    apply: Apply,
}

type Apply = fn(&mut Config, Value<'_>) -> Result<(), Fault>;

const fn shared(name: &'static str, apply: Apply) -> Setting {
    Setting { name, is_shared: true, apply }
}

const fn personal(name: &'static str, apply: Apply) -> Setting {
    Setting { name, is_shared: false, apply }
}

pub const SETTINGS: &[Setting] = &[
    shared("theme", |config, value| {
        let themes = [("auto", Theme::Auto), ("dark", Theme::Dark), ("light", Theme::Light)];
        value.one_of("theme", &themes).map(|theme| config.theme = theme)
    }),
    shared("rules.disabled", |config, value| {
        let rules: Vec<_> = Rule::ALL.iter().map(|rule| (rule.id(), *rule)).collect();
        let disabled = value.list(r#"["io-in-loop"]"#, |item| item.one_of("rule", &rules))?;
        config.rules.disabled.extend(disabled);
        Ok(())
    }),
    shared("rules.forbidden_imports", |config, value| {
        let boundaries = value.list(r#"[{ from = "core/**", to = "ui/**" }]"#, forbidden_import)?;
        config.rules.forbidden_imports.extend(boundaries);
        Ok(())
    }),
    shared("tests.command", |config, value| {
        value.command_line().map(|words| config.tests.command = words)
    }),
    shared("tests.timeout_seconds", |config, value| {
        value.number(1..=MAX_TIMEOUT_SECONDS).map(|seconds| config.tests.timeout_seconds = seconds)
    }),
    personal("tests.pass_env", |config, value| {
        value.list(r#"["API_TOKEN"]"#, Value::text).map(|names| config.tests.pass_env = names)
    }),
    personal("tests.sandbox", |config, value| {
        value.command_line().map(|words| config.tests.sandbox = words)
    }),
    // A later file can turn a confirmation on, and never off.
    shared("integration.ask_agent_confirms", |config, value| {
        value.flag().map(|confirms| config.integration.ask_agent_confirms |= confirms)
    }),
    personal("integration.switch_keys", |config, value| {
        config.integration.switch_keys = value.keys()?;
        if config.integration.switch_keys.is_empty() {
            return Err(value.fault("there must be a key to switch with", r#"write ["f12"]"#));
        }
        Ok(())
    }),
    personal("keys", |config, value| {
        for (action, keys) in value.table()? {
            config.keys.insert(action.to_owned(), keys.keys()?);
        }
        Ok(())
    }),
];

/// `config` with the settings of one file, or that file's first fault.
pub fn apply(mut config: Config, bytes: &[u8], file: &str, author: Author) -> Result<Config> {
    let bytes = without_byte_order_mark(bytes);
    read(&mut config, bytes, author).map(|()| config).map_err(|Fault { offset, message, hint }| {
        let line = 1 + bytes.iter().take(offset).filter(|byte| **byte == b'\n').count();
        Error::new(format!("{file}:{line}: {message}, so the file is ignored")).hint(hint)
    })
}

fn read(config: &mut Config, bytes: &[u8], author: Author) -> Result<(), Fault> {
    if bytes.len() as u64 > MAX_FILE_BYTES {
        let message = format!("it is over the limit of {} KiB", MAX_FILE_BYTES >> 10);
        return Err(Fault::at(0, message, "keep only the settings that you change"));
    }
    let text = str::from_utf8(bytes).map_err(|cause| {
        Fault::at(cause.valid_up_to(), "this is not UTF-8", "save the file as UTF-8")
    })?;
    let document = DeTable::parse(text).map_err(|cause| {
        let offset = cause.span().map_or(0, |span| span.start);
        Fault::at(offset, cause.message().replace('\n', ", "), "correct the TOML on that line")
    })?;
    for (key, value) in Value::entries(document.get_ref()) {
        if is_table(key) {
            for (inner, value) in value.table()? {
                set(config, &format!("{key}.{inner}"), value, author)?;
            }
        } else {
            set(config, key, value, author)?;
        }
    }
    Ok(())
}

fn is_table(key: &str) -> bool {
    SETTINGS
        .iter()
        .filter_map(|setting| setting.name.split_once('.'))
        .any(|(table, _)| table == key)
}

fn set(config: &mut Config, name: &str, value: Value<'_>, author: Author) -> Result<(), Fault> {
    match SETTINGS.iter().find(|setting| setting.name == name) {
        None => {
            Err(value
                .fault(format!("there is no setting `{}`", name.escape_debug()), suggest(name)))
        }
        Some(setting) if !setting.is_shared && author == Author::Project => Err(value.fault(
            format!("a project cannot set `{name}`"),
            format!("move it to your own {USER_FILE}; `klaub doctor` says where that is"),
        )),
        Some(setting) => (setting.apply)(config, value),
    }
}

/// Goes by the last part of the name, so that a key in the wrong table finds its own.
fn suggest(name: &str) -> String {
    fn last_part(name: &str) -> &str {
        name.rsplit('.').next().unwrap_or(name)
    }
    let names = || SETTINGS.iter().map(|setting| setting.name);
    let parts = names().flat_map(|name| name.split('.'));
    let Some(part) = nearest(last_part(name), parts) else {
        let table = name.split_inclusive('.').next().filter(|table| table.ends_with('.'));
        return did_you_mean("", names().filter(|it| it.starts_with(table.unwrap_or(""))));
    };
    match names().find(|name| last_part(name) == part).and_then(|name| name.split_once('.')) {
        Some((table, key)) => format!("did you mean `{key}`, under [{table}]?"),
        None => format!("did you mean `{part}`?"),
    }
}

fn forbidden_import(value: Value<'_>) -> Result<ForbiddenImport, Fault> {
    let (mut from, mut to) = (None, None);
    for (key, glob) in value.table()? {
        let slot = match key {
            "from" => &mut from,
            "to" => &mut to,
            _ => {
                let message = format!("a forbidden import has no `{}`", key.escape_debug());
                return Err(glob.fault(message, did_you_mean(key, ["from", "to"])));
            }
        };
        *slot = Some(glob.glob()?);
    }
    from.zip(to).map(|(from, to)| ForbiddenImport { from, to }).ok_or_else(|| {
        value.fault("a forbidden import is incomplete", "give it both `from` and `to`")
    })
}
