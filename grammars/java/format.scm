[(line_comment) (block_comment)] @comment
; A Unicode escape is read before comments are, so it can end one.
([(line_comment) (block_comment)] @directive (#match? @directive "NOSONAR|NOPMD|CHECKSTYLE|noinspection|@formatter:|\\\\u+00"))
[(string_literal) (character_literal)] @literal

((_ "," @optional . "}") @_list (#kind? @_list array_initializer element_value_array_initializer enum_body))
