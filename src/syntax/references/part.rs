//! What `references.scm` can say of a node. Where two patterns give one node a shape, the later
//! pattern wins.
//!
//! | Captures | Say that the node is |
//! |---|---|
//! | `name`, `path` | a name; one that only a type or a module can have |
//! | `member` + `of`, `key` | the member `key` of `of` |
//! | `call` + `of`, `arguments` | a call. An argument may be a `keyword` (+ `key`) or a `spread` |
//! | `same`, `instance`, `holder`, `element`, `alike`, each + `of` | `of` itself, a value of that type, a container of it, what it contains, another container of the same |
//! | `callback` + `of` | the type of a function whose first parameter is of that type |
//! | `either` + `of`, `or` | one of two |
//! | `literal`, `nothing`, `unknown`, `this`, `this.type`, `super` | just that |
//! | `module` (+ `of`) | the name of a module, in its own text or in that of `of` |
//! | `call.bare` | a name that calls a method, unless it is a variable |
//! | `package` | the module that the file belongs to, and whose names it sees |
//! | `label` | a name that mentions nothing |
//! | `tokens` | an unparsed list of tokens that may hold calls |
//! | `opaque` | code whose names need not exist, or may mean what the file does not show |
//! | `dynamic` | a sign that the file or its types may have names which it does not declare |
//! | `scope`, `function`, `function.this` | a block, a function, one whose `this` is not that of the type around it |
//! | `container`, `container.open`, + `declare` or `of` | a type or module; open if bare names reach its members |
//! | `prefix` + `of` | a list of names that are all members of `of` |
//! | `bind`, `field`, + `type`, `value`, `each`, `key` | a variable, or a field of `this`, with that type or value, an element of `each`, the member `key` of the value |
//! | `bind` + `callee` | the first parameter of a function that is passed to `callee` |
//! | `field.first` | the type of the field called `0` |
//! | `bind.this`, `bind.type` | a name for `this`, or for its type |
//! | `declare` (+ `value`) | the name of a function or type, visible in all of its scope |
//! | `import`, `import.all`, `import.only` | imported under its last name or `alias`, with all its members, or under no name |
//! | `alias`, `export.default`, + `value` | another name for the value |
//! | `returns`, `returned`, `base` | a return type, a returned value, a base type |
//! | `takes` | the type of a parameter, which may be that of a callback |
//! | `interface` | inside a type that others satisfy by having its methods |
//! | `entry` + `verb`, `route` | an entry point, labelled by those or by `(#set! label …)` |

use crate::syntax::query::vocabulary;

vocabulary! { Part {
    Name "name",
    Path "path",
    Member "member",
    Of "of",
    Key "key",
    Call "call",
    Arguments "arguments",
    Keyword "keyword",
    Spread "spread",
    Same "same",
    Instance "instance",
    Holder "holder",
    Element "element",
    Alike "alike",
    Callback "callback",
    Either "either",
    Or "or",
    Literal "literal",
    Nothing "nothing",
    Unknown "unknown",
    This "this",
    ThisType "this.type",
    Super "super",
    Module "module",
    CallBare "call.bare",
    Package "package",
    Label "label",
    Tokens "tokens",
    Opaque "opaque",
    Dynamic "dynamic",
    Scope "scope",
    Function "function",
    FunctionThis "function.this",
    Container "container",
    ContainerOpen "container.open",
    Prefix "prefix",
    Bind "bind",
    Field "field",
    Type "type",
    Value "value",
    Each "each",
    Callee "callee",
    FieldFirst "field.first",
    BindThis "bind.this",
    BindType "bind.type",
    Declare "declare",
    Import "import",
    ImportAll "import.all",
    ImportOnly "import.only",
    Alias "alias",
    ExportDefault "export.default",
    Returns "returns",
    Returned "returned",
    Takes "takes",
    Base "base",
    Interface "interface",
    Entry "entry",
    Verb "verb",
    Route "route",
}}
