//! Splits source text into words, quickly and in the same way for every language.

/// As many as a mask has bits.
const BLOCK: usize = u64::BITS as usize;

/// Calls `visit` with the start and the end of each word. A block of bytes is classified at once,
/// so that the work goes with the words and not with their letters.
pub fn for_each_word(text: &[u8], mut visit: impl FnMut(usize, usize)) {
    let (blocks, rest) = text.as_chunks::<BLOCK>();
    let mut last = [b' '; BLOCK];
    last[..rest.len()].copy_from_slice(rest);
    let mut start = None;
    for (index, block) in blocks.iter().chain([&last]).enumerate() {
        let in_word = word_mask(block);
        let follows_word = in_word << 1 | u64::from(start.is_some());
        let mut edges = in_word ^ follows_word;
        while edges != 0 {
            let at = index * BLOCK + edges.trailing_zeros() as usize;
            edges &= edges - 1;
            match start.take() {
                Some(start) => visit(start, at),
                None => start = Some(at),
            }
        }
    }
}

/// Where a text has a word, and not merely a longer one with the same letters.
pub fn places_of_word(text: &[u8], word: &str) -> Vec<usize> {
    let is_in_word =
        |at: Option<usize>| at.and_then(|at| text.get(at)).is_some_and(|it| is_word_byte(*it));
    let stands_alone =
        |at: &usize| !is_in_word(at.checked_sub(1)) && !is_in_word(Some(at + word.len()));
    memchr::memmem::find_iter(text, word).filter(stands_alone).collect()
}

/// The longest word of a name: `valid` for `valid?`, `secret` for `#secret`.
pub fn searchable(name: &str) -> &str {
    let words = name.split(|c: char| c.is_ascii() && !is_word_byte(c as u8));
    words.max_by_key(|word| word.len()).unwrap_or_default()
}

/// Has no branch, so that the compiler can test many bytes in one instruction.
fn is_word_byte(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() | (byte == b'_') | !byte.is_ascii()
}

/// A bit for each byte that is part of a word.
fn word_mask(block: &[u8; BLOCK]) -> u64 {
    /// Multiplying by this gathers the low bits of eight bytes in the top byte.
    const GATHER: u64 = 0x0102_0408_1020_4080;
    let flags = block.map(|byte| u8::from(is_word_byte(byte)));
    let (eights, _) = flags.as_chunks::<8>();
    let gathered = |at: usize| (u64::from_le_bytes(eights[at]).wrapping_mul(GATHER) >> 56) as u8;
    u64::from_le_bytes(std::array::from_fn(gathered))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn words_are_found_across_every_boundary() {
        for padding in 0..130 {
            let text = format!("{}déjà_vu(x9).z", " ".repeat(padding));
            let mut words = Vec::new();
            for_each_word(text.as_bytes(), |start, end| words.push(&text[start..end]));
            assert_eq!(words, ["déjà_vu", "x9", "z"]);
        }
    }
}
