([(throw_statement (object_creation_expression type: (_) @_type)) (throw_expression (object_creation_expression type: (_) @_type))] @stub-left
  (#any-of? @_type "NotImplementedException" "System.NotImplementedException"))

(attribute name: (_) @_name (#any-of? @_name "Ignore" "Explicit")) @test-skipped
((attribute name: (_) @_name) @test-skipped (#any-of? @_name "Fact" "Theory") (#match? @test-skipped "\\bSkip\\s*="))

((preproc_pragma) @check-suppressed (#match? @check-suppressed "warning\\s+disable"))
((preproc_nullable) @check-suppressed (#match? @check-suppressed "disable"))
(attribute name: (_) @_name (#match? @_name "SuppressMessage$")) @check-suppressed
((comment) @check-suppressed (#match? @check-suppressed "^//\\s*(ReSharper disable|NOSONAR)"))

((catch_clause body: (block . "{" . "}")) @error-swallowed (#not-match? @error-swallowed "^catch\\s*\\(\\w+CanceledException"))

([(interpolated_string_expression (interpolation)) (binary_expression left: (string_literal) operator: "+" right: (_) @_value)] @dynamic-sql
  (#not-kind? @_value string_literal)
  (#not-within? @dynamic-sql bound)
  (#match? @dynamic-sql "^[$@]*\"+\\s*(SELECT\\s|INSERT\\s+INTO|UPDATE\\s|DELETE\\s+FROM|DROP\\s+TABLE)"))
(invocation_expression function: (member_access_expression name: (_) @_method) arguments: (_) @scope.bound
  (#match? @_method "^(From|Execute)Sql(Interpolated)?(Async)?$"))
(invocation_expression function: (_) @_callee (#any-of? @_callee "CSharpScript.EvaluateAsync" "CSharpScript.RunAsync")) @dynamic-eval
([(invocation_expression function: (_) @_callee arguments: (argument_list . (_) @_program))
  (object_creation_expression type: (_) @_callee arguments: (argument_list . (_) @_program))] @shell-exec
  (#any-of? @_callee "Process.Start" "ProcessStartInfo")
  (#match? @_program "^\"(/usr)?(/bin/)?(sh|bash|zsh|cmd(\\.exe)?|powershell(\\.exe)?)\"$"))
(assignment_expression left: (_) @_setting right: (_) @_value
  (#match? @_setting "Certificate(Custom)?ValidationCallback$")
  (#match? @_value "=>\\s*true$|DangerousAcceptAny")) @tls-disabled
"unsafe" @unsafe-added
((modifier) @unsafe-added (#eq? @unsafe-added "unsafe"))

(foreach_statement body: (_) @scope.loop)
(member_access_expression name: (_) @io-in-loop
  (#within? @io-in-loop loop)
  (#match? @io-in-loop "^(SaveChanges|Execute(Reader|NonQuery|Scalar))(Async)?$|^(GetString|Post|PostAsJson|FirstOrDefault|Find)Async$"))
(method_declaration name: (_) @_name (#eq? @_name "Down")) @scope.rollback
(invocation_expression function: (member_access_expression name: (_) @_method)
  (#any-of? @_method "DropTable" "DropColumn")
  (#not-within? @_method rollback)) @destructive-migration

(expression_statement [(invocation_expression) (await_expression)] @assertion (#match? @assertion "^(await )?\\w*Assert\\.|\\.Should\\w*[(<]"))
(if_statement condition: (_) @subject consequence: [
  (return_statement) (throw_statement) (continue_statement) (break_statement)
  (block . [(return_statement) (throw_statement) (continue_statement) (break_statement)] .)]) @guard
(invocation_expression function: (member_access_expression name: (_) @_method) (#match? @_method "^ThrowIf")) @guard
((_ condition: (_) @branch) @_statement (#kind? @_statement if_statement while_statement for_statement conditional_expression))
(foreach_statement right: (_) @branch)
[(switch_section . (_) @branch) (switch_expression_arm . (_) @branch) (catch_clause "catch" @branch)]
(lock_statement "lock" @concurrency)
(member_access_expression expression: (identifier) @_class name: (_) @_method
  (#any-of? @_class "Interlocked" "Monitor" "Parallel" "Task")
  (#not-any-of? @_method "FromResult" "CompletedTask" "Delay")) @concurrency
