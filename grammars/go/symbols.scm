((_ name: (_) @name parameters: (_) @parameters) @function (#kind? @function function_declaration method_declaration method_elem))
((_ result: (_) @returns) @_function (#kind? @_function function_declaration method_declaration method_elem))
(method_declaration receiver: (parameter_list (parameter_declaration type: [
  (type_identifier) @owner
  (generic_type type: (_) @owner)
  (pointer_type [(type_identifier) @owner (generic_type type: (_) @owner)])])))
(type_parameter_list) @type-parameters
(block) @body

((_ name: (_) @name) @type (#kind? @type type_spec type_alias))
(type_spec type: (interface_type) @members)
(type_spec type: (struct_type) @body)
(type_spec type: (interface_type (type_elem) @base))
(field_declaration name: (_) @member (#match? @member "^[A-Z]"))
((_ type: (_) @returns) @_type (#kind? @_type type_spec type_alias) (#not-kind? @returns struct_type interface_type))

; With `iota` a constant takes its value from its place, so such a group is one symbol.
((const_declaration) @constant (#match? @constant "\\biota\\b"))
(const_declaration . (const_spec . name: (_) @name))
((const_declaration (const_spec . name: (_) @name) @constant) @_group (#not-match? @_group "\\biota\\b"))
(const_spec name: (_) @member)
(var_spec . name: (_) @name) @constant
((_ type: (_) @returns) @_variable (#kind? @_variable const_spec var_spec))
((_ value: (_) @body) @_variable (#kind? @_variable const_spec var_spec))
((_ . ["type" "const" "var"] . [(type_spec) (type_alias) (const_spec) (var_spec)]) @wrapper
  (#kind? @wrapper type_declaration const_declaration var_declaration))

((_ name: (_) @is.public) @_declaration
  (#kind? @_declaration function_declaration method_declaration method_elem type_spec type_alias const_spec var_spec)
  (#match? @is.public "^[A-Z]"))
(function_declaration name: (_) @is.test (#match? @is.test "^(Test|Benchmark|Fuzz|Example)([^a-z]|$)"))
(method_declaration name: (_) @is.test parameters: (parameter_list . "(" . ")") !result (#match? @is.test "^Test[A-Z_]"))

((_ parameters: (parameter_list (_ type: (_) @parameter.type) @parameter)) @_function
  (#kind? @_function function_declaration method_declaration method_elem))
(parameter_list (_ name: (_) @parameter.name))
(variadic_parameter_declaration) @parameter.rest

(import_declaration) @import
