(function_definition body: (compound_statement . "{" . "}") @stub-left (#match? @stub-left "TODO|FIXME"))
(function_definition body: (compound_statement . (expression_statement (call_expression)) @stub-left)
  (#match? @stub-left "^(assert|abort|panic)\\(.*\"(?i:todo|not (yet )?implemented|unimplemented)"))

(function_definition body: (compound_statement (expression_statement) @test-skipped) (#match? @test-skipped "^(GTEST_SKIP|TEST_IGNORE)"))
(function_declarator parameters: (parameter_list (parameter_declaration) @test-skipped) (#match? @test-skipped "^DISABLED_"))

((comment) @check-suppressed (#match? @check-suppressed "^(//|/\\*)\\s*(NOLINT(NEXTLINE|BEGIN)?\\b|cppcheck-suppress)"))
((preproc_call) @check-suppressed (#match? @check-suppressed "^#\\s*pragma\\s+(\\w+\\s+diagnostic\\s+ignored|warning\\s*\\(\\s*disable)"))

(call_expression function: (_) @_callee arguments: (argument_list (string_literal) @_text)
  (#any-of? @_callee "sprintf" "snprintf" "asprintf")
  (#match? @_text "^\"\\s*(SELECT\\s|INSERT\\s+INTO|UPDATE\\s|DELETE\\s+FROM).*%s")) @dynamic-sql
(call_expression function: (_) @_callee (#any-of? @_callee "system" "popen" "std::system" "::system")) @shell-exec
(call_expression arguments: (argument_list (identifier) @_option . (_) @_value)
  (#any-of? @_option "CURLOPT_SSL_VERIFYPEER" "CURLOPT_SSL_VERIFYHOST")
  (#any-of? @_value "0" "0L" "false" "FALSE")) @tls-disabled
(argument_list (identifier) @tls-disabled (#eq? @tls-disabled "SSL_VERIFY_NONE"))
(call_expression function: (identifier) @_callee (#any-of? @_callee "gets" "strcpy" "strcat" "sprintf" "vsprintf")) @unsafe-added

(call_expression function: (identifier) @_callee (#match? @_callee "^(assert|ck_assert|ASSERT|EXPECT_|TEST_ASSERT|REQUIRE|CHECK($|_))")) @assertion
(if_statement condition: (_) @subject consequence: [
  (return_statement) (goto_statement) (continue_statement) (break_statement)
  (compound_statement . [(return_statement) (goto_statement) (continue_statement) (break_statement)] .)
  (compound_statement . (expression_statement) . [(return_statement) (goto_statement)] .)]) @guard
((_ condition: (_) @branch) @_statement (#kind? @_statement if_statement while_statement do_statement for_statement conditional_expression))
(case_statement value: (_) @branch)
(call_expression function: (identifier) @concurrency (#match? @concurrency "^(pthread_(create|mutex_lock|cond_)|mtx_lock|thrd_create|atomic_)"))
