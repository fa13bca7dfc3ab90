//! Finds syntax colours on another thread, the newest request first, and keeps them. Until they
//! are ready the screen does without.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::Arc;

use crossbeam_channel::{Receiver, Sender};
use rustc_hash::FxHashMap;

use crate::domain::diff::Excerpt;
use crate::domain::digest::Digest;
use crate::domain::path::RepoPath;
use crate::domain::source::{LineRange, Source};
use crate::syntax::{Highlight, Highlighter};

/// Lines that are coloured in one go.
const BLOCK_LINES: u32 = 128;
const BLOCKS_KEPT: usize = 1024;
const FILES_KEPT: usize = 6;
/// Older requests are for code that has since left the screen.
const REQUESTS_KEPT: usize = 24;

/// Bytes of a source, and what they are.
type Span = (Range<usize>, Highlight);

/// One version of a file. Its path decides its language.
#[derive(Clone, PartialEq, Eq, Hash)]
struct File {
    path: RepoPath,
    content: Digest,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Block {
    file: File,
    index: u32,
}

impl Block {
    fn around(line: u32, excerpt: &Excerpt) -> Self {
        let file = File { path: excerpt.path.clone(), content: excerpt.source.digest() };
        Self { file, index: line.saturating_sub(1) / BLOCK_LINES }
    }
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Need {
    Soon,
    /// It is on screen.
    Now,
}

struct Request {
    block: Block,
    source: Arc<Source>,
    need: Need,
}

/// The answer to a request, to be handed to [`Colours::absorb`].
pub struct Coloured {
    block: Block,
    /// None if the request was dropped for newer ones.
    spans: Option<Vec<Span>>,
}

pub struct Colours {
    requests: Sender<Request>,
    blocks: FxHashMap<Block, Colouring>,
}

enum Colouring {
    Awaited(Need),
    Known(Vec<Span>),
}

impl Colours {
    pub fn start(deliver: impl Fn(Coloured) + Send + 'static) -> Self {
        let (requests, inbox) = crossbeam_channel::unbounded();
        std::thread::spawn(move || serve(&inbox, deliver));
        Self { requests, blocks: FxHashMap::default() }
    }

    /// True if the screen may have been waiting for it.
    pub fn absorb(&mut self, Coloured { block, spans }: Coloured) -> bool {
        let before = match spans {
            Some(spans) => self.blocks.insert(block, Colouring::Known(spans)),
            None => self.blocks.remove(&block),
        };
        !matches!(before, Some(Colouring::Awaited(Need::Soon)))
    }

    /// Starts on the colours around a line, unless they are known or under way.
    pub fn want(&mut self, excerpt: &Excerpt, line: u32, need: Need) {
        let block = Block::around(line, excerpt);
        if line > excerpt.source.line_count() {
            return;
        }
        match self.blocks.get_mut(&block) {
            Some(Colouring::Known(_)) => {}
            Some(Colouring::Awaited(earlier)) => *earlier = need.max(*earlier),
            None => self.request(Request { block, source: excerpt.source.clone(), need }),
        }
    }

    fn request(&mut self, request: Request) {
        if self.blocks.len() >= BLOCKS_KEPT {
            self.blocks.clear();
        }
        self.blocks.insert(request.block.clone(), Colouring::Awaited(request.need));
        let _ = self.requests.send(request);
    }

    /// The known colours that touch `bytes` of the source, which lie within `line`.
    pub fn of(&self, excerpt: &Excerpt, line: u32, bytes: &Range<usize>) -> &[Span] {
        let Some(Colouring::Known(spans)) = self.blocks.get(&Block::around(line, excerpt)) else {
            return &[];
        };
        let spans = &spans[spans.partition_point(|(span, _)| span.end <= bytes.start)..];
        &spans[..spans.partition_point(|(span, _)| span.start < bytes.end)]
    }
}

fn serve(inbox: &Receiver<Request>, deliver: impl Fn(Coloured)) {
    let mut parsed = Parsed::default();
    let mut waiting = Vec::new();
    while let Some(Request { block, source, .. }) = waiting.pop().or_else(|| inbox.recv().ok()) {
        let spans = parsed.colour(&block, source);
        deliver(Coloured { block, spans: Some(spans) });
        waiting.extend(inbox.try_iter());
        waiting.sort_by_key(|request| request.need);
        for stale in waiting.drain(..waiting.len().saturating_sub(REQUESTS_KEPT)) {
            deliver(Coloured { block: stale.block, spans: None });
        }
    }
}

/// The files that were coloured last, the latest first. Not every file has a highlighter.
#[derive(Default)]
struct Parsed(VecDeque<(File, Option<Highlighter>)>);

impl Parsed {
    fn colour(&mut self, Block { file, index }: &Block, source: Arc<Source>) -> Vec<Span> {
        let last = ((index + 1) * BLOCK_LINES).min(source.line_count());
        let known = self.0.iter().position(|(known, _)| known == file);
        let highlighter = match known.and_then(|at| self.0.remove(at)) {
            Some((_, highlighter)) => highlighter,
            None => Highlighter::new(&file.path, source),
        };
        let spans =
            highlighter.as_ref().map(|it| it.spans(LineRange::new(index * BLOCK_LINES + 1, last)));
        self.0.truncate(FILES_KEPT - 1);
        self.0.push_front((file.clone(), highlighter));
        spans.unwrap_or_default()
    }
}
