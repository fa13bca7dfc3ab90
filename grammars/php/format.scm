(comment) @comment
((comment) @directive (#match? @directive "@(phpstan|psalm)-(ignore|suppress)|phpcs:|@codeCoverageIgnore|@(test|dataProvider|Route|ORM)\\b"))
[(heredoc) (nowdoc) (text) (shell_command_expression)] @literal
[(string) (encapsed_string)] @quoted
; Escapes and interpolation depend on the kind of quotes.
([(string) (encapsed_string)] @literal (#match? @literal "[\\\\$]"))
((_ (_) . "," @optional . [")" "]" "}"]) @_list (#kind? @_list arguments formal_parameters array_creation_expression match_block))
