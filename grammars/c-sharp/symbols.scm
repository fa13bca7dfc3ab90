((_ name: (_) @name) @function
  (#kind? @function method_declaration constructor_declaration destructor_declaration local_function_statement))
(operator_declaration operator: _ @name) @function
(conversion_operator_declaration type: (_) @name) @function
(indexer_declaration "this" @name) @function
(global_statement (local_function_statement)) @wrapper
[(parameter_list) (bracketed_parameter_list)] @parameters
(method_declaration returns: (_) @returns)
((_ type: (_) @returns) @_member (#kind? @_member local_function_statement operator_declaration indexer_declaration delegate_declaration))
(throw_statement (object_creation_expression type: (_) @raises))
[(block) (arrow_expression_clause) (accessor_list) (enum_member_declaration_list) (constructor_initializer) (lambda_expression)] @body

((_ name: (_) @name) @type
  (#kind? @type class_declaration struct_declaration interface_declaration record_declaration enum_declaration delegate_declaration))
(declaration_list) @members
(interface_declaration "interface" @modifier)
(base_list (_) @base (#not-kind? @base argument_list))
(type_parameter_list) @type-parameters
(enum_member_declaration name: (_) @member)
(namespace_declaration name: (_) @name) @namespace
(file_scoped_namespace_declaration name: (_) @condition)

; A property with code in it is a method; one without is a field.
(property_declaration type: (_) @returns name: (_) @name [(arrow_expression_clause) (accessor_list (accessor_declaration body: (_)))]) @function
(property_declaration (modifier) @_access name: (_) @member (#eq? @_access "public"))
(field_declaration (modifier) @_const (variable_declaration type: (_) @returns . (variable_declarator name: (_) @name) .)
  (#eq? @_const "const")) @constant
(field_declaration (modifier) @_access (variable_declaration (variable_declarator name: (_) @member)) (#eq? @_access "public"))

(modifier) @modifier
((modifier) @is.public (#any-of? @is.public "public" "protected"))
(interface_declaration body: (declaration_list (_) @is.public))
(attribute_list) @attribute
(attribute_list (attribute name: (_) @_name) (#any-of? @_name "Fact" "Theory" "Test" "TestCase" "TestMethod" "DataTestMethod")) @is.test
(class_declaration name: (_) @is.test-support (#match? @is.test-support "Tests?$"))

(parameter name: (_) @parameter.name) @parameter
(parameter type: (_) @parameter.type)
(parameter "=" . (_) @parameter.default)
(parameter (modifier) @_this (#eq? @_this "this")) @parameter.receiver
(parameter_list name: (_) @parameter @parameter.name @parameter.rest)

(using_directive) @import
((preproc_if) @condition.begins (#match? @condition.begins "^#\\s*if"))
[(preproc_else) (preproc_if)] @condition.turns
(preproc_endif) @condition.ends
