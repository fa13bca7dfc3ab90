; Expressions and types

[(identifier) (package_identifier) (type_identifier)] @name
(package_clause (_) @label)
(keyed_element . (literal_element (identifier) @label))
[(selector_expression operand: (_) @of field: (_) @key) (qualified_type package: (_) @of name: (_) @key)] @member
(call_expression function: (_) @of arguments: (_) @arguments) @call
(type_conversion_expression type: (generic_type type: (_) @of)) @call
(variadic_argument) @spread
; A lone call may return several values.
(argument_list . (call_expression) @spread .)

(interpreted_string_literal) @literal
(nil) @nothing
[(parenthesized_expression (_) @of) (unary_expression operand: (_) @of) (slice_expression operand: (_) @of)] @same
[(pointer_type (_) @of) (generic_type type: (_) @of) (type_elem . (_) @of .)] @same
[(composite_literal type: (_) @of) (type_assertion_expression type: (_) @of)] @instance
[(slice_type element: (_) @of) (array_type element: (_) @of) (map_type value: (_) @of)] @holder
(index_expression operand: (_) @of) @element
((call_expression function: (identifier) @_name arguments: (argument_list . (_) @of)) @same
  (#eq? @_name "append"))
((call_expression function: (identifier) @_name arguments: (argument_list . (_) @of)) @instance
  (#any-of? @_name "new" "make"))

; Scopes and bindings

[(block) (if_statement) (for_statement) (expression_switch_statement) (type_switch_statement)] @scope
[(expression_case) (type_case) (communication_case) (default_case)] @scope
[(function_declaration name: (_) @declare) (method_declaration) (func_literal) (function_type) (method_elem)] @function
((_ result: [(_) @returns (parameter_list . (parameter_declaration type: (_) @returns))]) @_function
  (#kind? @_function function_declaration method_declaration)
  (#not-kind? @returns parameter_list))
(type_spec name: (_) @declare) @container
(type_spec type: (interface_type) @interface)
(type_alias name: (_) @declare type: (_) @type)
(type_parameter_declaration name: (_) @declare)
(type_spec type: (struct_type (_ (field_declaration name: (_) @bind type: (_) @type))))
(type_spec type: (struct_type (_ (field_declaration !name type: (_) @base))))
(type_spec type: (struct_type (_ (field_declaration !name type: [(type_identifier) @bind (qualified_type name: (_) @bind)] @type))))
(type_spec type: (interface_type (type_elem) @base))

(parameter_declaration name: (_) @bind type: (_) @type)
(variadic_parameter_declaration name: (_) @bind type: (_) @of) @holder @type
[(var_spec name: (_) @bind type: (_)? @type) (const_spec name: (_) @bind type: (_)? @type)]
(var_spec . name: (_) @bind value: (expression_list . (_) @value))
(short_var_declaration left: (expression_list (identifier) @bind))
(short_var_declaration left: (expression_list . (identifier) @bind) right: (expression_list . (_) @value))
(range_clause left: (expression_list . (identifier) @bind))
(range_clause left: (expression_list (_) . (identifier) @bind) right: (_) @each)
[(type_switch_statement alias: (_ (identifier) @bind)) (receive_statement left: (_ (identifier) @bind))]

; Imports

(import_spec !name path: (_) @module @import)
(import_spec name: [(package_identifier) (blank_identifier)] @alias path: (_) @module @import)
(import_spec name: (dot) path: (_) @module @import.all)

; Entry points

((call_expression
  function: (selector_expression field: (_) @verb)
  arguments: (argument_list . (interpreted_string_literal) @route [(identifier) (selector_expression) (func_literal)] .)) @entry
  (#match? @verb "^(?i:get|post|put|patch|delete|head|options|any|handle|handlefunc)$")
  (#match? @route "/"))
((literal_value
  (keyed_element . (literal_element) @_use (literal_element (interpreted_string_literal) @route))
  (keyed_element . (literal_element) @_run) @entry)
  (#any-of? @_use "Use" "Name")
  (#any-of? @_run "Run" "RunE" "Action")
  (#set! label "command"))

; Where a name cannot be shown to be missing

((source_file (comment) @dynamic) (#match? @dynamic "^//go:generate"))
