//! Embeds a tmux with its manifest: the one staged in `vendor-tmux/`, or else the build machine's,
//! or else none. Downloads and compiles nothing.
#![expect(clippy::disallowed_methods, reason = "the build script cannot use the crate it builds")]

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use sha2::{Digest, Sha256};

type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

const STAGED: &str = "vendor-tmux/staged";
const OLDEST_TMUX: [u32; 2] = [3, 3];
const TERMINALS: [&str; 4] = ["linux", "screen-256color", "tmux-256color", "xterm-256color"];
const TERMINFO: [&str; 3] = ["/lib/terminfo", "/usr/share/terminfo", "/etc/terminfo"];
/// The C library is the running machine's own.
const LIBC: [&str; 9] =
    ["libc", "libm", "libdl", "librt", "libutil", "libresolv", "libpthread", "libgcc_s", "ld"];

#[derive(Default)]
struct Bundle {
    version: String,
    origin: &'static str,
    /// `bin/tmux`, `lib/…`, `terminfo/…` and `licenses/…`.
    files: BTreeMap<String, Vec<u8>>,
}

fn main() -> Result<()> {
    watch(Path::new("vendor-tmux"));
    watch(Path::new("grammars"));
    let bundle = if Path::new(STAGED).exists() {
        staged().map_err(|cause| format!("{STAGED}: {cause}; run vendor-tmux/stage again"))?
    } else {
        installed().unwrap_or_else(|cause| {
            println!(
                "cargo::warning=no tmux is embedded, so `klaub wrap` will not work: {cause}. \
                 Install tmux 3.3 or later, or run vendor-tmux/stage, and build again."
            );
            for directory in search_path() {
                watch(&directory);
            }
            Bundle::default()
        })
    };
    write(&bundle, Path::new(&env::var("OUT_DIR")?))
}

/// Cargo would take a missing path for a changed one, on every build.
fn watch(path: &Path) {
    if path.exists() {
        println!("cargo::rerun-if-changed={}", path.display());
    }
}

fn staged() -> Result<Bundle> {
    let (arch, os) = (env::var("CARGO_CFG_TARGET_ARCH")?, env::var("CARGO_CFG_TARGET_OS")?);
    let lock = fs::read_to_string(format!("vendor-tmux/{arch}-{os}.lock"))?;
    let mut bundle = Bundle { origin: "the locked conda-forge build", ..Bundle::default() };
    for line in lock.lines() {
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["version", version] => bundle.version = version.to_owned(),
            ["file", path, locked] => {
                let bytes = fs::read(Path::new(STAGED).join(path))?;
                if sha256(&bytes) != locked {
                    return Err(format!("{path} differs from the lock file").into());
                }
                bundle.files.insert(path.to_owned(), bytes);
            }
            _ => {}
        }
    }
    Ok(bundle)
}

fn installed() -> Result<Bundle> {
    if env::var("HOST")? != env::var("TARGET")? {
        return Err("this machine's tmux would not run on the target".into());
    }
    let mut candidates = search_path().into_iter().map(|directory| directory.join("tmux"));
    let tmux = candidates.find(|it| it.is_file()).ok_or("there is none on PATH")?.canonicalize()?;
    watch(&tmux);
    let version = printed(Command::new(&tmux).arg("-V"))?.trim().replace("tmux ", "");
    let numbers =
        version.split(|c: char| !c.is_ascii_digit()).filter_map(|it| it.parse::<u32>().ok());
    if numbers.lt(OLDEST_TMUX) {
        return Err(format!("tmux {version} is too old").into());
    }
    let mut files = BTreeMap::from([("bin/tmux".to_owned(), fs::read(&tmux)?)]);
    let libraries = libraries(&tmux)?;
    for library in &libraries {
        files.insert(format!("lib/{}", name_of(library)), fs::read(library)?);
    }
    for program in libraries.iter().chain([&tmux]) {
        files.extend(licence(program).map(|text| (format!("licenses/{}", stem(program)), text)));
    }
    for terminal in TERMINALS {
        let places = TERMINFO.map(|root| terminfo_paths(terminal).map(|it| format!("{root}/{it}")));
        let entry = places.as_flattened().iter().find_map(|path| fs::read(path).ok());
        files.extend(entry.map(|bytes| (format!("terminfo/{terminal}"), bytes)));
    }
    Ok(Bundle { version, origin: "copied from the build machine", files })
}

