(function_declaration (simple_identifier) @name . (function_value_parameters)) @function @is.public
(function_declaration (function_value_parameters) . ":" . (_) @returns)
(function_declaration receiver: (receiver_type (user_type (type_identifier) @owner)))
(secondary_constructor "constructor" @name) @function @is.public
[(function_value_parameters) (primary_constructor)] @parameters
(jump_expression "throw" (call_expression . (simple_identifier) @raises))
[(function_body) (statements) (lambda_literal) (object_literal) (enum_entry) (getter) (setter) (property_delegate) (value_arguments)] @body

((_ (type_identifier) @name) @type @is.public (#kind? @type class_declaration object_declaration type_alias))
[(class_body) (enum_class_body)] @members
(class_declaration ["interface" "enum"] @modifier)
(object_declaration "object" @modifier)
(delegation_specifier [(user_type) @base (constructor_invocation (user_type) @base)])
(type_parameters) @type-parameters
(enum_entry (simple_identifier) @member)

(source_file (property_declaration (variable_declaration (simple_identifier) @name)) @constant @is.public)
(property_declaration (modifiers (property_modifier)) (variable_declaration (simple_identifier) @name)) @constant @is.public
(variable_declaration ":" . (_) @returns)
(class_body (property_declaration (variable_declaration (simple_identifier) @member)) @_field (#not-match? @_field "^private\\b"))

(modifiers (annotation) @attribute)
(modifiers (_) @modifier (#not-kind? @modifier annotation))
((visibility_modifier) @is.private (#any-of? @is.private "private" "internal"))
((annotation) @is.test (#match? @is.test "^@(Parameterized|Repeated)?Test\\b"))
(class_declaration (type_identifier) @is.test-support (#match? @is.test-support "(Tests?|Spec)$"))

((_ (simple_identifier) @parameter.name . ":" . (_) @parameter.type) @parameter (#kind? @parameter parameter class_parameter))
((_ "=" . (_) @parameter.default) @_holder (#kind? @_holder function_value_parameters class_parameter))
(function_value_parameters (parameter_modifiers) @_modifiers . (parameter) @parameter.rest (#match? @_modifiers "\\bvararg\\b"))

(import_list) @import
