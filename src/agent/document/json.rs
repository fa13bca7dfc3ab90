//! Reads JSON strictly: within the limits of size and depth, and with no key given twice.

use std::fmt;

use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};
use serde_json::{Map, Value};

use super::faults::{Faults, JsonPath};
use super::{MAX_BYTES, MAX_DEPTH};

pub(super) fn parse(bytes: &[u8], faults: &mut Faults) -> Option<Value> {
    let outcome = read(bytes, faults);
    outcome.map_err(|(problem, fix)| faults.add(&JsonPath::root(), problem, Some(fix.into()))).ok()
}

fn read(bytes: &[u8], faults: &mut Faults) -> Result<Value, (String, &'static str)> {
    if bytes.len() as u64 > MAX_BYTES {
        return Err((format!("larger than the limit of {MAX_BYTES} bytes"), "say less"));
    }
    let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
    if malformed {
        return Err(("not valid UTF-8".to_owned(), "save it as UTF-8"));
    }
    let mut reader = serde_json::Deserializer::from_str(&text);
    Strict { at: JsonPath::root(), depth: 0, faults }
        .deserialize(&mut reader)
        .and_then(|json| reader.end().map(|()| json))
        .map_err(|error| {
            let fix = "write one JSON object, with no comments, trailing commas or code fence";
            (format!("cannot be read as JSON: {error}"), fix)
        })
}

struct Strict<'a> {
    at: JsonPath,
    depth: usize,
    faults: &'a mut Faults,
}

impl Strict<'_> {
    fn inner(&mut self, at: JsonPath) -> Strict<'_> {
        Strict { at, depth: self.depth + 1, faults: self.faults }
    }
}

impl<'de> DeserializeSeed<'de> for Strict<'_> {
    type Value = Value;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Value, D::Error> {
        if self.depth > MAX_DEPTH {
            return Err(D::Error::custom(format!("nested deeper than the limit of {MAX_DEPTH}")));
        }
        deserializer.deserialize_any(self)
    }
}

macro_rules! scalars {
    ($($method:ident: $scalar:ty,)*) => {
        $(fn $method<E>(self, scalar: $scalar) -> Result<Value, E> {
            Ok(scalar.into())
        })*
    };
}

impl<'de> Visitor<'de> for Strict<'_> {
    type Value = Value;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("a JSON value")
    }

    scalars! { visit_bool: bool, visit_i64: i64, visit_u64: u64, visit_f64: f64, visit_str: &str, }

    fn visit_unit<E>(self) -> Result<Value, E> {
        Ok(Value::Null)
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut list: A) -> Result<Value, A::Error> {
        let mut elements = Vec::new();
        while let Some(next) = list.next_element_seed(self.inner(self.at.index(elements.len())))? {
            elements.push(next);
        }
        Ok(elements.into())
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut object: A) -> Result<Value, A::Error> {
        let mut fields = Map::new();
        while let Some(key) = object.next_key::<String>()? {
            let at = self.at.field(&key);
            if fields.contains_key(&key) {
                self.faults.add(&at, "this field is given twice", Some("keep one".to_owned()));
            }
            fields.insert(key, object.next_value_seed(self.inner(at))?);
        }
        Ok(fields.into())
    }
}
