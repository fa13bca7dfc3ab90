//! Prepares syntax colours and large diffs on other threads, the newest request first, and
//! keeps what it has made. Until a thing is ready the screen does without it.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender};
use rustc_hash::FxHashMap;

use super::rows::{Diff, stretches};
use crate::domain::diff::{Comparison, Excerpt};
use crate::domain::digest::Digest;
use crate::domain::path::RepoPath;
use crate::domain::source::{LineRange, Source};
use crate::syntax::{Highlight, Highlighter};

/// Lines that are coloured in one go.
const BLOCK: u32 = 128;
const BLOCKS_KEPT: usize = 1024;
const TREES_KEPT: usize = 6;
/// Older requests are for code that has since left the screen.
const REQUESTS_KEPT: usize = 24;
/// A larger comparison would hold up a key.
const BYTES_COMPARED_AT_ONCE: usize = 128 << 10;
const DIFFS_KEPT: usize = 4;

type Spans = Vec<(Range<usize>, Highlight)>;
type Block = (RepoPath, Digest, u32);

#[derive(Clone, Copy, PartialEq)]
pub enum Need {
    /// It is on screen.
    Now,
    Soon,
}

struct Request {
    block: Block,
    source: Arc<Source>,
    need: Need,
}

/// Something that is ready, to be handed to [`Workshop::absorb`].
pub enum Prepared {
    Colours(Block, Spans),
    Dropped(Block),
    Diff(Arc<Diff>),
}

pub struct Workshop {
    requests: Sender<Request>,
    deliver: Arc<dyn Fn(Prepared) + Send + Sync>,
    /// Empty while it is being made.
    colours: FxHashMap<Block, Spans>,
    diffs: VecDeque<(Comparison, Option<Arc<Diff>>)>,
}

impl Workshop {
    pub fn start(deliver: impl Fn(Prepared) + Clone + Send + Sync + 'static) -> Self {
        let (requests, inbox) = crossbeam_channel::unbounded();
        let (colours, diffs) = Default::default();
        let workshop = Self { requests, deliver: Arc::new(deliver.clone()), colours, diffs };
        std::thread::spawn(move || serve(&inbox, deliver));
        workshop
    }

    pub fn absorb(&mut self, prepared: Prepared) {
        match prepared {
            Prepared::Colours(block, spans) => drop(self.colours.insert(block, spans)),
            Prepared::Dropped(block) => drop(self.colours.remove(&block)),
            Prepared::Diff(diff) => {
                let asked = self.diffs.iter_mut().find(|(it, _)| is_same(it, &diff.comparison));
                if let Some((_, slot)) = asked {
                    *slot = Some(diff);
                }
            }
        }
    }

    /// The diff, at once if it is small, and else on a later call.
    pub fn diff(&mut self, comparison: &Comparison) -> Option<Arc<Diff>> {
        let sides = comparison.old.iter().chain(&comparison.new);
        if sides.flat_map(stretches).map(<[u8]>::len).sum::<usize>() <= BYTES_COMPARED_AT_ONCE {
            return Some(Diff::new(comparison.clone()));
        }
        if let Some((_, diff)) = self.diffs.iter().find(|(it, _)| is_same(it, comparison)) {
            return diff.clone();
        }
        self.diffs.truncate(DIFFS_KEPT - 1);
        self.diffs.push_front((comparison.clone(), None));
        let (deliver, comparison) = (self.deliver.clone(), comparison.clone());
        std::thread::spawn(move || deliver(Prepared::Diff(Diff::new(comparison))));
        None
    }

    /// Starts on the colours around a line, unless they are known or under way.
    pub fn want_colours(&mut self, excerpt: &Excerpt, line: u32, need: Need) {
        let block = block(excerpt, line);
        if line > excerpt.source.line_count() || self.colours.contains_key(&block) {
            return;
        }
        if self.colours.len() >= BLOCKS_KEPT {
            self.colours.clear();
        }
        self.colours.insert(block.clone(), Spans::new());
        let _ = self.requests.send(Request { block, source: excerpt.source.clone(), need });
    }

    /// The known colours that touch `bytes` of the source, which lie within `line`.
    pub fn colours(
        &self,
        excerpt: &Excerpt,
        line: u32,
        bytes: &Range<usize>,
    ) -> &[(Range<usize>, Highlight)] {
        let spans = self.colours.get(&block(excerpt, line)).map_or(&[][..], Vec::as_slice);
        let spans = &spans[spans.partition_point(|(span, _)| span.end <= bytes.start)..];
        &spans[..spans.partition_point(|(span, _)| span.start < bytes.end)]
    }
}

fn block(excerpt: &Excerpt, line: u32) -> Block {
    (excerpt.path.clone(), excerpt.source.digest(), line.saturating_sub(1) / BLOCK)
}

/// Equality that does not read the sources again.
pub fn is_same(a: &Comparison, b: &Comparison) -> bool {
    fn identity(side: &Option<Excerpt>) -> Option<(&RepoPath, Digest, &[LineRange])> {
        side.as_ref().map(|it| (&it.path, it.source.digest(), &*it.ranges))
    }
    identity(&a.old) == identity(&b.old) && identity(&a.new) == identity(&b.new)
}

fn serve(inbox: &Receiver<Request>, deliver: impl Fn(Prepared)) {
    let mut trees = Trees::default();
    let mut waiting = Vec::new();
    while let Some(Request { block, source, .. }) = waiting.pop().or_else(|| inbox.recv().ok()) {
        let spans = trees.colour(&block, source);
        deliver(Prepared::Colours(block, spans));
        waiting.extend(inbox.try_iter());
        waiting.sort_by_key(|request| request.need == Need::Now);
        let stale = waiting.drain(..waiting.len().saturating_sub(REQUESTS_KEPT));
        stale.for_each(|request| deliver(Prepared::Dropped(request.block)));
    }
}

/// The files that were parsed last.
#[derive(Default)]
struct Trees(VecDeque<(RepoPath, Digest, Option<Highlighter>)>);

impl Trees {
    fn colour(&mut self, (path, digest, index): &Block, source: Arc<Source>) -> Spans {
        let last = ((index + 1) * BLOCK).min(source.line_count());
        let known = self.0.iter().position(|tree| (&tree.0, &tree.1) == (path, digest));
        let tree = known.and_then(|at| self.0.remove(at));
        let tree = tree.unwrap_or_else(|| (path.clone(), *digest, Highlighter::new(path, source)));
        let spans = tree.2.as_ref().map(|it| it.spans(LineRange::new(index * BLOCK + 1, last)));
        self.0.truncate(TREES_KEPT - 1);
        self.0.push_front(tree);
        spans.unwrap_or_default()
    }
}
