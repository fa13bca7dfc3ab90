//! The habits of each language that decide what a name can mean.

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

/// Separated by spaces.
#[derive(Debug, Clone, Copy)]
pub struct Names(&'static str);

impl Names {
    pub fn iter<'a>(self) -> impl Iterator<Item = &'a str> {
        self.0.split_ascii_whitespace()
    }

    pub fn contains(self, name: &str) -> bool {
        self.iter().any(|listed| listed == name)
    }
}

#[derive(Debug)]
pub struct Dialect {
    pub imports: Imports,
    /// Besides a method that is named after its type.
    pub constructors: Names,
    /// The method of a type that makes an instance.
    pub instantiator: Option<&'static str>,
    /// Names that need no definition, so removing one breaks nothing.
    pub builtins: Names,
    /// Methods that a type may have without declaring them.
    universal: Names,
    /// Bases from outside the project that bring no other methods.
    pub inert_bases: Names,
    /// Decorators that leave what they decorate as it is written. None where all do.
    pub inert_decorators: Option<Names>,
    /// What a type or module defines in order to answer to any name.
    pub catch_all: Option<&'static str>,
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
    /// A type may use a member that only its subclasses have.
    pub duck_typed: bool,
    /// A module can be passed round like any object.
    pub modules_are_values: bool,
    /// Any number of arguments is accepted.
    pub lax_arity: bool,
    /// A function is declared in one file and defined in another.
    pub has_headers: bool,
}

const PLAIN: Dialect = Dialect {
    imports: Imports::Unfollowed,
    constructors: Names(""),
    instantiator: None,
    builtins: Names(""),
    universal: Names(""),
    inert_bases: Names(""),
    inert_decorators: None,
    catch_all: None,
    overloads: false,
    separate_fields: false,
    extensions: false,
    decorators_wrap: false,
    explicit_self: false,
    duck_typed: false,
    modules_are_values: false,
    lax_arity: false,
    has_headers: false,
};

const PYTHON: Dialect = Dialect {
    imports: Imports::Python,
    constructors: Names("__init__ __new__"),
    builtins: Names(
        "abs aiter all anext any ascii bin bool breakpoint bytes callable chr dict enumerate \
        filter float format hash id input int iter len list map max min next object open print \
        range repr reversed round set sorted str sum super tuple type zip BrokenPipeError \
        ConnectionError ExceptionGroup FileNotFoundError ModuleNotFoundError PermissionError \
        RecursionError StopAsyncIteration TimeoutError",
    ),
    inert_bases: Names("object ABC Generic Protocol Exception"),
    inert_decorators: Some(Names(
        "abstractmethod asynccontextmanager cache classmethod contextmanager \
        dataclass deprecated final lru_cache overload override staticmethod total_ordering",
    )),
    catch_all: Some("__getattr__"),
    decorators_wrap: true,
    modules_are_values: true,
    explicit_self: true,
    duck_typed: true,
    ..PLAIN
};

const TYPESCRIPT: Dialect = Dialect {
    imports: Imports::JavaScript,
    constructors: Names("constructor"),
    builtins: Names(
        "AbortController Array Awaited Blob Buffer Error Event File FormData Headers Map \
        NonNullable Omit Parameters Partial Pick Promise Record Request Required Response \
        ReturnType Set Symbol URL URLSearchParams WebSocket atob btoa crypto fetch globalThis \
        name performance process queueMicrotask require structuredClone",
    ),
    universal: Names("constructor hasOwnProperty toString valueOf"),
    inert_decorators: Some(Names("cache deprecated final override")),
    decorators_wrap: true,
    modules_are_values: true,
    ..PLAIN
};

const JAVASCRIPT: Dialect = Dialect { lax_arity: true, duck_typed: true, ..TYPESCRIPT };

const RUST: Dialect = Dialect {
    imports: Imports::Rust,
    builtins: Names(
        "Box Default Err Error Ok Option Result String Vec drop assert matches todo try \
        dbg eprintln println write writeln",
    ),
    universal: Names(
        "as_ref borrow clone clone_from cmp default eq fmt from hash into ne partial_cmp \
        source to_owned to_string try_from try_into",
    ),
    inert_bases: Names(
        "AsRef Clone Copy Debug Default Display Drop Eq Error From FromStr Hash Ord \
        PartialEq PartialOrd Send Sync TryFrom Unpin",
    ),
    inert_decorators: Some(Names(
        "allow async_trait cfg cfg_attr cold default deny deprecated doc error expect ignore inline \
        instrument macro_export main must_use non_exhaustive repr serde should_panic skip test \
        track_caller warn Clone Copy Debug Default Deserialize Eq Error Hash Ord PartialEq \
        PartialOrd Serialize",
    )),
    separate_fields: true,
    extensions: true,
    ..PLAIN
};

const GO: Dialect =
    Dialect { imports: Imports::Go, builtins: Names("any clear comparable max min"), ..PLAIN };

const JAVA: Dialect = Dialect {
    imports: Imports::Java,
    universal: Names("clone equals hashCode name ordinal toString valueOf values"),
    inert_bases: Names("Cloneable Serializable"),
    overloads: true,
    separate_fields: true,
    ..PLAIN
};

const EXTENSIBLE: Dialect = Dialect {
    constructors: Names("init constructor"),
    universal: Names("Equals GetHashCode ToString copy equals hashCode toString"),
    overloads: true,
    extensions: true,
    ..PLAIN
};

const RUBY: Dialect = Dialect {
    constructors: Names("initialize"),
    instantiator: Some("new"),
    universal: Names("clone dup freeze hash inspect name to_s"),
    catch_all: Some("method_missing"),
    ..PLAIN
};

const PHP: Dialect = Dialect {
    constructors: Names("__construct"),
    catch_all: Some("__call"),
    separate_fields: true,
    ..PLAIN
};

/// Its builtins, like Bash's, are those that projects write for themselves where a system lacks them.
const C: Dialect = Dialect {
    builtins: Names(
        "asprintf getline memmem reallocarray snprintf strcasecmp strdup strlcat strlcpy strndup \
        strnlen strsep strtok_r vasprintf",
    ),
    ..PLAIN
};

const CPP: Dialect = Dialect { overloads: true, has_headers: true, ..C };

const BASH: Dialect = Dialect {
    builtins: Names("md5sum nproc readlink realpath sed seq sha256sum sudo tac timeout"),
    ..PLAIN
};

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
            "c" => &C,
            "cpp" => &CPP,
            "bash" => &BASH,
            _ => &PLAIN,
        }
    }

    pub fn follows_imports(&self) -> bool {
        self.imports != Imports::Unfollowed
    }

    /// Whether a file may use what its neighbours define without naming their module.
    pub fn shares_names_in_directory(&self) -> bool {
        matches!(self.imports, Imports::Go | Imports::Java | Imports::Unfollowed)
    }

    pub fn inherits_constructors(&self) -> bool {
        !self.overloads
    }

    /// Whether a type may have this member without declaring it.
    pub fn is_universal(&self, member: &str) -> bool {
        self.universal.contains(member) || member.starts_with("__") && member.ends_with("__")
    }

    /// Whether, by convention, a function of this name makes a value of a type beside it.
    pub fn looks_like_constructor(&self, name: &str) -> bool {
        match self.imports {
            Imports::Go => name.starts_with("New"),
            Imports::Rust => name == "new",
            Imports::Unfollowed => false,
            _ => name.starts_with(char::is_uppercase),
        }
    }
}
