(comment) @comment
((comment) @directive
  (#match? @directive "^#!|coding[:=]|#\\s*((?i:noqa)|nosec|type:|pragma:|(pylint|pyright|mypy|ruff|flake8|isort|fmt|ty|pyre-\\w+):)"))
; A script's own dependencies.
(module (comment) @_start @directive (comment) @directive (comment) @_end (#eq? @_start "# /// script") (#eq? @_end "# ///"))
(module . (expression_statement . (string . (string_start) @_start) .) @comment (#not-match? @_start "[fFtT]"))
((_ body: (block . (expression_statement . (string . (string_start) @_start) .) @comment)) @_declaration
  (#kind? @_declaration function_definition class_definition)
  (#not-match? @_start "[fFtT]"))

(string) @quoted
; In a raw string a backslash before a quote stays, and in a formatted one quotes can be code.
((string . (string_start) @_start) @literal (#match? @_start "[rRfFtT]") (#match? @literal "\\\\['\"]"))
[(integer) (float)] @caseless

[(module (_) @aligned) (block (_) @aligned) (decorated_definition (_) @aligned)]
[(elif_clause) (else_clause) (except_clause) (finally_clause)] @aligned
(block) @statement
((_ (named_expression) @invalid) @_holder
  (#kind? @_holder expression_statement assignment augmented_assignment return_statement keyword_argument default_parameter))
((_ ":" @invalid . (block) @_block) @_header
  (#kind? @_header function_definition class_definition if_statement elif_clause else_clause for_statement while_statement
    with_statement try_statement except_clause finally_clause)
  (#eq? @_block ""))
(try_statement "try" @invalid body: (_) .)
((parameters [(default_parameter) (typed_default_parameter)] . [(identifier) (typed_parameter)] @invalid) @_all
  (#not-match? @_all "\\*"))
(line_continuation) @optional
(module ";" @optional)
(block ";" @optional)

(parenthesized_expression ["(" ")"] @optional) @transparent
(import_from_statement ["(" ")"] @optional)
(with_clause ["(" ")"] @optional)
(class_definition superclasses: (argument_list . "(" @optional . ")" @optional) @transparent)

((_ "," @optional . [")" "]" "}"]) @_list
  (#kind? @_list argument_list parameters list set dictionary list_pattern import_from_statement with_clause
    class_pattern dict_pattern))

; A comma after the only element is what makes a tuple.
((_ (_) . (_) . "," @optional . [")" "]"]) @_list (#kind? @_list tuple tuple_pattern type_parameter))
(subscript subscript: (_) . (_) . "," @optional . "]")
((_ . "(" @optional . (_) . "," ")" @optional .) @sequence (#kind? @sequence tuple tuple_pattern))
(tuple_pattern . "(" @optional . (_) . ")" @optional) @transparent
[(expression_list) (pattern_list)] @sequence