/// The libraries of `program` that another machine may lack.
fn libraries(program: &Path) -> Result<Vec<PathBuf>> {
    let listing = if cfg!(target_os = "macos") {
        printed(Command::new("otool").arg("-L").arg(program))?
    } else {
        printed(Command::new("ldd").arg(program))?
    };
    let paths = listing.split_whitespace().map(PathBuf::from);
    Ok(paths.filter(|it| it.is_absolute() && it.is_file() && !LIBC.contains(&stem(it))).collect())
}

/// Looks where Homebrew, Debian and Fedora keep the licence of the package that `file` is from.
fn licence(file: &Path) -> Option<Vec<u8>> {
    let packages = ["/usr/share/doc", "/usr/share/licenses"].into_iter().flat_map(fs::read_dir);
    let mut folders: Vec<_> = packages.flatten().flatten().map(|entry| entry.path()).collect();
    let package = stem(file).split('_').next()?;
    folders.retain(|folder| name_of(folder).starts_with(package));
    folders.sort();
    folders.extend(file.ancestors().nth(2).map(Path::to_owned));
    let mut paths =
        folders.iter().flat_map(|it| ["copyright", "COPYING", "LICENSE"].map(|name| it.join(name)));
    paths.find_map(|path| fs::read(path).ok())
}

fn write(bundle: &Bundle, out: &Path) -> Result<()> {
    let (mut files, mut licences) = (String::new(), String::new());
    for (index, (path, bytes)) in bundle.files.iter().enumerate() {
        let copy = out.join(format!("tmux-{index}"));
        fs::write(&copy, bytes)?;
        let (hash, bytes) = (sha256(bytes), format!("include_bytes!({copy:?})"));
        let file =
            |path: &str| format!("File {{ path: {path:?}, sha256: {hash:?}, bytes: {bytes} }},");
        match path.split_once('/') {
            Some(("licenses", name)) => licences += &file(name),
            Some(("terminfo", name)) => {
                files.extend(terminfo_paths(name).map(|it| file(&format!("terminfo/{it}"))));
            }
            _ => files += &file(path),
        }
    }
    let Bundle { version, origin, .. } = bundle;
    let code = format!(
        "Bundle {{ version: {version:?}, origin: {origin:?}, files: &[{files}], licences: &[{licences}] }}"
    );
    Ok(fs::write(out.join("tmux.rs"), code)?)
}

/// Some builds of ncurses file an entry under its first letter, others under that letter's code.
fn terminfo_paths(terminal: &str) -> [String; 2] {
    [format!("{terminal:.1}/{terminal}"), format!("{:x}/{terminal}", terminal.as_bytes()[0])]
}

fn search_path() -> Vec<PathBuf> {
    let path = env::var_os("PATH").unwrap_or_default();
    env::split_paths(&path).filter(|directory| directory.is_absolute()).collect()
}

fn printed(command: &mut Command) -> Result<String> {
    Ok(String::from_utf8(command.output()?.stdout)?)
}

fn name_of(path: &Path) -> &str {
    path.file_name().and_then(OsStr::to_str).unwrap_or_default()
}

/// `libevent_core` for `/lib/libevent_core-2.1.so.7`.
fn stem(path: &Path) -> &str {
    name_of(path).split(['.', '-']).next().unwrap_or_default()
}

fn sha256(bytes: &[u8]) -> String {
    Sha256::digest(bytes).iter().map(|byte| format!("{byte:02x}")).collect()
}
