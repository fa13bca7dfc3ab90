((_ name: (_) @name parameters: (_) @parameters) @function @is.public (#kind? @function function_definition method_declaration))
((_ return_type: (_) @returns) @_function (#kind? @_function function_definition method_declaration))
((_ body: (_) @body) @_function (#kind? @_function function_definition method_declaration anonymous_function anonymous_class))
(throw_expression (object_creation_expression . [(name) (qualified_name)] @raises))

((_ name: (_) @name body: (_) @members) @type @is.public
  (#kind? @type class_declaration interface_declaration trait_declaration enum_declaration))
(interface_declaration "interface" @modifier)
((_ (_) @base) @_clause (#kind? @_clause base_clause class_interface_clause))
(enum_case name: (_) @member)
(property_declaration (visibility_modifier) @_access (property_element name: (_) @member) (#eq? @_access "public"))
(const_declaration (const_element . (name) @name)) @constant @is.public
(namespace_definition name: (_) @name body: (_) @members) @namespace

[(visibility_modifier) (static_modifier) (abstract_modifier) (final_modifier)] @modifier
((visibility_modifier) @is.private (#eq? @is.private "private"))
(attribute_group) @attribute
((attribute_group) @is.test (#match? @is.test "\\bTest\\]"))
(class_declaration (base_clause) @is.test-support body: (_) @scope.suite (#match? @is.test-support "Test"))
(method_declaration name: (_) @is.test (#within? @is.test suite) (#match? @is.test "^test"))
(expression_statement (function_call_expression function: (name) @_runner arguments: (arguments . (argument (_) @name) . (_)))
  (#any-of? @_runner "it" "test")) @function @is.test

(formal_parameters (_ name: (_) @parameter.name) @parameter)
(formal_parameters (_ type: (_) @parameter.type))
(formal_parameters (_ default_value: (_) @parameter.default))
(variadic_parameter) @parameter.rest

(namespace_use_declaration) @import
(program (expression_statement [(require_expression) (require_once_expression) (include_expression) (include_once_expression)]) @import)
(if_statement condition: (_) @condition)
