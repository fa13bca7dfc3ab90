(comment) @comment
((comment) @directive (#match? @directive "^#!|shellcheck |^#(SBATCH|PBS)"))
[(string) (raw_string) (ansi_c_string) (translated_string) (heredoc_redirect) (expansion) (concatenation) (regex)] @literal
((_ ";" @optional) @_block (#kind? @_block program compound_statement do_group if_statement for_statement while_statement elif_clause else_clause))
; White space divides words, however the parser reads them.
[(command argument: (_) @spaced) (test_command (_) @spaced) (test_command "]" @spaced)]
