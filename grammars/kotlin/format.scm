[(line_comment) (multiline_comment)] @comment
([(line_comment) (multiline_comment)] @directive (#match? @directive "ktlint-(disable|enable)|NOSONAR|noinspection"))
[(string_literal) (character_literal)] @literal
((_ "," @optional . [")" "]" "}"]) @_list
  (#kind? @_list value_arguments function_value_parameters primary_constructor enum_class_body collection_literal))
