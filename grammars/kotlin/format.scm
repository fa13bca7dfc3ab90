[(line_comment) (multiline_comment)] @comment
([(line_comment) (multiline_comment)] @directive (#match? @directive "ktlint-(disable|enable)|NOSONAR|noinspection"))
[(string_literal) (character_literal)] @literal
((_ "," @optional . [")" "]" "}"]) @_list
  (#kind? @_list value_arguments function_value_parameters primary_constructor enum_class_body collection_literal))

; At the start of a line these begin a new statement.
[(call_suffix . (value_arguments) @line.first) (indexing_suffix) @line.first]
((_ (_) . _ @line.first . (_)) @_operation
  (#kind? @_operation additive_expression multiplicative_expression comparison_expression equality_expression range_expression))
(jump_expression "return" @line.last . (_))
