//! Walks XML as a flat run of tags and text. Expands no entity that a document defines itself.

use quick_xml::XmlVersion;
use quick_xml::escape::resolve_xml_entity;
use quick_xml::events::{BytesStart, Event};
use quick_xml::reader::Reader;

use crate::domain::error::{Error, Result};

pub enum Piece<'a> {
    Open(&'a str, Tag<'a>),
    Text(&'a str),
    Close(&'a str),
}

pub struct Tag<'a>(&'a BytesStart<'a>);

impl Tag<'_> {
    pub fn attribute(&self, name: &str) -> Option<String> {
        let found = self.0.try_get_attribute(name).ok()??;
        let value = found.normalized_value(XmlVersion::Implicit1_0);
        Some(value.unwrap_or_else(|_| found.value.clone()).into_owned())
    }
}

/// The name of the outermost element, if the text is XML.
pub fn root(text: &str) -> Option<String> {
    let mut reader = Reader::from_str(Some(text).filter(|it| it.trim_start().starts_with('<'))?);
    loop {
        match reader.read_event().ok()? {
            Event::Start(tag) | Event::Empty(tag) => return Some(tag.local_name().to_string()),
            Event::Eof => return None,
            _ => {}
        }
    }
}

/// A file that is cut short is an error, since half a report would pass for a whole one.
pub fn walk(text: &str, mut visit: impl FnMut(Piece<'_>) -> Result<(), String>) -> Result<()> {
    let mut reader = Reader::from_str(text);
    reader.config_mut().expand_empty_elements = true;
    reader.config_mut().allow_dangling_amp = true;
    let mut depth = 0_usize;
    let problem = loop {
        let visited = match reader.read_event() {
            Ok(Event::Start(tag)) => {
                depth += 1;
                visit(Piece::Open(tag.local_name().into_inner(), Tag(&tag)))
            }
            Ok(Event::End(tag)) => {
                depth = depth.saturating_sub(1);
                visit(Piece::Close(tag.local_name().into_inner()))
            }
            Ok(Event::Text(text)) => visit(Piece::Text(&text.xml10_content())),
            Ok(Event::CData(text)) => visit(Piece::Text(&text.xml10_content())),
            Ok(Event::GeneralRef(name)) => match name.resolve_char_ref() {
                Ok(Some(c)) => visit(Piece::Text(c.encode_utf8(&mut [0; 4]))),
                _ => visit(Piece::Text(resolve_xml_entity(&name).unwrap_or("\u{fffd}"))),
            },
            Ok(Event::Eof) if depth == 0 => return Ok(()),
            Ok(Event::Eof) => Err("the file is cut short".to_owned()),
            Ok(_) => Ok(()),
            Err(error) => Err(error.to_string()),
        };
        if let Err(problem) = visited {
            break problem;
        }
    };
    let read = text.bytes().take(reader.buffer_position() as usize);
    Err(damaged(read.filter(|byte| *byte == b'\n').count() + 1, &problem))
}

pub fn damaged(line: usize, problem: &str) -> Error {
    Error::new(format!("line {line}: {problem}")).hint("have the test runner write it again")
}
