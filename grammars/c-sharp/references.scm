; Expressions and types

(identifier) @name
"this" @this
"base" @super
[(member_access_expression expression: _ @of name: [(identifier) @key (generic_name (identifier) @key)]) (qualified_name qualifier: (_) @of name: (_) @key)] @member
(member_binding_expression "." @of name: (_) @key) @member
(invocation_expression function: (_) @of arguments: (_) @arguments) @call
(object_creation_expression type: (_) @of arguments: (_)? @arguments) @call
(argument name: (_) @key) @keyword
[(string_literal) (predefined_type)] @literal
[(generic_name (identifier) @of) (nullable_type type: (_) @of) (await_expression (_) @of)] @same

; Scopes and bindings

[(block) (foreach_statement)] @scope
[(method_declaration name: (_) @declare) (local_function_statement name: (_) @declare) (constructor_declaration name: (_) @label) (lambda_expression)] @function
(method_declaration returns: (_) @returns)
[
  (class_declaration name: (_) @declare)
  (struct_declaration name: (_) @declare)
  (interface_declaration name: (_) @declare)
  (record_declaration name: (_) @declare)
  (enum_declaration name: (_) @declare)
  (namespace_declaration name: (_) @declare)
] @container.open
(base_list (_) @base)
(variable_declarator name: (_) @bind (_)? @value)
((variable_declaration type: (_) @type (variable_declarator name: (_) @bind)) (#not-eq? @type "var"))
[(parameter type: (_)? @type name: (_) @bind) (property_declaration type: (_) @type name: (_) @bind)]
[(foreach_statement left: (identifier) @bind) (implicit_parameter) @bind]

; Imports

(using_directive (_) @module @import.only .)

; Entry points

((method_declaration (attribute_list (attribute name: (_) @verb (attribute_argument_list . (_) @route)?))) @entry
  (#match? @verb "^Http[A-Z]"))
