(comment) @comment
((comment) @directive (#match? @directive "^#!|^#cloud-config|yamllint |yaml-language-server:|noqa|renovate:|zizmor:"))
(block_scalar) @literal
; To a template engine, `{{` is not `{ {`.
((flow_mapping) @literal (#match? @literal "^\\{\\{"))
[(single_quote_scalar) (double_quote_scalar)] @quoted
; Escapes depend on the kind of quotes.
([(single_quote_scalar) (double_quote_scalar)] @literal (#match? @literal "\\\\|.''"))
((_ "," @optional . ["]" "}"]) @_list (#kind? @_list flow_sequence flow_mapping))
; These keep the blank lines below them, or count their indentation from outside.
((block_scalar) @placed (#match? @placed "^[|>]-?[+0-9]"))
