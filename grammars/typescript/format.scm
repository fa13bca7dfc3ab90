(template_literal_type) @literal

((_ ";" @optional .) @_statement (#kind? @_statement type_alias_declaration function_signature import_alias ambient_declaration))
((_ ["," ";"] @optional) @_members (#kind? @_members interface_body object_type))
((_ "," @optional . ["}" "]" ">"]) @_list (#kind? @_list enum_body tuple_type type_parameters type_arguments))

(parenthesized_type ["(" ")"] @optional) @transparent
(union_type . "|" @optional) @transparent
(arrow_function parameters:
  (formal_parameters . "(" @optional . (required_parameter . pattern: (identifier) .) @transparent . ")" @optional) @transparent)
