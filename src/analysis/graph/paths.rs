//! Arithmetic on paths inside the repository. The top of the repository is the empty path.

use bstr::ByteSlice;

/// Without the extension.
pub fn stem(path: &[u8]) -> &[u8] {
    match path.iter().rposition(|byte| matches!(byte, b'.' | b'/')) {
        Some(dot) if path[dot] == b'.' => &path[..dot],
        _ => path,
    }
}

/// The directory, and the last component.
pub fn split_last(path: &[u8]) -> (&[u8], &[u8]) {
    path.rfind_byte(b'/').map_or((b"", path), |slash| (&path[..slash], &path[slash + 1..]))
}

/// A path, then each directory above it, up to the top.
pub fn ancestors(path: &[u8]) -> impl Iterator<Item = &[u8]> {
    std::iter::successors(Some(path), |path| (!path.is_empty()).then(|| split_last(path).0))
}

/// Whether a path ends in these whole components.
pub fn has_tail(path: &[u8], tail: &[u8]) -> bool {
    path.strip_suffix(tail).is_some_and(|head| head.is_empty() || head.ends_with(b"/"))
}

/// Resolves `.` and `..`. None for a path that leaves the repository.
pub fn join(directory: &[u8], relative: impl AsRef<[u8]>) -> Option<Vec<u8>> {
    let mut parts = Vec::new();
    let is_slash = |byte: &u8| *byte == b'/';
    for part in directory.split(is_slash).chain(relative.as_ref().split(is_slash)) {
        match part {
            b"" | b"." => {}
            b".." => drop(parts.pop()?),
            _ => parts.push(part),
        }
    }
    Some(parts.join(&b'/'))
}

pub fn with_ending(path: &[u8], ending: &str) -> Vec<u8> {
    [path, ending.as_bytes()].concat()
}
