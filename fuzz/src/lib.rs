//! A small repository for the targets to hold their input against.

use std::sync::{Arc, LazyLock};

use klaub::agent::document::{Document, Subject, Valid, validate};
use klaub::analysis::{self, Project};
use klaub::domain::digest::Digest;
use klaub::domain::path::RepoPath;
use klaub::domain::snapshot::ChangedFile;
use klaub::domain::source::Source;
use klaub::domain::text::is_terminal_control;
use klaub::domain::unit::Unit;
use klaub::syntax::outline::Outline;
use klaub::syntax::{NoOutline, Outlines};

const FILES: [(&str, &str); 5] = [
    ("billing/cart.py", "class Cart:\n    def total(self):\n        return 0\n"),
    ("shop/views.py", "from billing.cart import Cart\ndef checkout():\n    Cart().total()\n"),
    ("src/cart.js", ""),
    ("src/cart.rs", ""),
    ("tests/test_cart.py", ""),
];

pub struct Shop {
    paths: Vec<RepoPath>,
    outlines: Outlines,
}

pub static SHOP: LazyLock<Shop> = LazyLock::new(|| Shop {
    paths: FILES.iter().map(|(path, _)| RepoPath::from(*path)).collect(),
    outlines: Outlines::in_memory(),
});

static UNITS: LazyLock<Vec<Arc<Unit>>> = LazyLock::new(|| {
    let added = |path: &RepoPath| ChangedFile::between(path.clone(), None, SHOP.read(path));
    let files = Vec::from_iter(SHOP.paths.iter().map(added));
    analysis::analyse(&files, &*SHOP, &Default::default()).units.into_iter().map(Arc::new).collect()
});

impl Project for Shop {
    fn paths(&self) -> &[RepoPath] {
        &self.paths
    }

    fn read(&self, path: &RepoPath) -> Option<Arc<Source>> {
        let (_, text) = FILES[self.paths.binary_search(path).ok()?];
        Some(Arc::new(Source::new(text)))
    }

    fn outline(&self, path: &RepoPath, source: &Source) -> Result<Arc<Outline>, NoOutline> {
        self.outlines.get(path, source)
    }
}

pub fn subject() -> Subject<'static> {
    Subject { snapshot: Digest::default(), units: &UNITS, project: &*SHOP }
}

pub fn assert_harmless(text: &str) {
    assert!(!text.contains(is_terminal_control), "{text:?}");
}

/// A document is either accepted, or refused for reasons that are safe to print.
pub fn accepted<D: Document>(bytes: &[u8]) -> Option<Valid<D>> {
    let outcome = validate(bytes, subject());
    if let Err(refusal) = &outcome {
        assert!(!refusal.faults.is_empty());
        refusal.faults.iter().for_each(|fault| assert_harmless(&fault.to_string()));
    }
    outcome.ok()
}
