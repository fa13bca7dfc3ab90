(function_signature name: (_) @name parameters: (_) @parameters) @function
((_ name: (_) @name parameters: (_) @parameters) @function @is.public
  (#kind? @function method_signature abstract_method_signature))
((_ return_type: [(type_annotation (_) @returns) (type_predicate_annotation (_) @returns) (asserts_annotation (_) @returns)]) @_function
  (#kind? @_function function_declaration generator_function_declaration function_signature method_definition
    method_signature abstract_method_signature function_expression arrow_function))
(type_parameters) @type-parameters
(variable_declarator type: (type_annotation (_) @returns))
(type_annotation (_) @body)

(abstract_class_declaration "abstract" @modifier name: (_) @name body: (_) @members) @type
(abstract_method_signature "abstract" @modifier)
(extends_clause value: (_) @base)
(implements_clause (_) @base)
(public_field_definition name: (_) @name value: [(arrow_function) (function_expression)]) @function @is.public
(public_field_definition ["static" "readonly"] @modifier)
(public_field_definition value: (_) @body (#not-kind? @body arrow_function function_expression))
((public_field_definition name: (property_identifier) @member) @_field (#not-match? @_field "^(private|protected)\\b"))
[(accessibility_modifier) (override_modifier)] @modifier
((accessibility_modifier) @is.private (#eq? @is.private "private"))

(interface_declaration "interface" @modifier name: (_) @name body: (_) @members) @type
(extends_type_clause type: (_) @base)
(interface_body (property_signature name: (_) @member))
(type_alias_declaration name: (_) @name value: (_) @body) @type
(type_alias_declaration value: (object_type (property_signature name: (_) @member)))
(enum_declaration name: (_) @name body: (_) @body) @type
(enum_body [(property_identifier) @member (enum_assignment name: (_) @member)])

((_ name: (_) @name body: (_) @members) @module (#kind? @module internal_module module))
(expression_statement (internal_module)) @wrapper
(export_statement declaration: (lexical_declaration (variable_declarator name: (identifier) @name) @constant))
(ambient_declaration "declare" @modifier . (_) @_one (#not-kind? @_one statement_block)) @wrapper

(formal_parameters [(required_parameter) (optional_parameter) @parameter.optional] @parameter)
((_ pattern: [(identifier) (object_pattern) (array_pattern) (this)] @parameter.name) @_parameter
  (#kind? @_parameter required_parameter optional_parameter))
(required_parameter pattern: (rest_pattern (_) @parameter.name)) @parameter.rest
(required_parameter pattern: (this)) @parameter.receiver
((_ type: (type_annotation (_) @parameter.type)) @_parameter (#kind? @_parameter required_parameter optional_parameter))
(required_parameter value: (_) @parameter.default)

(import_alias) @import
