(call_expression . (simple_identifier) @_callee (#eq? @_callee "TODO")) @stub-left
(jump_expression "throw" (call_expression . (simple_identifier) @_type) (#eq? @_type "NotImplementedError")) @stub-left
((annotation) @test-skipped (#match? @test-skipped "^@(Disabled|Ignore)\\b"))
([(annotation) (file_annotation)] @check-suppressed (#match? @check-suppressed "^@(file:)?Suppress(Lint|Warnings)?\\("))
(catch_block "{" . "}") @error-swallowed

((string_literal [(interpolated_identifier) (interpolated_expression)]) @dynamic-sql
  (#match? @dynamic-sql "^\"+\\s*(SELECT\\s|INSERT\\s+INTO|UPDATE\\s|DELETE\\s+FROM|DROP\\s+TABLE)"))
(call_expression . (navigation_expression) @_callee (#match? @_callee "^\\w*[eE]ngine\\.eval$")) @dynamic-eval
(call_expression . (_) @_callee (#eq? @_callee "Runtime.getRuntime().exec")) @shell-exec
(call_expression . (simple_identifier) @_class (call_suffix (value_arguments . (_) @_program))
  (#eq? @_class "ProcessBuilder")
  (#match? @_program "^\"(/usr)?(/bin/)?(sh|bash|zsh|cmd(\\.exe)?|powershell)\"$")) @shell-exec
(function_declaration (simple_identifier) @tls-disabled (function_body . "{" . "}") (#eq? @tls-disabled "checkServerTrusted"))

(for_statement (control_structure_body) @scope.loop)
(call_expression . (navigation_expression) @_callee
  (#within? @_callee loop)
  (#match? @_callee "([rR]epo(sitory)?|[dD]ao)\\.(find\\w*|save)$|\\.(executeQuery|newCall)$")) @io-in-loop

(call_expression . (simple_identifier) @_callee (#match? @_callee "^(assert|verify|fail$)")) @assertion
(if_expression condition: (_) @subject consequence: (control_structure_body [(jump_expression) (statements . (jump_expression) .)])) @guard
(elvis_expression . (_) @subject (jump_expression)) @guard
(call_expression . (simple_identifier) @_callee (#any-of? @_callee "require" "requireNotNull" "check" "checkNotNull")) @guard
[(if_expression condition: (_) @branch) (when_condition) @branch (for_statement . (_) @branch) (while_statement . (_) @branch)
 (catch_block "catch" @branch)]
(call_expression . (simple_identifier) @concurrency (#any-of? @concurrency "synchronized" "launch" "async" "thread" "withContext" "Mutex"))
