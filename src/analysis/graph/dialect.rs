//! The habits of each language that decide what a name can mean.

use crate::analysis::role;
use crate::syntax::Language;

/// How an import finds its module.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Imports {
    Python,
    JavaScript,
    Rust,
    Go,
    Java,
    /// Imports are not followed: a name is sure within its file or type only.
    Unfollowed,
}

/// Each list of names is separated by spaces.
#[derive(Debug)]
pub struct Dialect {
    pub imports: Imports,
    /// Besides a method that is named after its type.
    pub constructors: &'static str,
    /// The method of a type that makes an instance.
    pub instantiator: Option<&'static str>,
    /// Names that need no definition, so removing one breaks nothing.
    pub builtins: &'static str,
    /// Methods that a type may have without declaring them.
    pub universal: &'static str,
    /// Bases from outside the project that bring no other methods.
    pub inert_bases: &'static str,
    /// What a type or module defines in order to answer to any name.
    pub catch_all: &'static str,
    /// Functions of one name are told apart by their parameters.
    pub overloads: bool,
    /// A field and a method may share a name.
    pub separate_fields: bool,
    /// Methods can be added to types from outside the project.
    pub extensions: bool,
    /// A decorator may change the parameters of what it decorates.
    pub decorators_wrap: bool,
    /// A method's first parameter is its receiver.
    pub explicit_self: bool,
    /// A module can be passed round like any object.
    pub modules_are_values: bool,
    /// Any number of arguments is accepted.
    pub lax_arity: bool,
}

const PLAIN: Dialect = Dialect {
    imports: Imports::Unfollowed,
    constructors: "",
    instantiator: None,
    builtins: "",
    universal: "",
    inert_bases: "",
    catch_all: "",
    overloads: false,
    separate_fields: false,
    extensions: false,
    decorators_wrap: false,
    explicit_self: false,
    modules_are_values: false,
    lax_arity: false,
};

const PYTHON: Dialect = Dialect {
    imports: Imports::Python,
    constructors: "__init__ __new__",
    builtins: "abs aiter all anext any ascii bin bool breakpoint bytes callable chr dict enumerate \
        filter float format hash id input int iter len list map max min next object open print \
        range repr reversed round set sorted str sum super tuple type zip BrokenPipeError \
        ConnectionError ExceptionGroup FileNotFoundError ModuleNotFoundError PermissionError \
        RecursionError StopAsyncIteration TimeoutError",
    inert_bases: "object ABC Generic Protocol Exception",
    catch_all: "__getattr__",
    decorators_wrap: true,
    modules_are_values: true,
    explicit_self: true,
    ..PLAIN
};

const TYPESCRIPT: Dialect = Dialect {
    imports: Imports::JavaScript,
    constructors: "constructor",
    builtins: "AbortController Array Awaited Blob Buffer Error Event File FormData Headers Map \
        NonNullable Omit Parameters Partial Pick Promise Record Request Required Response \
        ReturnType Set Symbol URL URLSearchParams WebSocket atob btoa crypto fetch globalThis \
        name performance process queueMicrotask require structuredClone",
    universal: "constructor hasOwnProperty toString valueOf",
    decorators_wrap: true,
    modules_are_values: true,
    ..PLAIN
};

const JAVASCRIPT: Dialect = Dialect { lax_arity: true, ..TYPESCRIPT };

const RUST: Dialect = Dialect {
    imports: Imports::Rust,
    builtins: "Box Default Err Error Ok Option Result String Vec drop assert matches todo try \
        dbg eprintln println write writeln",
    universal: "as_ref borrow clone clone_from cmp default eq fmt from hash into ne partial_cmp \
        source to_owned to_string try_from try_into",
    inert_bases: "AsRef Clone Copy Debug Default Display Drop Eq Error From FromStr Hash Ord \
        PartialEq PartialOrd Send Sync TryFrom Unpin",
    separate_fields: true,
    extensions: true,
    ..PLAIN
};

const GO: Dialect =
    Dialect { imports: Imports::Go, builtins: "any clear comparable max min", ..PLAIN };

const JAVA: Dialect = Dialect {
    imports: Imports::Java,
    universal: "clone equals hashCode name ordinal toString valueOf values",
    inert_bases: "Cloneable Serializable",
    overloads: true,
    separate_fields: true,
    ..PLAIN
};

const EXTENSIBLE: Dialect = Dialect {
    constructors: "init constructor",
    universal: "Equals GetHashCode ToString copy equals hashCode toString",
    overloads: true,
    extensions: true,
    ..PLAIN
};

const RUBY: Dialect = Dialect {
    constructors: "initialize",
    instantiator: Some("new"),
    universal: "clone dup freeze hash inspect name to_s",
    catch_all: "method_missing",
    ..PLAIN
};

const PHP: Dialect =
    Dialect { constructors: "__construct", catch_all: "__call", separate_fields: true, ..PLAIN };

const CPP: Dialect = Dialect { overloads: true, ..PLAIN };

impl Dialect {
    pub fn of(language: Language) -> &'static Self {
        match language.name() {
            "python" => &PYTHON,
            "javascript" => &JAVASCRIPT,
            "typescript" | "tsx" => &TYPESCRIPT,
            "rust" => &RUST,
            "go" => &GO,
            "java" => &JAVA,
            "c-sharp" | "kotlin" | "swift" => &EXTENSIBLE,
            "ruby" => &RUBY,
            "php" => &PHP,
            "cpp" => &CPP,
            _ => &PLAIN,
        }
    }

    pub fn follows_imports(&self) -> bool {
        self.imports != Imports::Unfollowed
    }
}

pub fn is_among(list: &str, name: &str) -> bool {
    !name.is_empty() && role::listed(list, name)
}
