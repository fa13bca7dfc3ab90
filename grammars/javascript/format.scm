[(comment) (html_comment)] @comment
(hash_bang_line) @directive
((comment) @directive
  (#match? @directive "^(//|/\\*)[\\s*]*(eslint|@ts-|tslint:|biome-ignore|oxlint-|deno-lint-|prettier-ignore|(istanbul|c8|v8) ignore|@flow|@jsx|@(jest|vitest)-environment|[#@]__(PURE|NO_SIDE_EFFECTS)__|webpack[A-Z]|@vite-ignore|globals? )|^///\\s*<|^//# source"))

(string) @quoted
(regex) @literal
(template_string [(string_fragment) (escape_sequence)] @literal)
; A backslash escapes nothing in an attribute.
(jsx_attribute (string) @literal (#match? @literal "\\\\"))
; White space next to a line break is dropped from text in markup; elsewhere it shows.
((jsx_text) @words (#match? @words "^(\\s*\\n\\s*)?\\S+(( |\\s*\\n\\s*)\\S+)*(\\s*\\n\\s*)?$"))
((jsx_text) @literal (#match? @literal "^[ \\t]+(\\S|$)|\\S[ \\t]+$"))
(number) @caseless

((_ ";" @optional .) @_statement
  (#kind? @_statement expression_statement lexical_declaration variable_declaration return_statement throw_statement
    break_statement continue_statement do_statement debugger_statement import_statement export_statement))
(class_body ";" @optional)
; Code without semicolons puts one before a line that starts with a bracket.
((_ (empty_statement ";" @optional) @transparent) @_block (#kind? @_block program statement_block switch_case))

((_ (_) . "," @optional . [")" "]" "}"]) @_list
  (#kind? @_list arguments formal_parameters array array_pattern object_pattern named_imports export_clause))
(object (_) . "," @optional)

(parenthesized_expression ["(" ")"] @optional) @transparent
; Brackets end an optional chain, and make a string no directive.
((_ . (parenthesized_expression) @significant) @_access
  (#kind? @_access member_expression subscript_expression call_expression)
  (#match? @significant "\\?\\."))
(expression_statement (parenthesized_expression (string)) @significant)
(arrow_function parameters: (formal_parameters . "(" @optional . (identifier) . ")" @optional) @transparent)
(new_expression arguments: (arguments . "(" @optional . ")" @optional) @transparent)

; These need their brackets.
(binary_expression left: (unary_expression) @invalid operator: "**")
(binary_expression (binary_expression operator: ["||" "&&"]) @invalid "??")
(binary_expression "??" (binary_expression operator: ["||" "&&"]) @invalid)
(binary_expression (binary_expression operator: "??") @invalid ["||" "&&"])
(expression_statement (call_expression function: (function_expression !name) @invalid))

; A line break here is a semicolon, or an error.
[(return_statement "return" @line.last . (_)) (yield_expression "yield" @line.last . (_)) "throw" @line.last "async" @line.last]
(update_expression argument: (_) ["++" "--"] @line.first)
"=>" @line.first
