//! The names that code may use although no file of the project declares them.
//!
//! These lists add to the shorter ones of a [`Dialect`]. Those also excuse the uses of a definition
//! that was removed, and so leave out the names that a project is likely to have meant as its own.

use std::sync::LazyLock;

use bstr::ByteSlice;
use rustc_hash::FxHashSet;

use crate::analysis::graph::codebase::Codebase;
use crate::analysis::graph::dialect::{Dialect, Imports};
use crate::analysis::graph::file::File;
use crate::analysis::graph::search::places_of_word;

/// With those of Python 2, and those that `gettext`, IPython, Sphinx and type checkers add.
const PYTHON_GLOBALS: &str = "
    bytearray classmethod compile complex copyright credits delattr dir divmod eval exec exit
    frozendict frozenset getattr globals hasattr help hex isinstance issubclass license locals
    memoryview oct ord pow property quit setattr slice staticmethod vars Ellipsis NotImplemented
    ArithmeticError AssertionError AttributeError BaseException BaseExceptionGroup BlockingIOError
    BufferError BytesWarning ChildProcessError ConnectionAbortedError ConnectionRefusedError
    ConnectionResetError DeprecationWarning EOFError EncodingWarning EnvironmentError Exception
    FileExistsError FloatingPointError FutureWarning GeneratorExit IOError ImportError
    ImportWarning IndentationError IndexError InterruptedError IsADirectoryError KeyError
    KeyboardInterrupt LookupError MemoryError NameError NotADirectoryError NotImplementedError
    OSError OverflowError PendingDeprecationWarning ProcessLookupError PythonFinalizationError
    ReferenceError ResourceWarning RuntimeError RuntimeWarning StopIteration SyntaxError
    SyntaxWarning SystemError SystemExit TabError TypeError UnboundLocalError UnicodeDecodeError
    UnicodeEncodeError UnicodeError UnicodeTranslateError UnicodeWarning UserWarning ValueError
    Warning WindowsError ZeroDivisionError
    apply basestring buffer cmp coerce execfile file intern long raw_input reduce reload unichr
    unicode xrange StandardError
    _ gettext ngettext pgettext c display get_config get_ipython tags reveal_locals reveal_type";

/// The functions of the language, browsers, Node and test runners, and what is often imported
/// although it need not be.
const JAVASCRIPT_GLOBALS: &str = "
    decodeURI decodeURIComponent encodeURI encodeURIComponent escape eval isFinite isNaN parseFloat
    parseInt unescape
    addEventListener alert atob blur btoa cancelAnimationFrame cancelIdleCallback clearImmediate
    clearInterval clearTimeout close confirm createImageBitmap dispatchEvent fetch focus gc
    getComputedStyle getSelection importScripts matchMedia moveBy moveTo open postMessage print prompt
    queueMicrotask registerPaint registerProcessor removeEventListener reportError
    requestAnimationFrame requestIdleCallback resizeBy resizeTo scroll scrollBy scrollTo setImmediate
    setInterval setTimeout showDirectoryPicker showOpenFilePicker showSaveFilePicker skipWaiting stop
    structuredClone define require
    after afterAll afterEach aroundAll aroundEach assert assertType before beforeAll beforeEach bench
    by chai context cy describe device element expect expectAsync expectTypeOf fail fdescribe fit inject
    it jasmine jest onTestFailed onTestFinished pending setup specify spyOn spyOnProperty suite
    suiteSetup suiteTeardown teardown test vi vitest waitFor xcontext xdescribe xit xspecify xtest
    _ browser chrome console document fbq ga gtag jQuery location navigator window
    AbortSignal Atomics BroadcastChannel CustomEvent EventSource EventTarget Intl JSX MessageChannel
    MessagePort React ReadableStream TextDecoder TextEncoder TransformStream Worker WritableStream";

