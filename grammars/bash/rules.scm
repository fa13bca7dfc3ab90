(function_definition body: (compound_statement . (command) @_nothing .) @stub-left
  (#any-of? @_nothing ":" "true")
  (#match? @stub-left "#\\s*(TODO|FIXME)"))
((comment) @check-suppressed (#match? @check-suppressed "^#\\s*shellcheck\\s.*disable="))
(list "||" . (command) @error-swallowed (#any-of? @error-swallowed "true" ":"))
(command name: (_) @_program argument: (_) @_flag (#eq? @_program "set") (#eq? @_flag "+e")) @error-swallowed

((string [(simple_expansion) (expansion)]) @dynamic-sql (#match? @dynamic-sql "^\"\\s*(SELECT\\s|INSERT\\s+INTO|UPDATE\\s|DELETE\\s+FROM|DROP\\s+TABLE)"))
(command name: (_) @_program (#eq? @_program "eval")) @dynamic-eval
(pipeline . (command name: (_) @_fetch) (command) @_shell
  (#any-of? @_fetch "curl" "wget")
  (#match? @_shell "^(sudo\\s+(-\\w+\\s+)*)?(ba|z)?sh\\b")) @dynamic-eval
(command name: (_) @_program argument: (word) @tls-disabled
  (#any-of? @_program "curl" "wget")
  (#match? @tls-disabled "^(--insecure|--no-check-certificate|-[fsSL]*k[fsSL]*)$"))

(command name: (_) @_program (#match? @_program "^assert")) @assertion
(list . (_) @subject . (command name: (_) @_exit) (#any-of? @_exit "return" "exit" "continue" "die")) @guard
(if_statement . (_) @subject (command name: (_) @_exit) . "fi" (#any-of? @_exit "return" "exit" "continue" "die")) @guard
[(if_statement . (_) @branch) (elif_clause . (_) @branch) (while_statement . (_) @branch) (for_statement . (_) @branch) (case_item . (_) @branch)]
