((_ name: (_) @name parameters: (_) @parameters) @function (#kind? @function method_declaration constructor_declaration))
((_ name: (_) @name) @function (#kind? @function compact_constructor_declaration annotation_type_element_declaration))
(method_declaration type: (_) @returns)
(throws (_) @raises)
(throw_statement (object_creation_expression type: (_) @raises))
[(block) (constructor_body) (enum_constant) (object_creation_expression)] @body

((_ name: (_) @name body: (_) @members) @type
  (#kind? @type class_declaration interface_declaration enum_declaration record_declaration annotation_type_declaration))
(record_declaration parameters: (_) @parameters)
(interface_declaration "interface" @modifier)
(superclass (_) @base)
((_ (type_list (_) @base)) @_clause (#kind? @_clause super_interfaces extends_interfaces))
(type_parameters) @type-parameters
(enum_constant name: (_) @member)

(field_declaration (modifiers "static" "final") type: (_) @returns . declarator: (variable_declarator name: (_) @name) .) @constant
(constant_declaration type: (_) @returns declarator: (variable_declarator name: (_) @name)) @constant
(field_declaration (modifiers "public") declarator: (variable_declarator name: (_) @member))

(modifiers [(annotation) (marker_annotation)] @attribute)
(modifiers ["public" "protected" "private" "static" "abstract" "final" "synchronized" "default" "native" "sealed"] @modifier)
(modifiers ["public" "protected"] @is.public)
(modifiers "private" @is.private)
(interface_body (_) @is.public)
(modifiers (_ name: (_) @_name) @is.test (#match? @_name "(^|\\.)(Parameterized|Repeated)?Test(Factory|Template)?$"))
(class_declaration name: (_) @is.test-support (#match? @is.test-support "Tests?$|TestCase$"))

(formal_parameter type: (_) @parameter.type name: (_) @parameter.name) @parameter
(spread_parameter (_) @parameter.type . (variable_declarator name: (_) @parameter.name)) @parameter @parameter.rest

(import_declaration) @import
