//! Turns bytes into the text that git would store, or says why they have none.

use std::sync::Arc;

use bstr::{BString, ByteSlice};

use crate::domain::digest::Digest;
use crate::domain::snapshot::Content;
use crate::domain::source::Source;

/// Git takes a file for binary when it finds a NUL among this many bytes at its start.
const SNIFFED_BYTES: usize = 8000;

/// Such a file is still text while fewer than one byte in this many is unprintable, so that a NUL
/// in a comment hides no code.
const BYTES_PER_STRAY: usize = 32;

/// The longer marks come first, since they begin like the shorter ones.
const BYTE_ORDER_MARKS: [(&[u8], &str); 4] = [
    (b"\xff\xfe\0\0", "UTF-32LE"),
    (b"\0\0\xfe\xff", "UTF-32BE"),
    (b"\xff\xfe", "UTF-16LE"),
    (b"\xfe\xff", "UTF-16BE"),
];

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Decoded {
    pub content: Content,
    pub form: Form,
}

/// What the content was made from.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Form {
    Plain,
    /// Text that git takes for binary.
    WithNul,
    /// Text that git stores in this encoding, after a byte order mark.
    Wide(&'static str),
    Binary {
        bytes: u64,
    },
    Oversized {
        bytes: u64,
    },
    /// Why there is nothing to show.
    Unavailable(Arc<str>),
}

impl Decoded {
    pub fn text(bytes: impl Into<Vec<u8>>, form: Form) -> Self {
        Self { content: Content::Text(Arc::new(Source::new(bytes))), form }
    }

    pub fn opaque(digest: Digest, form: Form) -> Self {
        Self { content: Content::Opaque(digest), form }
    }

    pub fn has_crlf(&self) -> bool {
        matches!(&self.content, Content::Text(source) if source.bytes().contains_str("\r\n"))
    }
}

/// What git does to a file on its way from the worktree to the index.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Conversion {
    pub encoding: Option<BString>,
    pub endings: Endings,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Endings {
    #[default]
    Kept,
    Normalized,
    NormalizedIfText,
}

/// Whether `bytes` mean the same under every conversion.
pub fn needs_no_conversion(bytes: &[u8]) -> bool {
    memchr::memchr(b'\r', bytes).is_none() && is_plain_utf8(bytes)
}

/// Such bytes are never decoded as anything else, which could only turn code into gibberish.
fn is_plain_utf8(bytes: &[u8]) -> bool {
    memchr::memchr2(0, 0x1b, bytes).is_none() && bytes.is_utf8()
}

impl Conversion {
    pub fn apply(&self, bytes: Vec<u8>) -> Vec<u8> {
        let decoded = self.encoding.as_ref().and_then(|name| transcode(&bytes, name));
        let bytes = decoded.map_or(bytes, String::into_bytes);
        let has_lone_cr = || bytes.find_iter("\r").count() != bytes.find_iter("\r\n").count();
        match self.endings {
            Endings::Kept => bytes,
            Endings::NormalizedIfText if bytes.contains(&0) || has_lone_cr() => bytes,
            _ => bytes.replace("\r\n", "\n"),
        }
    }
}

/// Reads bytes as git stores them.
pub fn decode(bytes: Vec<u8>) -> Decoded {
    if let Some((name, text)) = byte_order_mark(&bytes)
        .and_then(|(name, _)| Some((name, transcode(&bytes, name.as_bytes())?)))
        .filter(|(_, text)| !text.contains('\0'))
    {
        return Decoded::text(text, Form::Wide(name));
    }
    if !bytes[..bytes.len().min(SNIFFED_BYTES)].contains(&0) {
        return Decoded::text(bytes, Form::Plain);
    }
    if is_mostly_text(&bytes) {
        return Decoded::text(bytes, Form::WithNul);
    }
    Decoded::opaque(Digest::of(&bytes), Form::Binary { bytes: bytes.len() as u64 })
}

