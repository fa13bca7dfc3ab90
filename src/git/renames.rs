//! Pairs removed files with the added ones that they became, without comparing all with all.

use std::cmp::{Ordering, Reverse};
use std::hash::{BuildHasher, Hash};

use bstr::ByteSlice;
use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::objects::is_regular;
use crate::domain::digest::Digest;
use crate::domain::path::RepoPath;
use crate::domain::snapshot::{Mode, Version};

/// The share of the larger file that both must have, in thousandths. Git asks as much.
const MIN_LIKENESS: u64 = 500;
/// A line that more removed files have than this says nothing about which one was renamed.
const MAX_OWNERS: usize = 16;
/// An added file is compared with this many removed ones: those that share most with it.
const MAX_COMPARISONS: usize = 4;
/// A long line counts in pieces of this many bytes.
const PIECE_BYTES: usize = 64;

pub struct File<'a> {
    pub path: &'a RepoPath,
    pub version: &'a Version,
}

impl File<'_> {
    /// Equal for files with the same content. Empty files have none to go by.
    fn content_key(&self) -> Option<(Digest, bool)> {
        let is_empty = self.version.source().is_some_and(|it| it.bytes().is_empty());
        (!is_empty).then(|| (self.version.digest(), self.version.mode == Mode::Symlink))
    }
}

/// A removed file and the added one that it became, each by its index.
#[derive(Debug, Clone, Copy)]
pub struct Rename {
    pub removed: usize,
    pub added: usize,
}

pub fn pair(removed: &[File<'_>], added: &[File<'_>]) -> Vec<Rename> {
    if removed.is_empty() || added.is_empty() {
        return Vec::new();
    }
    let mut pairs = Pairs { removed: Side::of(removed), added: Side::of(added), found: Vec::new() };
    // Among equals, the one that kept its name was moved.
    pairs.join_by(|file| Some((file.content_key()?, file.path.file_name())));
    pairs.join_by(File::content_key);
    pairs.join_similar();
    pairs.found
}

struct Pairs<'a> {
    removed: Side<'a>,
    added: Side<'a>,
    found: Vec<Rename>,
}

struct Side<'a> {
    files: &'a [File<'a>],
    is_paired: Vec<bool>,
}

impl<'a> Side<'a> {
    fn of(files: &'a [File<'a>]) -> Self {
        Self { files, is_paired: vec![false; files.len()] }
    }

    fn unpaired(&self) -> Vec<(usize, &'a File<'a>)> {
        self.files.iter().enumerate().filter(|(index, _)| !self.is_paired[*index]).collect()
    }
}

impl<'a> Pairs<'a> {
    fn join(&mut self, removed: usize, added: usize) {
        if !self.removed.is_paired[removed] && !self.added.is_paired[added] {
            self.removed.is_paired[removed] = true;
            self.added.is_paired[added] = true;
            self.found.push(Rename { removed, added });
        }
    }

    /// Pairs files of equal key, in order.
    fn join_by<K: Hash + Eq>(&mut self, key: impl Fn(&File<'a>) -> Option<K>) {
        let removed = self.removed.unpaired().into_iter().rev();
        let mut waiting =
            removed.filter_map(|(old, file)| Some((key(file)?, old))).into_group_map();
        for (new, file) in self.added.unpaired() {
            if let Some(old) = key(file).and_then(|key| waiting.get_mut(&key)?.pop()) {
                self.join(old, new);
            }
        }
    }

    /// Pairs files that share most of their lines, the most alike first.
    fn join_similar(&mut self) {
        let print = |(position, file)| Fingerprint::of(position, file);
        let removed: Vec<_> = self.removed.unpaired().into_par_iter().map(print).collect();
        if removed.is_empty() {
            return;
        }
        let index = Index::new(removed);
        let added = self.added.unpaired().into_par_iter().map(print);
        let mut matches: Vec<_> = added.flat_map_iter(|new| index.matches(&new)).collect();
        matches.sort_unstable_by_key(|it| (Reverse((it.likeness, it.kept_name)), it.old, it.new));
        for Match { old, new, .. } in matches {
            self.join(old, new);
        }
    }
}

struct Match {
    old: usize,
    new: usize,
    likeness: u64,
    kept_name: bool,
}

/// A file's lines without their order or indentation.
struct Fingerprint {
    position: usize,
    name: u64,
    /// The hash and the length of each, sorted.
    pieces: Vec<(u64, u32)>,
    bytes: u64,
}

impl Fingerprint {
    fn of(position: usize, file: &File<'_>) -> Self {
        let source = file.version.source().filter(|_| is_regular(file.version.mode));
        let lines = source.into_iter().flat_map(|source| source.bytes().lines());
        let mut pieces: Vec<_> = lines
            .flat_map(|line| line.trim_ascii().chunks(PIECE_BYTES))
            .map(|piece| (FxBuildHasher.hash_one(piece), piece.len() as u32))
            .collect();
        pieces.sort_unstable();
        let bytes = pieces.iter().map(|(_, length)| u64::from(*length)).sum();
        Self { position, name: FxBuildHasher.hash_one(file.path.file_name()), pieces, bytes }
    }

    fn likeness(&self, other: &Self) -> u64 {
        let (mut ours, mut theirs, mut shared) = (&self.pieces[..], &other.pieces[..], 0);
        while let ([a, our_rest @ ..], [b, their_rest @ ..]) = (ours, theirs) {
            match a.cmp(b) {
                Ordering::Less => ours = our_rest,
                Ordering::Greater => theirs = their_rest,
                Ordering::Equal => {
                    (ours, theirs, shared) = (our_rest, their_rest, shared + u64::from(a.1));
                }
            }
        }
        shared * 1000 / self.bytes.max(other.bytes).max(1)
    }

    /// What to look a file up by, each with its weight. A name outweighs any line.
    fn keys(&self) -> impl Iterator<Item = (u64, u64)> {
        let pieces = self.pieces.iter().dedup().map(|(hash, length)| (*hash, u64::from(*length)));
        pieces.chain([(self.name, PIECE_BYTES as u64 + 1)])
    }
}

/// The removed files, by the lines that they have.
struct Index {
    prints: Vec<Fingerprint>,
    owners: FxHashMap<u64, Vec<usize>>,
}

impl Index {
    fn new(prints: Vec<Fingerprint>) -> Self {
        let mut owners = FxHashMap::<_, Vec<_>>::default();
        for (owner, print) in prints.iter().enumerate() {
            print.keys().for_each(|(key, _)| owners.entry(key).or_default().push(owner));
        }
        owners.retain(|_, owners| owners.len() <= MAX_OWNERS);
        Self { prints, owners }
    }

    /// The removed files that `new` is enough like.
    fn matches(&self, new: &Fingerprint) -> Vec<Match> {
        let mut shared = FxHashMap::<usize, u64>::default();
        for (key, weight) in new.keys() {
            for owner in self.owners.get(&key).into_iter().flatten() {
                *shared.entry(*owner).or_default() += weight;
            }
        }
        let ranked = shared.into_iter().map(|(owner, weight)| (Reverse(weight), owner));
        let likeliest = ranked.k_smallest(MAX_COMPARISONS).map(|(_, owner)| &self.prints[owner]);
        let compare = |old: &Fingerprint| Match {
            old: old.position,
            new: new.position,
            likeness: old.likeness(new),
            kept_name: old.name == new.name,
        };
        likeliest.map(compare).filter(|it| it.likeness >= MIN_LIKENESS).collect()
    }
}
