[(line_comment) (block_comment)] @comment
(shebang) @directive
[(string_literal) (raw_string_literal) (char_literal)] @literal

((_ "," @optional . [")" "]" "}" ">" "|"]) @_list
  (#kind? @_list arguments parameters closure_parameters array_expression field_declaration_list
    ordered_field_declaration_list enum_variant_list field_initializer_list struct_pattern tuple_struct_pattern
    slice_pattern use_list type_arguments type_parameters))
(where_clause "," @optional .)
(match_arm "," @optional .)

; A comma after the only element is what makes a tuple.
((_ (_) . (_) . "," @optional . ")") @_tuple (#kind? @_tuple tuple_expression tuple_type tuple_pattern))

; The same in the arguments of a macro, where brackets after a name are a call.
(token_tree "," @optional . ["]" "}"] .)
(token_tree (identifier) . (token_tree "," @optional . ")" .))
((_ (token_tree "," @optional . ")" .)) @_call (#kind? @_call macro_invocation attribute))

; Braces round the one expression of a match arm or a closure.
(match_arm value: (block . "{" @optional . (_) @_only . "}" @optional) @transparent
  (#not-kind? @_only expression_statement let_declaration))
(closure_expression body: (block . "{" @optional . (_) @_only . "}" @optional) @transparent
  (#not-kind? @_only expression_statement let_declaration))
((_ (block . "{" @optional . (expression_statement . _ .) @transparent . "}" @optional) @transparent) @_holder
  (#kind? @_holder match_arm closure_expression))

; Nothing follows an expression that leaves, so its semicolon says nothing.
(block (expression_statement [(return_expression) (break_expression) (continue_expression)] ";" @optional) @transparent . "}")
(match_arm value:
  (block . "{" @optional . (expression_statement [(return_expression) (break_expression) (continue_expression)]) . "}" @optional)
  @transparent)
