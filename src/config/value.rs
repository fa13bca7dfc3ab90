//! Reads a TOML value as what a setting needs, or says where and why it is not that.

use std::ops::RangeInclusive;

use itertools::Itertools;
use toml::Spanned;
use toml::de::{DeTable, DeValue};

use crate::domain::error::nearest;

pub struct Fault {
    /// In bytes, from the start of the file.
    pub offset: usize,
    pub message: String,
    pub hint: String,
}

impl Fault {
    pub fn at(offset: usize, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { offset, message: message.into(), hint: hint.into() }
    }
}

/// The nearest of `valid`, or else all of them.
pub fn did_you_mean<'a>(typed: &str, valid: impl IntoIterator<Item = &'a str>) -> String {
    let valid: Vec<_> = valid.into_iter().collect();
    match nearest(typed, valid.iter().copied()) {
        Some(likely) => format!("did you mean `{likely}`?"),
        None => format!("choose from {}", valid.iter().join(", ")),
    }
}

#[derive(Clone, Copy)]
pub struct Value<'a> {
    inner: &'a DeValue<'a>,
    offset: usize,
}

impl<'a> Value<'a> {
    pub fn entries(table: &'a DeTable<'a>) -> impl Iterator<Item = (&'a str, Self)> {
        table.iter().map(|(key, value)| {
            (key.get_ref().as_ref(), Self { inner: value.get_ref(), offset: key.span().start })
        })
    }

    pub fn fault(self, message: impl Into<String>, hint: impl Into<String>) -> Fault {
        Fault::at(self.offset, message, hint)
    }

    fn expected(self, kind: &str, example: &str) -> Fault {
        let message = format!("{kind} is expected in place of this {}", self.inner.type_str());
        self.fault(message, format!("write it like {example}"))
    }

    pub fn table(self) -> Result<impl Iterator<Item = (&'a str, Self)>, Fault> {
        let table = self.inner.as_table().map(Self::entries);
        table.ok_or_else(|| self.expected("a table", "[name], with its settings on the next lines"))
    }

    pub fn list<T>(
        self,
        example: &str,
        read: impl Fn(Self) -> Result<T, Fault>,
    ) -> Result<Vec<T>, Fault> {
        let items = self.inner.as_array().ok_or_else(|| self.expected("a list", example))?;
        let item = |it: &'a Spanned<_>| Self { inner: it.get_ref(), offset: it.span().start };
        items.iter().map(item).map(read).collect()
    }

    pub fn flag(self) -> Result<bool, Fault> {
        self.inner.as_bool().ok_or_else(|| self.expected("true or false", "true, without quotes"))
    }

    pub fn number(self, range: RangeInclusive<u64>) -> Result<u64, Fault> {
        let written =
            self.inner.as_integer().ok_or_else(|| self.expected("a whole number", "600"))?;
        let number = u64::from_str_radix(written.as_str(), written.radix()).ok();
        number.filter(|number| range.contains(number)).ok_or_else(|| {
            let hint = format!("choose one from {} to {}", range.start(), range.end());
            self.fault("the number is out of range", hint)
        })
    }

    pub fn text(self) -> Result<String, Fault> {
        let text = self.inner.as_str().map(str::to_owned);
        text.ok_or_else(|| self.expected("a string", "\"this\", in quotes"))
    }

    /// Case and surrounding space do not count, and `_` stands for `-`.
    pub fn one_of<T: Copy>(self, noun: &str, choices: &[(&str, T)]) -> Result<T, Fault> {
        let written = self.text()?;
        let plain = written.trim().to_lowercase().replace('_', "-");
        choices.iter().find(|(name, _)| *name == plain).map(|(_, it)| *it).ok_or_else(|| {
            let hint = did_you_mean(&plain, choices.iter().map(|(name, _)| *name));
            self.fault(format!("there is no {noun} {written:?}"), hint)
        })
    }

    /// One key, or a list of them.
    pub fn keys(self) -> Result<Vec<String>, Fault> {
        let one = self.text().map(|key| vec![key]);
        one.or_else(|_| self.list(r#"["x", "ctrl+y"]"#, Self::text))
    }

    /// A list of words, since no shell is there to split a string.
    pub fn command_line(self) -> Result<Vec<String>, Fault> {
        let words = self.inner.as_str().and_then(|line| shell_words::split(line).ok());
        let words = words.unwrap_or_else(|| vec!["program".into(), "argument".into()]);
        self.list(&format!("{words:?}"), Self::text)
    }

    pub fn glob(self) -> Result<String, Fault> {
        let pattern = self.text()?;
        match globset::Glob::new(&pattern) {
            Ok(_) => Ok(pattern),
            Err(cause) => Err(self.fault(
                format!("{pattern:?} is not a glob: {}", cause.kind()),
                "write it like \"src/core/**\"",
            )),
        }
    }
}
