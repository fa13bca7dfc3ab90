; This grammar puts the parameters directly in the declaration, each followed by its default.
((_ "func" . _ @name) @function @parameters @is.public (#kind? @function function_declaration protocol_function_declaration))
(init_declaration "init" @name) @function @parameters @is.public
(deinit_declaration "deinit" @name) @function
(subscript_declaration "subscript" @name) @function @parameters @is.public
(property_declaration (pattern) @name (computed_property)) @function @is.public
((_ "->" . (_) @returns) @_function (#kind? @_function function_declaration protocol_function_declaration subscript_declaration))
((_ ["async" (throws)] @modifier) @_function (#kind? @_function function_declaration protocol_function_declaration init_declaration))
(control_transfer_statement (throw_keyword) . [(navigation_expression) @raises (call_expression . (_) @raises)])
[(function_body) (computed_property) (statements) (lambda_literal) (willset_didset_block)] @body

((_ ["class" "struct" "enum" "actor" "extension" "protocol"] @modifier . [(type_identifier) @name (user_type (type_identifier) @name .)])
  @type @is.public
  (#kind? @type class_declaration protocol_declaration))
(class_declaration (user_type (type_identifier) @owner . (type_identifier)))
(class_declaration (user_type (type_identifier) @name . (type_arguments)))
[(class_body) (enum_class_body) (protocol_body)] @members
(typealias_declaration "typealias" . (_) @name) @type @is.public
(inheritance_specifier) @base
(type_parameters) @type-parameters
(enum_entry (simple_identifier) @member)

(source_file (property_declaration (pattern) @name) @constant @is.public)
(property_declaration (type_annotation (_) @returns))
(class_body (property_declaration (pattern) @member) @_field (#not-match? @_field "^(file)?private\\s"))

(modifiers (attribute) @attribute)
(modifiers (_) @modifier (#not-kind? @modifier attribute))
((visibility_modifier) @is.private (#any-of? @is.private "private" "fileprivate"))
((attribute) @is.test (#match? @is.test "^@Test\\b"))
(class_declaration (inheritance_specifier) @is.test-support (class_body) @scope.suite (#match? @is.test-support "TestCase$"))
(function_declaration "func" . (simple_identifier) @is.test (#within? @is.test suite) (#match? @is.test "^test"))

; A parameter goes by the label that its callers write, if it has one.
(parameter ":" . (_) @parameter.type) @parameter
(parameter . (simple_identifier) @parameter.name (#not-eq? @parameter.name "_"))
(parameter . (simple_identifier) @_label . (simple_identifier) @parameter.name (#eq? @_label "_"))
((parameter) @parameter.rest (#match? @parameter.rest "\\.\\.\\.$"))
((_ "=" . _ @parameter.default) @_function (#kind? @_function function_declaration protocol_function_declaration init_declaration))

(import_declaration) @import
((directive) @condition.begins (#match? @condition.begins "^#if"))
((directive) @condition.turns (#match? @condition.turns "^#else"))
((directive) @condition.ends (#match? @condition.ends "^#endif"))
