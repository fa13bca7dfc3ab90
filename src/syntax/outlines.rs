//! Outlines by content: from memory, from the cache on disk, or parsed.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, Weak};

use parking_lot::Mutex;
use rustc_hash::FxHashMap;

use super::NoOutline;
use super::cache::{Cache, Key, Lookup, is_out_of_reach};
use super::extract::{Extracted, extract, extract_both};
use super::language::Language;
use super::outline::Outline;
use crate::domain::digest::Digest;
use crate::domain::error::Error;
use crate::domain::path::RepoPath;
use crate::domain::source::Source;

/// The outlines of this much recent source stay in memory even if nothing holds them.
const MAX_RECENT_SOURCE_BYTES: usize = 8 << 20;
/// What the outline of even an empty file counts as.
const MIN_SOURCE_BYTES: usize = 1 << 10;

/// The outline of a text, or why it has none.
pub type Outlined = Result<Arc<Outline>, NoOutline>;

/// Can be shared between threads.
#[derive(Default)]
pub struct Outlines {
    memory: Mutex<Memory>,
    cache: Option<Cache>,
    trouble: Mutex<Option<Error>>,
}

#[derive(Default)]
struct Memory {
    alive: FxHashMap<(Digest, Language), Weak<Outline>>,
    /// Each with the size of its source.
    recent: VecDeque<(Arc<Outline>, usize)>,
    recent_bytes: usize,
}

impl Outlines {
    pub fn in_memory() -> Self {
        Self::default()
    }

    /// Keeps its cache in a folder of `directory`, which it makes when it first has something to write.
    pub fn cached_in(directory: &Path) -> Self {
        Self { cache: Some(Cache::at(directory)), ..Self::default() }
    }

    pub fn get(&self, path: &RepoPath, source: &Source) -> Outlined {
        let language = language_of(path, source).ok_or(NoOutline::UnknownLanguage)?;
        self.known(language, source).unwrap_or_else(|| self.make(language, source))
    }

    /// The outlines of two versions of a file, which is less work than getting each.
    pub fn get_both(&self, path: &RepoPath, old: &Source, new: &Source) -> (Outlined, Outlined) {
        let language = language_of(path, old).filter(|it| language_of(path, new) == Some(*it));
        let Some(language) = language else { return (self.get(path, old), self.get(path, new)) };
        match (self.known(language, old), self.known(language, new)) {
            (None, None) => {
                let (of_old, of_new) = extract_both(language, old, new);
                (self.keep(language, old, of_old), self.keep(language, new, of_new))
            }
            (of_old, of_new) => (
                of_old.unwrap_or_else(|| self.make(language, old)),
                of_new.unwrap_or_else(|| self.make(language, new)),
            ),
        }
    }

    /// What has gone wrong with the cache since this was last asked, if anything has.
    pub fn take_trouble(&self) -> Option<Error> {
        self.trouble.lock().take()
    }

    /// From memory or from the cache.
    fn known(&self, language: Language, source: &Source) -> Option<Outlined> {
        let id = (source.digest(), language);
        if let Some(outline) = self.memory.lock().alive.get(&id).and_then(Weak::upgrade) {
            return Some(Ok(outline));
        }
        match self.cache.as_ref()?.read(Key::of(language, source.digest())) {
            Lookup::Absent => None,
            Lookup::Found(entry) if let Ok(outline) = postcard::from_bytes::<Option<_>>(&entry) => {
                Some(outline.map(|it| self.share(source, it)).ok_or(NoOutline::TooComplex))
            }
            _ => {
                let message = "the parse cache was damaged, and Klaub has parsed those files again";
                self.trouble.lock().get_or_insert_with(|| Error::new(message));
                None
            }
        }
    }

    fn make(&self, language: Language, source: &Source) -> Outlined {
        self.keep(language, source, extract(language, source))
    }

    /// An entry without an outline spares the next review from running into the same limit.
    fn keep(&self, language: Language, source: &Source, extracted: Extracted) -> Outlined {
        if let Some(cache) = &self.cache
            && matches!(extracted, Ok(_) | Err(NoOutline::TooComplex))
            && let Ok(entry) = postcard::to_stdvec(&extracted.as_ref().ok())
            && let Err(cause) = cache.write(Key::of(language, source.digest()), entry)
            && !is_out_of_reach(&cause)
        {
            let error = Error::new(format!("cannot write the parse cache: {cause}"));
            let hint = format!("{} is safe to delete", cache.folder().display());
            *self.trouble.lock() = Some(error.hint(hint));
        }
        extracted.map(|outline| self.share(source, outline))
    }

    fn share(&self, source: &Source, outline: Outline) -> Arc<Outline> {
        let outline = Arc::new(outline);
        let id = (source.digest(), outline.language);
        self.memory.lock().remember(id, &outline, source.bytes().len());
        outline
    }
}

fn language_of(path: &RepoPath, source: &Source) -> Option<Language> {
    Language::detect(path, source).filter(|language| language.has_symbols())
}

impl Memory {
    fn remember(&mut self, id: (Digest, Language), outline: &Arc<Outline>, source_bytes: usize) {
        if self.alive.len() == self.alive.capacity() {
            self.alive.retain(|_, outline| outline.strong_count() > 0);
            self.alive.reserve(self.alive.len());
        }
        self.alive.insert(id, Arc::downgrade(outline));
        let bytes = source_bytes.max(MIN_SOURCE_BYTES);
        self.recent.push_back((outline.clone(), bytes));
        self.recent_bytes += bytes;
        while self.recent_bytes > MAX_RECENT_SOURCE_BYTES
            && let Some((_, bytes)) = self.recent.pop_front()
        {
            self.recent_bytes -= bytes;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn memory_lets_go_of_what_is_neither_recent_nor_held() {
        let held = Outlines::in_memory().get(&"a.py".into(), &Source::new("a = 1")).unwrap();
        let mut memory = Memory::default();
        memory.remember((Digest::default(), held.language), &held, 0);
        for version in 0..1000u32 {
            let id = (Digest::of(version.to_le_bytes()), held.language);
            memory.remember(id, &Arc::new(Outline::clone(&held)), MAX_RECENT_SOURCE_BYTES / 4);
        }
        assert!(memory.recent.len() == 4 && memory.alive.len() < 32);
        assert!(memory.alive.contains_key(&(Digest::default(), held.language)));
    }
}
