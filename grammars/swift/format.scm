[(comment) (multiline_comment)] @comment
((comment) @directive (#match? @directive "swiftlint:|swift-format-ignore|swiftformat:|swift-tools-version"))
[(line_string_literal) (multi_line_string_literal) (raw_string_literal) (regex_literal)] @literal
((_ "," @optional . [")" "]"]) @_list (#kind? @_list array_literal dictionary_literal value_arguments))
; With space on one side only, an operator is a prefix.
((additive_expression op: _ @spaced) @_sum (#match? @_sum "\\s[-+]\\S"))
