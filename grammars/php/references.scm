; Expressions and types

[(name) (variable_name)] @name
(variable_name (name) @label)
((variable_name) @this (#eq? @this "$this"))
(relative_scope) @this.type
((relative_scope) @super (#eq? @super "parent"))
[(member_access_expression object: (_) @of name: (_) @key) (class_constant_access_expression . (_) @of (name) @key .)] @member
(qualified_name . (_) @of (name) @key .) @member
[
  (member_call_expression object: (_) @of name: (_) @key @member)
  (nullsafe_member_call_expression object: (_) @of name: (_) @key @member)
  (scoped_call_expression scope: (_) @of name: (_) @key @member)
]
[
  (function_call_expression function: (_) @of arguments: (_) @arguments)
  (member_call_expression name: (_) @of arguments: (_) @arguments)
  (nullsafe_member_call_expression name: (_) @of arguments: (_) @arguments)
  (scoped_call_expression name: (_) @of arguments: (_) @arguments)
  (object_creation_expression . (_) @of (arguments)? @arguments)
] @call
(argument name: (_) @key) @keyword
[(argument (variadic_unpacking)) (variadic_placeholder)] @spread
[(named_type (_) @of) (optional_type (_) @of) (parenthesized_expression (_) @of)] @same

; Scopes and bindings

[(function_definition name: (_) @declare) (method_declaration name: (_) @label) (anonymous_function) (arrow_function)] @function
[(function_definition return_type: (_) @returns) (method_declaration return_type: (_) @returns)]
[
  (class_declaration name: (_) @declare)
  (interface_declaration name: (_) @declare)
  (trait_declaration name: (_) @declare)
  (enum_declaration name: (_) @declare)
  (anonymous_class)
] @container
[(base_clause (_) @base) (class_interface_clause (_) @base) (use_declaration (_) @base)]
(const_element . (name) @label)
[(simple_parameter type: (_)? @type name: (_) @bind) (property_promotion_parameter type: (_)? @type name: (_) @bind)]
(property_promotion_parameter type: (_) @type name: (variable_name (name) @field))
(property_declaration type: (_) @type (property_element name: (variable_name (name) @field)))
(assignment_expression left: (variable_name) @bind right: (_) @value)

; Imports

(namespace_use_clause . (_) @module @import.only)
