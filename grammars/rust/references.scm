; Expressions

(identifier) @name
(type_identifier) @path
(self) @this
[(scoped_identifier path: (_) @path) (scoped_type_identifier path: (_) @path) (scoped_use_list path: (_) @path)]
[
  (scoped_identifier path: (_) @of name: (_) @key)
  (scoped_type_identifier path: (_) @of name: (_) @key)
  (field_expression value: (_) @of field: (_) @key)
] @member
(call_expression function: (_) @of arguments: (_) @arguments) @call
(arguments (attribute_item) @spread)
(struct_expression name: (_) @of) @instance
(macro_invocation macro: (_) @of) @call
; The body of an item macro is parsed as items, and has no brackets of its own.
(token_tree . ["(" "[" "{"]) @tokens
[(attribute (identifier) @label) (lifetime (identifier) @label) (enum_variant name: (_) @label)]

[(string_literal) (array_expression) (primitive_type)] @literal
[
  (parenthesized_expression (_) @of)
  (reference_expression value: (_) @of)
  (await_expression (_) @of)
  (unary_expression "*" (_) @of)
  (generic_function function: (_) @of)
] @same
[(try_expression (_) @of) (index_expression . (_) @of)] @element

((call_expression function: (field_expression value: (_) @of field: (_) @_name)) @element
  (#any-of? @_name "unwrap" "expect" "unwrap_or_default" "unwrap_or_else" "unwrap_or"))
((call_expression function: (field_expression value: (_) @of field: (_) @_name) arguments: (arguments "(" . ")")) @same
  (#any-of? @_name "clone" "to_owned" "borrow" "borrow_mut"))
((call_expression function: (field_expression value: (_) @of field: (_) @_name)) @same
  (#any-of? @_name "map_err" "ok_or" "ok_or_else" "context" "with_context" "as_ref" "as_mut" "as_deref" "cloned"))
((call_expression function: (field_expression value: (_) @of field: (_) @_name)) @alike
  (#any-of? @_name "iter" "iter_mut" "into_iter" "drain" "rev" "filter" "find" "next" "get" "get_mut" "first" "last" "pop" "take" "lock" "read" "write"))
((call_expression function: (scoped_identifier) @_name arguments: (arguments . (_) @of .)) @same
  (#any-of? @_name "Box::new" "Arc::new" "Rc::new" "Arc::clone" "Rc::clone" "Box::pin" "Pin::new" "RefCell::new"))
((call_expression function: (identifier) @_name arguments: (arguments . (_) @of .)) @holder
  (#any-of? @_name "Some" "Ok"))

; Types

[
  (reference_type type: (_) @of)
  (pointer_type type: (_) @of)
  (generic_type type: (_) @of)
  (generic_type_with_turbofish type: (_) @of)
  (dynamic_type trait: (_) @of)
  (abstract_type trait: (_) @of)
  (bounded_type . (_) @of)
  (bracketed_type (qualified_type type: (_) @of))
] @same
(array_type element: (_) @of) @holder
((generic_type type: [(type_identifier) @_name (scoped_type_identifier name: (_) @_name)] type_arguments: (type_arguments . (_) @of)) @holder
  (#any-of? @_name "Option" "Result" "Vec" "VecDeque" "Mutex" "RwLock"))
((generic_type type: [(type_identifier) @_name (scoped_type_identifier name: (_) @_name)] type_arguments: (type_arguments (_) @of .)) @same
  (#any-of? @_name "Box" "Arc" "Rc" "Pin" "Cow" "RefCell" "Ref" "RefMut" "MutexGuard" "LazyLock"))
([(type_identifier) @this.type (scoped_identifier path: (identifier) @this.type)] (#eq? @this.type "Self"))

; Scopes and bindings

[(block) (match_arm) (if_expression) (while_expression) (for_expression)] @scope
[(function_item name: (_) @declare) (function_signature_item name: (_) @declare) (closure_expression)] @function
[(function_item return_type: (_) @returns) (function_signature_item return_type: (_) @returns)]
[(struct_item name: (_) @declare) (enum_item name: (_) @declare) (union_item name: (_) @declare) (trait_item name: (_) @declare)] @container
(mod_item name: (_) @declare body: (_)) @container.open
(impl_item type: (_) @of) @container
(impl_item trait: (_) @base)
(trait_item body: (_) @interface)
(trait_item bounds: (trait_bounds (_) @base))
(type_item name: (_) @declare type: (_) @type) @scope
[(const_item name: (_) @declare type: (_) @type) (static_item name: (_) @declare type: (_) @type)]
(macro_definition name: (_) @declare)
(type_parameter name: (_) @declare bounds: (trait_bounds . (_) @type)?)
(field_declaration name: (_) @bind type: (_) @type)
(struct_item body: (ordered_field_declaration_list . (visibility_modifier)? . type: (_) @field.first))
; What a macro among the items may declare.
((_ [
  (expression_statement (macro_invocation (token_tree . (identifier) @declare)))
  (macro_invocation (token_tree . (identifier) @declare))
]) @_items (#kind? @_items source_file token_tree))
(token_tree ["struct" "enum" "fn" "static" "const" "type" "trait"] . (identifier) @declare)
((token_tree (identifier) @_name . (identifier) @declare) (#eq? @_name "ref"))

(parameter pattern: (identifier) @bind type: (_) @type)
(let_declaration pattern: (ref_pattern (identifier) @bind) value: (_) @value)
(let_declaration pattern: (identifier) @bind type: (_)? @type value: (_)? @value)
(for_expression pattern: (identifier) @bind value: (_) @each)
((call_expression
  function: (field_expression value: (_) @each field: (_) @_name)
  arguments: (arguments (closure_expression parameters: (_ . (identifier) @bind .)) .))
  (#any-of? @_name "map" "map_or" "and_then" "is_some_and" "filter" "filter_map" "flat_map" "find" "any" "all" "for_each"))
([
  (let_condition pattern: (tuple_struct_pattern type: (_) @_name . (identifier) @bind .) value: (_) @each)
  (let_declaration pattern: (tuple_struct_pattern type: (_) @_name . (identifier) @bind .) value: (_) @each)
  (match_expression value: (_) @each body: (_ (match_arm pattern: (_ (tuple_struct_pattern type: (_) @_name . (identifier) @bind .)))))
] (#any-of? @_name "Some" "Ok"))
([
  (closure_parameters (identifier) @bind)
  (tuple_pattern (identifier) @bind)
  (tuple_struct_pattern "(" (identifier) @bind)
  (slice_pattern (identifier) @bind)
  (ref_pattern (identifier) @bind)
  (mut_pattern (identifier) @bind)
  (reference_pattern (identifier) @bind)
  (captured_pattern . (identifier) @bind)
  (field_pattern pattern: (identifier) @bind)
  (match_pattern . (identifier) @bind)
  (shorthand_field_identifier) @bind
] (#match? @bind "^[a-z_]"))

; Imports

[(crate) (super)] @module
[(scoped_identifier path: (self) @module) (scoped_type_identifier path: (self) @module) (use_list (self) @module)]
[(scoped_use_list path: (self) @module) (use_wildcard (self) @module) (use_as_clause path: (self) @module)]
(mod_item name: (_) @module @import !body)
((_ (attribute_item (attribute (identifier) @_name value: (string_literal) @of)) . (mod_item name: (_) @module !body)) @_items
  (#kind? @_items source_file declaration_list token_tree)
  (#eq? @_name "path"))
(scoped_use_list path: (_) @of list: (_) @prefix)
(use_declaration argument: (scoped_identifier) @import)
(use_list [(identifier) (scoped_identifier) (self)] @import)
(use_as_clause path: (_) @import alias: (_) @alias)
(use_wildcard (_) @import.all)
(extern_crate_declaration name: (_) @value alias: (_) @alias)

; Entry points

((_ (attribute_item (attribute (identifier) @verb arguments: (token_tree . (string_literal) @route))) . (function_item) @entry) @_items
  (#kind? @_items source_file declaration_list token_tree block)
  (#any-of? @verb "get" "post" "put" "patch" "delete"))
((call_expression
  function: (field_expression field: (_) @_name)
  arguments: (arguments . (string_literal) @route . (call_expression function: (_) @verb)) @entry)
  (#eq? @_name "route"))

; Where a name cannot be shown to be missing

((_ [(macro_invocation) (expression_statement (macro_invocation))] @dynamic) @_items (#kind? @_items source_file declaration_list))
[(attribute_item) (inner_attribute_item) (macro_definition)] @opaque
(token_tree "#" . (token_tree) @opaque)
; A wildcard counts for its whole module, where it would lose to any other import.
(block (use_declaration argument: (use_wildcard))) @opaque
([(macro_invocation macro: (_) @_name (token_tree) @opaque) (token_tree (identifier) @_name . "!" . (token_tree) @opaque)]
  (#not-any-of? @_name "assert" "assert_eq" "assert_ne" "dbg" "debug_assert" "debug_assert_eq" "eprintln" "format"
    "panic" "print" "println" "vec" "write" "writeln"))