const RUST_GLOBALS: &str = "
    AsMut AsRef AsyncFn AsyncFnMut AsyncFnOnce Clone Copy Debug DoubleEndedIterator Drop Eq
    ExactSizeIterator Extend Fn FnMut FnOnce From FromIterator Future Hash Into IntoFuture IntoIterator
    Iterator None Ord PartialEq PartialOrd Self Send Sized Some Sync ToOwned ToString TryFrom TryInto
    Unpin align_of align_of_val size_of size_of_val
    alloc core std bool char f32 f64 i8 i16 i32 i64 i128 isize str u8 u16 u32 u64 u128 usize";

const GO_GLOBALS: &str = "
    append cap close complex copy delete imag len make new panic print println real recover
    bool byte complex64 complex128 error float32 float64 int int8 int16 int32 int64 rune string uint
    uint8 uint16 uint32 uint64 uintptr";

/// With the methods of smart pointers, which are taken for what they point to, and of the traits
/// that are derived or hold for every type.
const RUST_MEMBERS: &str = "
    as_mut as_ptr borrow_mut cause clamp clone_into deref deref_mut description deserialize ge get_mut
    get_ref get_unchecked_mut gt into_inner into_owned into_ref le lt map_unchecked map_unchecked_mut
    max min replace replace_with serialize set swap take to_mut try_borrow try_borrow_mut type_id
    add cast is_null offset read write";

/// Tools that import a name for any file that uses it.
const AUTO_IMPORTERS: [&str; 4] = ["auto-import", "\"nitro", "\"nuxt", "\"wxt"];

pub fn is_global(dialect: &Dialect, name: &str) -> bool {
    type Set = LazyLock<FxHashSet<&'static str>>;
    static PYTHON: Set = LazyLock::new(|| PYTHON_GLOBALS.split_whitespace().collect());
    static JAVASCRIPT: Set = LazyLock::new(|| JAVASCRIPT_GLOBALS.split_whitespace().collect());
    static RUST: Set = LazyLock::new(|| RUST_GLOBALS.split_whitespace().collect());
    static GO: Set = LazyLock::new(|| GO_GLOBALS.split_whitespace().collect());
    let is_listed = match dialect.imports {
        Imports::Python => PYTHON.contains(name),
        Imports::JavaScript => JAVASCRIPT.contains(name),
        Imports::Rust => RUST.contains(name),
        Imports::Go => GO.contains(name),
        Imports::Java | Imports::Unfollowed => is_given_member(dialect, name),
    };
    is_listed || name.starts_with("__") || dialect.builtins.contains(name)
}

/// Whether a value may have a method of this name although its type does not declare one.
pub fn is_given_member(dialect: &Dialect, name: &str) -> bool {
    let given = match dialect.imports {
        Imports::Python => "add_note mro register with_traceback",
        Imports::JavaScript => "apply bind call isPrototypeOf propertyIsEnumerable toLocaleString",
        Imports::Rust => RUST_MEMBERS,
        Imports::Java => {
            "annotationType compareTo describeConstable finalize getClass getDeclaringClass notify
            notifyAll wait"
        }
        Imports::Go | Imports::Unfollowed => "",
    };
    dialect.is_universal(name) || given.split_whitespace().any(|it| it == name)
}

/// A plain script shares its page with other scripts, and some frameworks import names unasked.
pub fn may_have_unlisted_globals(codebase: &Codebase<'_>, file: &File) -> bool {
    let imports_unasked = |text: &[u8]| AUTO_IMPORTERS.iter().any(|tool| text.contains_str(tool));
    let is_script = file.dialect.lax_arity && !file.is_module();
    let mut manifests = codebase.read_upwards(file.path.directory(), "package.json");
    is_script || manifests.any(|it| imports_unasked(it.bytes()))
}

/// Rust code can name the crates that it depends on without importing them.
pub fn may_be_a_crate(codebase: &Codebase<'_>, file: &File, name: &str) -> bool {
    let names_it = |text: &[u8]| !places_of_word(&text.replace("-", "_"), name).is_empty();
    codebase.read_upwards(file.path.directory(), "Cargo.toml").any(|it| names_it(it.bytes()))
}
