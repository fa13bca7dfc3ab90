//! Writes comments as their words, so that wrapping and indenting them changes nothing.

use bstr::ByteSlice;

use super::fingerprint::write_number;
use super::spelling::{Quoted, words};

#[derive(Default)]
pub struct Prose<'a> {
    /// How many tokens came before the last comment.
    place: u32,
    /// What the last line began with: `//`, `*`, `#`.
    opener: &'a [u8],
}

impl<'a> Prose<'a> {
    /// `place` is the number of tokens before the comment.
    pub fn write(&mut self, comment: &'a [u8], place: u32, out: &mut Vec<u8>) {
        if self.place != place {
            self.place = place;
            out.push(b'\n');
            write_number(place, out);
        }
        // Even an empty comment differs from none.
        if out.is_empty() {
            out.push(b' ');
        }
        for line in Quoted::read(comment).map_or(comment, |string| string.content).lines() {
            let line = line.trim_ascii();
            let (opener, text) = line.split_at(line.find_not_byteset("/#*!").unwrap_or(line.len()));
            let unless_repeated = if opener == self.opener { &[] } else { opener };
            self.opener = opener;
            for word in words(unless_repeated).chain(words(text)) {
                out.extend_from_slice(word);
                out.push(b' ');
            }
        }
    }
}
