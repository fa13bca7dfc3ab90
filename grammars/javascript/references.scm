; Expressions

[(identifier) (shorthand_property_identifier)] @name
(this) @this
(super) @super
(member_expression object: (_) @of property: (_) @key) @member
(call_expression function: (_) @of arguments: (_) @arguments) @call
(new_expression constructor: (_) @of arguments: (_)? @arguments) @call
(decorator [(identifier) (member_expression)] @of) @call
((_ name: [(identifier) (member_expression)] @of) @call
  (#kind? @call jsx_opening_element jsx_self_closing_element)
  (#match? @of "^[A-Z]|\\."))
[(jsx_opening_element name: (identifier) @label .) (jsx_closing_element name: (identifier) @label)]
[(spread_element) (template_string)] @spread

[(string) (template_string) (array) (regex)] @literal
[(null) (undefined)] @nothing
[(parenthesized_expression . (_) @of) (await_expression (_) @of)] @same
(subscript_expression object: (_) @of) @element
(binary_expression left: (_) @of operator: ["||" "??"] right: (_) @or) @either
(ternary_expression consequence: (_) @of alternative: (_) @or) @either

; Scopes and bindings

[(statement_block) (for_statement) (for_in_statement) (catch_clause) (switch_body)] @scope
(arrow_function) @function
(arrow_function body: [(call_expression) (new_expression)] @returned)
(class_body (method_definition) @function)
(object (method_definition) @function.this)
[(function_expression) (generator_function)] @function.this
[(function_declaration name: (_) @declare) (generator_function_declaration name: (_) @declare)] @function.this
(function_expression name: (_) @bind)
(return_statement (_) @returned)
(class_declaration name: (_) @declare) @container
(class) @container
(class_heritage (_) @base)

(variable_declarator name: (identifier) @bind value: (_)? @value)
(variable_declarator
  name: (object_pattern [(shorthand_property_identifier_pattern) @bind @key (pair_pattern key: (_) @key value: (identifier) @bind)])
  value: (_) @value)
(for_in_statement left: (identifier) @bind right: (_) @each)
(arrow_function parameter: (_) @bind)
((call_expression
  function: (member_expression object: (_) @each property: (_) @_name)
  arguments: (arguments . (arrow_function [parameter: (_) @bind parameters: (_ . [(identifier) @bind (_ . (identifier) @bind .)])])))
  (#any-of? @_name "map" "flatMap" "forEach" "filter" "find" "some" "every"))
(catch_clause parameter: (identifier) @bind)
(formal_parameters (identifier) @bind)
(shorthand_property_identifier_pattern) @bind
[(pair_pattern value: (identifier) @bind) (array_pattern (identifier) @bind) (rest_pattern (identifier) @bind)]
(assignment_pattern left: (identifier) @bind)
(assignment_expression left: (member_expression object: (this) property: (_) @field) right: (_) @value)
(class_body (_ [(property_identifier) (private_property_identifier)] @bind value: (_) @value))

; Imports and exports

[(import_statement source: (_) @module @import.only) (export_statement source: (_) @module @import.only)]
(import_statement (import_clause (identifier) @member @import @alias) source: (_) @of)
(import_statement (import_clause (namespace_import (_) @alias)) source: (_) @value)
(import_statement
  (import_clause (named_imports (import_specifier name: (_) @key @member @import alias: (_)? @alias)))
  source: (_) @of)
(export_statement
  (export_clause (export_specifier name: (_) @key @member @import alias: (_)? @alias))
  source: (_) @of)
(export_statement (export_clause (export_specifier name: (_) @value alias: (_) @alias)) !source)
(export_statement (export_clause (export_specifier name: (_) @import.only alias: (_)? @label)) !source)
(export_statement "default" value: (identifier) @import.only)
(export_statement "*" source: (_) @import.all)
(export_statement (namespace_export (_) @alias) source: (_) @value)
(export_statement "default" [value: (_) @value @export.default declaration: (_ name: (_) @value @export.default)])

((call_expression function: [(identifier) (import)] @_name arguments: (arguments . (string) @of .)) @module @import.only
  (#any-of? @_name "require" "import"))
((assignment_expression left: (member_expression) @_exports right: [(identifier) @import.only (_)] @value @export.default)
  (#eq? @_exports "module.exports"))
((assignment_expression left: (member_expression) @_exports right: (object [(pair key: (_) @alias value: (identifier) @value) (shorthand_property_identifier) @import.only]))
  (#eq? @_exports "module.exports"))
((assignment_expression left: (member_expression object: (_) @_exports property: (_) @alias) right: (_) @value)
  (#any-of? @_exports "exports" "module.exports"))

; Entry points

((call_expression
  function: (member_expression property: (_) @verb)
  arguments: (arguments . (string) @route [(identifier) (member_expression) (arrow_function) (function_expression)] .)) @entry
  (#any-of? @verb "get" "post" "put" "patch" "delete" "head" "options" "all")
  (#match? @route "^.[/*]"))
((call_expression
  function: (member_expression property: (_) @_name)
  arguments: (arguments . [(identifier) (arrow_function) (function_expression)] .) @entry)
  (#eq? @_name "action")
  (#set! label "command"))

; Where a name cannot be shown to be missing

((assignment_expression left: (member_expression) @_exports right: (_) @dynamic)
  (#eq? @_exports "module.exports")
  (#not-kind? @dynamic object))
((assignment_expression left: (member_expression) @_exports right: (object (spread_element) @dynamic))
  (#eq? @_exports "module.exports"))
([(arguments . [(identifier) (member_expression)] @dynamic) (subscript_expression object: (_) @dynamic) (variable_declarator value: (assignment_expression left: (_) @dynamic))]
  (#any-of? @dynamic "exports" "module.exports"))
(assignment_expression left: (subscript_expression object: [(this) (member_expression property: (_) @_name (#eq? @_name "prototype"))])) @dynamic
((call_expression function: (member_expression) @dynamic arguments: (arguments . [(this) (member_expression)]))
  (#any-of? @dynamic "Object.assign" "Object.defineProperties" "Object.defineProperty" "Object.setPrototypeOf"))
((new_expression constructor: (identifier) @dynamic) (#eq? @dynamic "Proxy"))
(with_statement) @opaque
