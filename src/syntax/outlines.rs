//! Outlines by content: from memory, from the cache on disk, or parsed.

use std::collections::VecDeque;
use std::path::Path;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, Weak};

use rustc_hash::FxHashMap;

use super::cache::{Cache, Key, Lookup, is_out_of_reach};
use super::extract::{NoOutline, extract, has_symbols};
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

    pub fn get(&self, path: &RepoPath, source: &Source) -> Result<Arc<Outline>, NoOutline> {
        let language = Language::detect(path, source).filter(|language| has_symbols(*language));
        let language = language.ok_or(NoOutline::UnknownLanguage)?;
        let id = (source.digest(), language);
        if let Some(outline) = lock(&self.memory).alive.get(&id).and_then(Weak::upgrade) {
            return Ok(outline);
        }
        let outline = Arc::new(match &self.cache {
            Some(cache) => self.through(cache, language, source)?,
            None => extract(language, source)?,
        });
        lock(&self.memory).remember(id, &outline, source.bytes().len());
        Ok(outline)
    }

    /// What has gone wrong with the cache since this was last asked, if anything has.
    pub fn take_trouble(&self) -> Option<Error> {
        lock(&self.trouble).take()
    }

    /// An entry without an outline spares the next review from running into the same limit.
    fn through(
        &self,
        cache: &Cache,
        language: Language,
        source: &Source,
    ) -> Result<Outline, NoOutline> {
        let key = Key::of(language, source.digest());
        match cache.read(key) {
            Lookup::Absent => {}
            Lookup::Found(entry) if let Ok(outline) = postcard::from_bytes::<Option<_>>(&entry) => {
                return outline.ok_or(NoOutline::TooComplex);
            }
            _ => {
                let message = "the parse cache was damaged, and Klaub has parsed those files again";
                lock(&self.trouble).get_or_insert_with(|| Error::new(message));
            }
        }
        let outcome = extract(language, source);
        if matches!(outcome, Ok(_) | Err(NoOutline::TooComplex))
            && let Ok(entry) = postcard::to_stdvec(&outcome.as_ref().ok())
            && let Err(cause) = cache.write(key, entry)
            && !is_out_of_reach(&cause)
        {
            let error = Error::new(format!("cannot write the parse cache: {cause}"));
            let hint = format!("{} is safe to delete", cache.folder().display());
            *lock(&self.trouble) = Some(error.hint(hint));
        }
        outcome
    }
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

/// What these locks guard is whole after every statement, so another thread's panic is no reason to stop.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use std::fs;
    use std::os::unix::fs::{MetadataExt, PermissionsExt};
    use std::path::PathBuf;

    use super::*;
    use crate::syntax::inspect_cache;

    const CODE: &str = "import os\n\ndef total(cart):\n    if not cart:\n        return 0\n    return eval(cart)\n";

    fn get(outlines: &Outlines) -> Arc<Outline> {
        outlines.get(&"cart.py".into(), &Source::new(CODE)).unwrap()
    }

    fn review(directory: &Path) -> Option<Error> {
        let outlines = Outlines::cached_in(directory);
        assert_eq!(get(&outlines), get(&Outlines::in_memory()));
        outlines.take_trouble()
    }

    fn only_entry(directory: &Path) -> PathBuf {
        let only = |folder: PathBuf| fs::read_dir(folder).unwrap().next().unwrap().unwrap().path();
        only(only(directory.join("outlines")))
    }

    #[test]
    fn a_warm_start_reads_what_a_cold_one_parsed() {
        let scratch = tempfile::tempdir().unwrap();
        assert_eq!(review(scratch.path()), None);
        let file = || fs::metadata(only_entry(scratch.path())).unwrap().ino();
        let written = file();
        assert_eq!(review(scratch.path()), None);
        assert_eq!(file(), written);
    }

    #[test]
    fn the_cache_is_closed_to_others() {
        let scratch = tempfile::tempdir().unwrap();
        fs::set_permissions(scratch.path(), fs::Permissions::from_mode(0o755)).unwrap();
        review(scratch.path());
        for path in only_entry(scratch.path()).ancestors().take(4) {
            assert_eq!(fs::metadata(path).unwrap().permissions().mode() & 0o077, 0, "{path:?}");
        }
    }

    #[test]
    fn damage_is_seen_by_inspection_and_mended_only_by_a_review() {
        let scratch = tempfile::tempdir().unwrap();
        review(scratch.path());
        let entry = only_entry(scratch.path());
        let mut flipped = fs::read(&entry).unwrap();
        let name = memchr::memmem::find(&flipped, b"total").unwrap();
        flipped[name] ^= 1;
        for damaged in [flipped, Vec::new()] {
            fs::write(&entry, &damaged).unwrap();
            assert_eq!(inspect_cache(scratch.path()).unwrap().damaged, 1);
            assert_eq!(fs::read(&entry).unwrap(), damaged);
            assert!(review(scratch.path()).unwrap().message.contains("damaged"));
            assert_eq!(review(scratch.path()), None);
        }
    }

    #[test]
    fn inspection_creates_nothing() {
        let scratch = tempfile::tempdir().unwrap();
        assert_eq!(inspect_cache(&scratch.path().join("klaub")).unwrap().entries, 0);
        assert_eq!(fs::read_dir(scratch.path()).unwrap().count(), 0);
    }

    #[test]
    fn a_review_goes_on_where_there_can_be_no_cache() {
        assert_eq!(review(Path::new("/dev/null/cache")), None);
    }

    #[test]
    fn several_reviews_can_fill_one_cache_at_once() {
        let scratch = tempfile::tempdir().unwrap();
        std::thread::scope(|threads| {
            for _ in 0..8 {
                threads.spawn(|| assert_eq!(review(scratch.path()), None));
            }
        });
        let report = inspect_cache(scratch.path()).unwrap();
        assert_eq!((report.entries, report.damaged), (1, 0));
    }

    #[test]
    fn memory_lets_go_of_what_is_neither_recent_nor_held() {
        let held = get(&Outlines::in_memory());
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
