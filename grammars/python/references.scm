; Expressions

(identifier) @name
(attribute object: (_) @of attribute: (_) @key) @member
(call function: (_) @of arguments: (_) @arguments) @call
(decorator [(identifier) (attribute)] @of) @call
(keyword_argument name: (_) @key) @keyword
[(list_splat) (dictionary_splat) (generator_expression)] @spread

[(string) (list) (dictionary) (set) (list_comprehension) (dictionary_comprehension)] @literal
(none) @nothing
[(parenthesized_expression (_) @of) (await (_) @of) (type (_) @of)] @same
(subscript value: (_) @of) @element
(boolean_operator left: (_) @of right: (_) @or) @either
(conditional_expression . (_) @of (_) @or .) @either
((call function: (identifier) @_name) @super (#eq? @_name "super"))

; Types

(type (string (string_content) @name @of) @same (#match? @of "^\\w+$"))
[(binary_operator left: (_) @of "|" right: (_) @or) (union_type . (_) @of . (_) @or)] @either
(generic_type . (_) @of) @same
([(generic_type . (_) @_name (type_parameter (_) @of .)) (subscript value: (attribute attribute: (_) @_name) subscript: (_) @of .)] @holder
  (#any-of? @_name "list" "List" "set" "Set" "dict" "Dict" "Mapping" "Sequence" "Iterable" "Iterator" "Callable"))
([(generic_type . (_) @_name (type_parameter . (_) @of)) (subscript value: (attribute attribute: (_) @_name) . subscript: (_) @of)] @same
  (#any-of? @_name "Optional" "Annotated" "ClassVar" "Final" "Awaitable" "Type" "type"))
([(generic_type . (_) @_name (type_parameter . (_) @of . (_) @or)) (subscript value: (attribute attribute: (_) @_name) . subscript: (_) @of . subscript: (_) @or)] @either
  (#eq? @_name "Union"))
((type [(identifier) (attribute)] @_name) @unknown (#match? @_name "(^|\\.)(Any|object)$"))
((type [(identifier) (attribute)] @_name) @this.type (#match? @_name "(^|\\.)Self$"))

; Scopes and bindings

(function_definition name: (_) @declare) @function
((_ type_parameters: (_ (type [(identifier) @declare (splat_type (_) @declare) (constrained_type . (type (identifier) @declare))])))
  @_generic (#kind? @_generic function_definition class_definition))
(type_alias_statement left: (type (generic_type (type_parameter (type (identifier) @declare))))) @scope
(function_definition return_type: (_) @returns)
(return_statement (_) @returned)
(lambda) @function
[(list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression)] @scope
(class_definition name: (_) @declare) @container
(class_definition superclasses: (argument_list [(identifier) (attribute) (subscript) (call)] @base))
((class_definition superclasses: (_) @interface) (#match? @interface "Protocol"))

[(parameters (identifier) @bind) (lambda_parameters (identifier) @bind)]
((parameters (identifier) @bind.this) (#eq? @bind.this "self"))
((parameters (identifier) @bind.type) (#eq? @bind.type "cls"))
(default_parameter name: (identifier) @bind)
(typed_parameter . (identifier) @bind type: (_) @type)
(typed_default_parameter name: (_) @bind type: (_) @type)
(list_splat_pattern (identifier) @bind)
(dictionary_splat_pattern (identifier) @bind @value @literal)

(assignment left: (identifier) @bind type: (_)? @type right: (_)? @value)
((assignment left: (attribute object: (identifier) @_self attribute: (_) @field) type: (_)? @type right: (_)? @value)
  (#eq? @_self "self"))
(named_expression name: (_) @bind value: (_) @value)
(for_statement left: (identifier) @bind right: (_) @each)
(for_in_clause left: (identifier) @declare right: (_) @each)
(for_in_clause left: (_ (identifier) @declare))
(as_pattern . (_) @value alias: (as_pattern_target (identifier) @bind))
(except_clause (as_pattern . (_) @type alias: (as_pattern_target (identifier) @bind)))
[(pattern_list (identifier) @bind) (tuple_pattern (identifier) @bind) (list_pattern (identifier) @bind)]
(as_pattern_target (_ (identifier) @bind))
(case_pattern (dotted_name . (identifier) @bind .))

; Imports

(dotted_name (identifier) @label)
(import_statement name: (dotted_name) @module @import.only)
(import_statement name: (dotted_name . (identifier) @module @alias @value))
(import_statement name: (aliased_import name: (_) @module @import alias: (_) @alias))
(import_from_statement module_name: (_) @module)
(import_from_statement module_name: (_) @of name: (dotted_name) @key @member @import)
(import_from_statement module_name: (_) @of name: (aliased_import name: (_) @key @member @import alias: (_) @alias))
(import_from_statement module_name: (_) @import.all (wildcard_import))

; Entry points

((decorated_definition
  (decorator (call function: (attribute attribute: (_) @verb) arguments: (argument_list . (string (string_content) @route))))) @entry
  (#any-of? @verb "route" "get" "post" "put" "patch" "delete" "head" "options" "websocket" "api_route")
  (#match? @route "^/"))
((decorated_definition
  (decorator [(attribute attribute: (_) @_name) (call function: (attribute attribute: (_) @_name))])
  definition: (function_definition name: (_) @route)) @entry
  (#any-of? @_name "command" "group")
  (#set! label "command"))
((call function: [(identifier) @_name (attribute attribute: (_) @_name)] arguments: (argument_list . (string) @route . (_))) @entry
  (#any-of? @_name "path" "re_path" "add_url_rule" "add_route" "add_api_route"))
((if_statement condition: (comparison_operator . (identifier) @_name)) @entry
  (#eq? @_name "__name__")
  (#set! label "main"))

; Where a name cannot be shown to be missing

(global_statement) @dynamic
((call function: (identifier) @dynamic) (#any-of? @dynamic "exec" "globals" "locals" "setattr" "vars"))
((assignment left: (subscript value: (attribute attribute: (_) @dynamic))) (#any-of? @dynamic "modules" "__dict__"))
((subscript value: (attribute) subscript: (identifier) @dynamic) (#eq? @dynamic "__name__"))
((attribute object: (attribute attribute: (_) @dynamic)) (#eq? @dynamic "__dict__"))
((class_definition superclasses: (_ (keyword_argument value: (_) @dynamic))) (#not-any-of? @dynamic "ABCMeta" "abc.ABCMeta"))
((assignment left: (identifier) @dynamic) (#eq? @dynamic "__path__"))
(try_statement body: (block [(import_statement) (import_from_statement)] @opaque))
((try_statement (except_clause value: (_) @_error)) @opaque (#match? @_error "(Attribute|Import|ModuleNotFound|Name|Type)Error"))
((with_statement (with_clause) @_manager) @opaque (#match? @_manager "[Rr]aises|suppress"))
((if_statement condition: (_) @_test) @opaque (#match? @_test "hasattr|[Vv]ersion|VERSION|PY[23]"))
((argument_list . (identifier) @_error (lambda) @opaque) (#any-of? @_error "AttributeError" "NameError" "TypeError"))
