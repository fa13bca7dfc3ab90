//! Pairs removed files with the added ones that they became, without comparing all with all.

use std::cmp::{Ordering, Reverse};
use std::hash::BuildHasher;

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

/// Each pair is an index into `removed` and one into `added`.
pub fn pair(removed: &[File<'_>], added: &[File<'_>]) -> Vec<(usize, usize)> {
    if removed.is_empty() || added.is_empty() {
        return Vec::new();
    }
    let mut pairs =
        Pairs { found: Vec::new(), taken: [vec![false; removed.len()], vec![false; added.len()]] };
    // Among equals, the one that kept its name was moved.
    pairs.join_by(removed, added, |file| {
        Some((file.content_key()?, file.path.file_name().to_owned()))
    });
    pairs.join_by(removed, added, |file| file.content_key());
    pairs.join_similar(removed, added);
    pairs.found
}

struct Pairs {
    found: Vec<(usize, usize)>,
    taken: [Vec<bool>; 2],
}

impl Pairs {
    fn join(&mut self, old: usize, new: usize) {
        if !self.taken[0][old] && !self.taken[1][new] {
            (self.taken[0][old], self.taken[1][new]) = (true, true);
            self.found.push((old, new));
        }
    }

    fn free(&self, side: usize) -> Vec<usize> {
        self.taken[side].iter().positions(|taken| !taken).collect()
    }

    fn join_by<K: std::hash::Hash + Eq>(
        &mut self,
        removed: &[File<'_>],
        added: &[File<'_>],
        key: impl Fn(&File<'_>) -> Option<K>,
    ) {
        let keyed =
            self.free(0).into_iter().rev().filter_map(|old| Some((key(&removed[old])?, old)));
        let mut waiting = keyed.into_group_map();
        for new in self.free(1) {
            if let Some(old) = key(&added[new]).and_then(|key| waiting.get_mut(&key)?.pop()) {
                self.join(old, new);
            }
        }
    }

    fn join_similar(&mut self, removed: &[File<'_>], added: &[File<'_>]) {
        let free = self.free(0);
        if free.is_empty() {
            return;
        }
        let index =
            Index::new(free.into_par_iter().map(|old| Print::of(old, &removed[old])).collect());
        let mut matches: Vec<_> = (self.free(1).into_par_iter())
            .flat_map_iter(|new| {
                let print = Print::of(new, &added[new]);
                index.likely(&print).map(move |old| {
                    let kept_name = old.name == print.name;
                    (Reverse((old.likeness(&print), kept_name)), old.position, new)
                })
            })
            .filter(|(Reverse((likeness, _)), ..)| *likeness >= MIN_LIKENESS)
            .collect();
        matches.sort_unstable();
        for (_, old, new) in matches {
            self.join(old, new);
        }
    }
}

/// A file's lines without their order or indentation.
struct Print {
    position: usize,
    name: u64,
    /// The hash and the length of each, sorted.
    pieces: Vec<(u64, u32)>,
    bytes: u64,
}

impl Print {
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
    prints: Vec<Print>,
    owners: FxHashMap<u64, Vec<usize>>,
}

impl Index {
    fn new(prints: Vec<Print>) -> Self {
        let mut owners = FxHashMap::<_, Vec<_>>::default();
        for (owner, print) in prints.iter().enumerate() {
            print.keys().for_each(|(key, _)| owners.entry(key).or_default().push(owner));
        }
        owners.retain(|_, owners| owners.len() <= MAX_OWNERS);
        Self { prints, owners }
    }

    fn likely<'a>(&'a self, print: &Print) -> impl Iterator<Item = &'a Print> + use<'a> {
        let mut shared = FxHashMap::<usize, u64>::default();
        for (key, weight) in print.keys() {
            for owner in self.owners.get(&key).into_iter().flatten() {
                *shared.entry(*owner).or_default() += weight;
            }
        }
        let ranked = shared.into_iter().map(|(owner, weight)| (Reverse(weight), owner));
        ranked.k_smallest(MAX_COMPARISONS).map(|(_, owner)| &self.prints[owner])
    }
}
