((_ body: (compound_statement . (expression_statement (throw_expression)) @stub-left .)) @_function
  (#kind? @_function function_definition method_declaration)
  (#match? @stub-left "(?i)not[ _]?(yet )?implemented|unimplemented|['\"]todo\\b"))
((_ body: (compound_statement . "{" . "}") @stub-left) @_function
  (#kind? @_function function_definition method_declaration)
  (#match? @stub-left "TODO|FIXME"))

(method_declaration body: (compound_statement (expression_statement (_ name: (_) @_method) @test-skipped))
  (#any-of? @_method "markTestSkipped" "markTestIncomplete"))
((comment) @check-suppressed (#match? @check-suppressed "@phpstan-ignore|@psalm-suppress|phpcs:(ignore|disable)|@codeCoverageIgnore"))
(catch_clause body: (compound_statement . "{" . "}")) @error-swallowed
(error_suppression_expression) @error-swallowed

([(encapsed_string [(variable_name) (member_access_expression) (subscript_expression)])
  (binary_expression left: [(string) (encapsed_string)] operator: "." right: (_) @_value)] @dynamic-sql
  (#not-kind? @_value string encapsed_string)
  (#match? @dynamic-sql "^['\"]\\s*(SELECT\\s|INSERT\\s+INTO|UPDATE\\s|DELETE\\s+FROM|DROP\\s+TABLE)"))
(function_call_expression function: (name) @_callee (#any-of? @_callee "eval" "create_function")) @dynamic-eval
(function_call_expression function: (name) @_callee (#any-of? @_callee "exec" "shell_exec" "system" "passthru" "popen")) @shell-exec
(shell_command_expression) @shell-exec
((_ (_) @_option . (_) @_value) @tls-disabled
  (#kind? @tls-disabled arguments array_element_initializer)
  (#any-of? @_option "CURLOPT_SSL_VERIFYPEER" "CURLOPT_SSL_VERIFYHOST" "'verify'" "'verify_peer'" "\"verify\"" "\"verify_peer\"")
  (#any-of? @_value "false" "FALSE" "0"))

(foreach_statement body: (_) @scope.loop)
(member_call_expression object: (_) @_store name: (_) @_method
  (#within? @_method loop)
  (#any-of? @_method "query" "exec" "find" "findOneBy")
  (#match? @_store "(?i)(pdo|db|conn|connection|mysqli|repository)$")) @io-in-loop
(function_call_expression function: (name) @_callee (#within? @_callee loop) (#any-of? @_callee "mysqli_query" "curl_exec")) @io-in-loop
(method_declaration name: (_) @_name (#eq? @_name "down")) @scope.rollback
([(scoped_call_expression) (member_call_expression)] @destructive-migration
  (#not-within? @destructive-migration rollback)
  (#match? @destructive-migration "^(Schema::drop|\\$\\w+->drop(Column|Table)\\()"))

((_ name: (name) @_method) @assertion (#kind? @assertion member_call_expression scoped_call_expression) (#match? @_method "^(assert|expectException)"))
(function_call_expression function: (name) @_callee (#any-of? @_callee "expect" "assert")) @assertion
(if_statement condition: (_) @subject body: [
  (return_statement) (continue_statement) (break_statement) (expression_statement (throw_expression))
  (compound_statement . [(return_statement) (continue_statement) (break_statement) (expression_statement (throw_expression))] .)]) @guard
((_ condition: (_) @branch) @_statement (#kind? @_statement if_statement else_if_clause while_statement for_statement conditional_expression))
[(foreach_statement . (_) @branch) (case_statement value: (_) @branch) (catch_clause type: (_) @branch)]
