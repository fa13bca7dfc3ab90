//! Paths inside a repository: bytes, relative to its top, separated by `/`.

use std::ffi::OsStr;
use std::fmt;
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::Arc;

use bstr::{BStr, ByteSlice, ByteVec};
use serde::{Deserialize, Deserializer, Serialize, Serializer};

use super::text::{SafeText, sanitize_code};

#[derive(Clone, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct RepoPath(Arc<[u8]>);

impl RepoPath {
    pub fn new(bytes: impl AsRef<[u8]>) -> Self {
        Self(bytes.as_ref().into())
    }

    /// Undoes [`Self::escaped`].
    pub fn from_escaped(text: &str) -> Self {
        Self::new(Vec::unescape_bytes(text))
    }

    pub fn as_bytes(&self) -> &[u8] {
        &self.0
    }

    pub fn as_path(&self) -> &Path {
        Path::new(OsStr::from_bytes(&self.0))
    }

    pub fn file_name(&self) -> &BStr {
        self.0[self.0.rfind_byte(b'/').map_or(0, |slash| slash + 1)..].as_bstr()
    }

    /// Empty at the top of the repository.
    pub fn directory(&self) -> &BStr {
        self.0[..self.0.rfind_byte(b'/').unwrap_or(0)].as_bstr()
    }

    pub fn extension(&self) -> Option<&str> {
        let name = self.file_name();
        let dot = name.rfind_byte(b'.').filter(|dot| *dot > 0)?;
        name[dot + 1..].to_str().ok()
    }

    /// Whether this is `prefix` or lies below it. The empty path holds everything.
    pub fn is_within(&self, prefix: &Self) -> bool {
        self.as_path().starts_with(prefix.as_path())
    }

    /// Text from which the exact bytes can be recovered: a backslash is doubled, and a byte that
    /// is not UTF-8 reads `\xNN`.
    pub fn escaped(&self) -> String {
        let mut text = String::with_capacity(self.0.len());
        for chunk in <[u8]>::utf8_chunks(&self.0) {
            text += &chunk.valid().replace('\\', "\\\\");
            text.extend(chunk.invalid().escape_bytes());
        }
        text
    }

    pub fn safe(&self) -> SafeText {
        sanitize_code(&self.0)
    }
}

impl From<&str> for RepoPath {
    fn from(text: &str) -> Self {
        Self::new(text)
    }
}

impl std::borrow::Borrow<[u8]> for RepoPath {
    fn borrow(&self) -> &[u8] {
        &self.0
    }
}

/// For people: anything invisible shows as a marker.
impl fmt::Display for RepoPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.safe().fmt(f)
    }
}

impl fmt::Debug for RepoPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.as_bstr().fmt(f)
    }
}

impl Serialize for RepoPath {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.serialize_str(&self.escaped())
        } else {
            serializer.serialize_bytes(&self.0)
        }
    }
}

impl<'de> Deserialize<'de> for RepoPath {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        if deserializer.is_human_readable() {
            Ok(Self::from_escaped(&String::deserialize(deserializer)?))
        } else {
            <&[u8]>::deserialize(deserializer).map(Self::new)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn any_name_survives_being_stored() {
        for name in [&b"caf\xe9.py"[..], br"caf\xE9.py", b"a\\n\nb", "日本語.py".as_bytes()] {
            let path = RepoPath::new(name);
            assert_eq!(RepoPath::from_escaped(&path.escaped()), path);
        }
    }

    #[test]
    fn a_prefix_holds_whole_components() {
        let path = RepoPath::from("src/app/mod.rs");
        assert!(path.is_within(&"src/app".into()) && path.is_within(&"".into()));
        assert!(!path.is_within(&"src/ap".into()));
    }
}
