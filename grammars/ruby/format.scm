(comment) @comment
((comment) @directive (#match? @directive "^#!|rubocop:|standard:|frozen_string_literal:|coding[:=]|^#\\s*typed:|:nocov:"))
[(heredoc_body) (regex) (subshell) (delimited_symbol) (character) (uninterpreted) (bare_string) (bare_symbol)] @literal
(string) @quoted
; Escapes and interpolation depend on the kind of quotes.
((string) @literal (#match? @literal "[\\\\#]|^[^'\"]"))
((_ "," @optional . [")" "]" "}"]) @_list (#kind? @_list argument_list array hash))