fn is_mostly_text(bytes: &[u8]) -> bool {
    let is_stray = |byte: &u8| byte.is_ascii_control() && !byte.is_ascii_whitespace();
    let mut strays = 0;
    <[u8]>::utf8_chunks(bytes).all(|chunk| {
        strays += chunk.invalid().len() + chunk.valid().bytes().filter(is_stray).count();
        strays * BYTES_PER_STRAY < bytes.len()
    })
}

/// The encoding that a mark at the start declares, and what follows the mark.
fn byte_order_mark(bytes: &[u8]) -> Option<(&'static str, &[u8])> {
    BYTE_ORDER_MARKS.iter().find_map(|(mark, name)| Some((*name, bytes.strip_prefix(*mark)?)))
}

/// Nothing, unless the encoding is known and all of `bytes` are valid in it.
fn transcode(bytes: &[u8], name: &[u8]) -> Option<String> {
    let mut name = name.to_str().ok()?.to_uppercase().replace(['-', '_'], "");
    let mut body = bytes;
    if let Some((marked, rest)) = byte_order_mark(bytes).filter(|_| name.starts_with("UTF")) {
        (name, body) = (marked.replace('-', ""), rest);
    }
    if !body.is_empty() && is_plain_utf8(body) {
        return None;
    }
    let encoding = match name.as_str() {
        "UTF32LE" => return from_utf32(body, u32::from_le_bytes),
        "UTF32BE" => return from_utf32(body, u32::from_be_bytes),
        "LATIN1" | "ISO88591" => return Some(encoding_rs::mem::decode_latin1(body).into_owned()),
        other => encoding_named(other)?,
    };
    encoding.decode_without_bom_handling_and_without_replacement(body).map(Into::into)
}

/// Git's names are iconv's, in which dashes are optional. `name` has none.
fn encoding_named(name: &str) -> Option<&'static encoding_rs::Encoding> {
    let label = match name {
        "SHIFTJIS" | "CP932" => "sjis".to_owned(),
        "CP936" => "gbk".to_owned(),
        "CP949" => "euc-kr".to_owned(),
        "CP950" => "big5".to_owned(),
        _ => ["UTF", "WINDOWS", "EUC", "KOI8", "ISO8859", "ISO2022"]
            .iter()
            .find_map(|family| Some(format!("{family}-{}", name.strip_prefix(family)?)))
            .map_or(name.to_owned(), |label| label.replace("ISO", "ISO-")),
    };
    encoding_rs::Encoding::for_label(label.as_bytes())
}

fn from_utf32(bytes: &[u8], unit: fn([u8; 4]) -> u32) -> Option<String> {
    let (units, []) = bytes.as_chunks() else { return None };
    units.iter().map(|bytes| char::from_u32(unit(*bytes))).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_declared_encoding_is_decoded_under_any_of_its_spellings() {
        for (name, bytes, text) in [
            ("UTF-16", &b"\xfe\xff\0a\0\n"[..], "a\n"),
            ("utf-16le", b"a\0\n\0", "a\n"),
            ("UTF-16LE-BOM", b"\xff\xfea\0", "a"),
            ("UTF-32", b"\xff\xfe\0\0a\0\0\0", "a"),
            ("ISO-8859-1", b"caf\xe9\x80", "café\u{80}"),
            ("iso8859-15", b"\xa4", "€"),
            ("windows-1251", b"\xe4\xe0", "да"),
            ("CP1252", b"\x80", "€"),
            ("SHIFT-JIS", b"\x93\xfa", "日"),
            ("EUC-JP", b"\xc6\xfc", "日"),
        ] {
            assert_eq!(transcode(bytes, name.as_bytes()).as_deref(), Some(text), "{name}");
        }
    }

    #[test]
    fn code_cannot_be_disguised_as_wide_text_or_binary() {
        assert_eq!(transcode(b"run(evil)\n", b"UTF-16LE"), None);
        assert_eq!(decode(b"\xff\xfe\nrun(evil)".to_vec()).form, Form::Plain);
        let commented = b"// \0\nfunction total(items) { return run(evil) }\n";
        assert_eq!(decode(commented.to_vec()).form, Form::WithNul);
        assert_eq!(decode(b"\x89PNG\0\0\0\r".to_vec()).form, Form::Binary { bytes: 8 });
    }
}
