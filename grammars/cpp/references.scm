; Expressions and types

(namespace_identifier) @path
(this) @this
(placeholder_type_specifier) @unknown
(qualified_identifier scope: (_) @of name: [(identifier) @key (type_identifier) @key (_ name: (_) @key)]) @member
[(template_function name: (_) @of) (template_type name: (_) @of)] @same
(new_expression type: (_) @of arguments: (_)? @arguments) @call
(parameter_pack_expansion) @spread
(function_declarator declarator: (qualified_identifier name: (_) @label) @unknown)

; Scopes and bindings

[(lambda_expression) (for_range_loop)] @scope
(field_declaration declarator: (function_declarator) @scope)
[(class_specifier name: (_) @declare body: (_)) (namespace_definition name: (_) @declare)] @container.open
(function_definition declarator: [
  (function_declarator declarator: (qualified_identifier scope: (_) @of))
  (_ (function_declarator declarator: (qualified_identifier scope: (_) @of)))
]) @container.open
(base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @base)
[
  (optional_parameter_declaration type: (_) @type declarator: [(identifier) @bind (_ (identifier) @bind)])
  (for_range_loop type: (_) @type declarator: [(identifier) @bind (_ (identifier) @bind)])
]
