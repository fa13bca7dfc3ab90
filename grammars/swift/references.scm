; Expressions and types

[(simple_identifier) (type_identifier)] @name
(self_expression) @this
(super_expression) @super
(navigation_expression target: (_) @of suffix: (navigation_suffix suffix: (_) @key)) @member
(call_expression . (_) @of (call_suffix . (value_arguments) @arguments .)) @call
(call_expression . (_) @of (call_suffix (lambda_literal))) @call
(value_argument_label (_) @label)
(line_string_literal) @literal
[(user_type . (type_identifier) @of) (optional_type wrapped: (_) @of) (type_annotation (_) @of)] @same

; Scopes and bindings

[(function_declaration name: (simple_identifier) @declare) (init_declaration) (lambda_literal)] @function
(protocol_function_declaration name: (simple_identifier) @label) @function
[(class_declaration name: (type_identifier) @declare) (protocol_declaration name: (type_identifier) @declare)] @container.open
(class_declaration name: (user_type) @of) @container.open
(inheritance_specifier inherits_from: (_) @base)
(parameter external_name: (_) @label)
(parameter (simple_identifier) @bind . ":" . (_) @type)
[(lambda_parameter (simple_identifier) @bind) (pattern (simple_identifier) @bind)]
(property_declaration name: (pattern (simple_identifier) @bind) (type_annotation)? @type value: (_)? @value)

; Imports

(import_declaration (identifier) @module @import.only)
