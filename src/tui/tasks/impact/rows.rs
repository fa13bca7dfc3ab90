//! Writes the rows of a unit's impact. It reads the files that they quote, so it runs off the
//! reader's thread.

use std::collections::HashMap;
use std::sync::Arc;

use crate::app::Examined;
use crate::domain::impact::{CallPath, CallSite, Confidence, Place, Reach, Term};
use crate::domain::path::RepoPath;
use crate::domain::source::Source;
use crate::domain::text::{count, sanitize_code};
use crate::domain::unit::Unit;
use crate::tui::paint::Styled;
use crate::tui::theme::Theme;

const QUOTED_BYTES: usize = 300;
const ASPECT_WIDTH: usize = 14;

#[derive(Default)]
pub struct Row {
    pub text: Styled,
    pub aside: Styled,
    pub place: Option<Place>,
}

pub struct Writer {
    examined: Arc<Examined>,
    theme: Theme,
    width: usize,
    sources: HashMap<RepoPath, Option<Arc<Source>>>,
    rows: Vec<Row>,
}

impl Writer {
    pub fn new(examined: Arc<Examined>, theme: Theme, width: usize) -> Self {
        Self { examined, theme, width, sources: HashMap::new(), rows: Vec::new() }
    }

    /// The quick part.
    pub fn contract_and_callers(mut self, unit: &Unit) -> Vec<Row> {
        let terms = self.examined.contract(unit);
        self.section("Contract", &terms, "nothing that others rely on", Self::term);
        self.blank();
        self.section("Callers", &unit.callers, "none found", Self::caller);
        if unit.callers_left_out > 0 {
            self.remark(&format!(
                "and {} not listed",
                count(unit.callers_left_out, "possible caller")
            ));
        }
        self.rows
    }

    /// The part that follows calls through the project.
    pub fn reach(mut self, unit: &Unit) -> Vec<Row> {
        let Reach { callees, entry_points, tests, cut_short } =
            self.examined.reach(&[unit]).pop().unwrap_or_default();
        self.blank();
        self.section("Reached from", &entry_points, "no entry point found", Self::call_path);
        self.blank();
        self.section("Tests", &tests, "no test found that reaches it", Self::call_path);
        self.blank();
        self.section("Calls", &callees, "nothing else in this project", Self::callee);
        if cut_short {
            self.remark("The search stopped at its limit, so there may be more.");
        }
        self.rows
    }

    fn section<T>(
        &mut self,
        heading: &str,
        entries: &[T],
        if_none: &str,
        write: fn(&mut Self, &T),
    ) {
        let none = if entries.is_empty() { format!("  {if_none}") } else { String::new() };
        self.text(Styled::new(heading, self.theme.key).with(none, self.theme.muted));
        for entry in entries {
            write(self, entry);
        }
    }

    fn term(&mut self, Term { aspect, before, after }: &Term) {
        let versions = if before == after {
            vec![("  ", after, self.theme.text)]
        } else {
            vec![("- ", before, self.theme.danger), ("+ ", after, self.theme.good)]
        };
        let mut label = Styled::new(format!("  {aspect}"), self.theme.muted);
        for (sign, text, style) in versions {
            let Some(text) = text else { continue };
            let line = std::mem::take(&mut label)
                .pad(ASPECT_WIDTH)
                .with(sign, style)
                .with(&*sanitize_code(text.as_bytes()), style);
            for part in line.wrap_hanging(self.width, (ASPECT_WIDTH + 2).min(self.width / 2)) {
                self.text(part);
            }
        }
    }

    fn caller(&mut self, call: &CallSite) {
        let (word, style) = match call.confidence {
            _ if call.broken => ("broken", self.theme.danger),
            Confidence::Sure => ("sure", self.theme.good),
            Confidence::Possible => ("possible", self.theme.muted),
        };
        let Place { path, line, .. } = &call.place;
        let source = self.sources.entry(path.clone()).or_insert_with(|| self.examined.source(path));
        let code = source.as_ref().map_or(&[][..], |source| source.line(*line)).trim_ascii();
        let code = sanitize_code(&code[..code.len().min(QUOTED_BYTES)]);
        self.place(
            Styled::new(format!("  {word:9}"), style).with(&*code, self.theme.text),
            &call.place,
        );
    }

    fn callee(&mut self, place: &Place) {
        self.place(Styled::new(format!("  {}", place.symbol), self.theme.text), place);
    }

    fn call_path(&mut self, path: &CallPath) {
        let steps = path
            .calls
            .iter()
            .map(|call| &call.symbol)
            .filter(|it| !it.is_empty() && **it != path.origin);
        let start = Styled::new(format!("  {}", path.origin), self.theme.text);
        let text =
            steps.fold(start, |text, step| text.with(format!(" → {step}"), self.theme.muted));
        match path.calls.first() {
            Some(place) => self.place(text, place),
            None => self.text(text),
        }
    }

    fn place(&mut self, text: Styled, place: &Place) {
        let aside = Styled::new(format!("{}:{}", place.path, place.line), self.theme.muted);
        self.rows.push(Row { text, aside, place: Some(place.clone()) });
    }

    fn remark(&mut self, words: &str) {
        self.text(Styled::new(format!("  {words}"), self.theme.muted));
    }

    fn blank(&mut self) {
        self.rows.push(Row::default());
    }

    fn text(&mut self, text: Styled) {
        self.rows.push(Row { text, ..Row::default() });
    }
}
