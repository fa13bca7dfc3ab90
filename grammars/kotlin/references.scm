; Expressions and types

[(simple_identifier) (type_identifier)] @name
(this_expression) @this
(super_expression) @super
(navigation_expression . (_) @of (navigation_suffix (simple_identifier) @key)) @member
(call_expression . (_) @of (call_suffix . (value_arguments) @arguments .)) @call
(call_expression . (_) @of (call_suffix [(annotated_lambda) (type_arguments)])) @call
(constructor_invocation (user_type) @of (value_arguments) @arguments) @call
(value_argument . (simple_identifier) @key . "=") @keyword
(value_argument (spread_expression)) @spread
(string_literal) @literal
[(user_type . (type_identifier) @of) (nullable_type . (_) @of) (parenthesized_expression (_) @of)] @same

; Scopes and bindings

[(control_structure_body) (for_statement)] @scope
[(function_declaration (simple_identifier) @declare) (lambda_literal) (anonymous_function) (secondary_constructor)] @function
(function_declaration (function_value_parameters) . [(user_type) (nullable_type)] @returns)
[(class_declaration (type_identifier) @declare) (object_declaration (type_identifier) @declare) (object_literal)] @container.open
(delegation_specifier [(user_type) @base (constructor_invocation (user_type) @base)])
[(parameter (simple_identifier) @bind . (_) @type) (class_parameter (simple_identifier) @bind . (_) @type)]
(variable_declaration (simple_identifier) @bind (_)? @type)
(property_declaration (variable_declaration (simple_identifier) @bind) "=" . (_) @value)

; Imports

(identifier (simple_identifier) @label)
(import_header (identifier) @module @import.only)
