(comment) @comment
((comment) @directive (#match? @directive "^//(go:|line |export |extern |\\s*\\+(build|kubebuilder)|\\s*nolint|lint:|\\s*#nosec|\\s*(Unordered o|O)utput:)"))
; The comment above `import "C"` is C source.
(source_file (comment) @directive @literal @placed . (import_declaration (import_spec path: (_) @_path)) (#eq? @_path "\"C\""))
; What an example must print.
((_ (comment) @_first (comment) @directive) @_body (#kind? @_body block statement_list) (#match? @_first "^//\\s*(Unordered o|O)utput:"))
(parenthesized_expression ["(" ")"] @optional) @transparent
; In the head of an `if`, a composite literal needs them.
((parenthesized_expression) @significant (#match? @significant "\\{"))
[(interpreted_string_literal) (raw_string_literal) (rune_literal)] @literal

((_ "," @optional . [")" "]" "}"]) @_list
  (#kind? @_list argument_list parameter_list literal_value type_arguments type_parameter_list))
((_ ";" @optional) @_list (#kind? @_list source_file statement_list field_declaration_list interface_type import_spec_list))

; A line break anywhere else after an operand puts a semicolon where none may stand.
((_ [(_) @statement [")" "}"] @statement]) @_list
  (#kind? @_list source_file block statement_list field_declaration_list interface_type import_spec_list const_declaration
    var_spec_list type_declaration))
[(expression_case) (type_case) (communication_case) (default_case)] @statement
((_ "}" @statement) @_switch (#kind? @_switch expression_switch_statement type_switch_statement select_statement))
