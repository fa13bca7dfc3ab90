((_ name: (_) @_name) @scope.abstract (#kind? @scope.abstract class module) (#match? @_name "Base|Abstract"))
(method body: (body_statement . (call) @stub-left .)
  (#match? @stub-left "^raise[ (]+(NotImplementedError|['\"](?i:todo|not (yet )?implemented))")
  (#not-match? @stub-left "(?i)subclass|overrid|must")
  (#not-within? @stub-left abstract))

(call method: (identifier) @test-skipped block: (_)
  (#any-of? @test-skipped "xit" "xdescribe" "xcontext" "xspecify" "fit" "fdescribe" "fcontext"))
(body_statement . [(identifier) @test-skipped (call !receiver method: (_) @test-skipped)] (#any-of? @test-skipped "skip" "pending"))
((comment) @check-suppressed (#match? @check-suppressed "^#\\s*((rubocop|standard):\\s*(disable|todo)|:nocov:|typed:\\s*ignore)"))

((rescue !body) @error-swallowed (#not-match? @error-swallowed "^rescue\\s+(LoadError|Errno::E(NOENT|SRCH)|Interrupt)"))
(rescue_modifier handler: (nil)) @error-swallowed

((string (interpolation)) @dynamic-sql (#match? @dynamic-sql "^\"\\s*(SELECT\\s|INSERT\\s+INTO|UPDATE\\s|DELETE\\s+FROM|DROP\\s+TABLE)"))
(call method: (_) @_method arguments: (argument_list . (string (interpolation)) @dynamic-sql)
  (#any-of? @_method "where" "having" "find_by_sql" "exec_query"))
(call method: (_) @_method arguments: (argument_list . (_) @_code)
  (#any-of? @_method "eval" "instance_eval" "class_eval" "module_eval")
  (#not-kind? @_code block_argument)) @dynamic-eval
(subshell) @shell-exec
(call !receiver method: (_) @_method arguments: (argument_list . (_) @_command .)
  (#any-of? @_method "system" "exec" "spawn")
  (#not-kind? @_command splat_argument)) @shell-exec
(scope_resolution name: (_) @_name (#eq? @_name "VERIFY_NONE")) @tls-disabled
(pair key: (_) @_key value: (false) (#any-of? @_key "verify_ssl" "ssl_verify_peer" "verify_peer")) @tls-disabled

(call method: (_) @_method block: (_) @scope.loop (#any-of? @_method "each" "map" "each_with_index" "flat_map"))
(call receiver: [(constant) (scope_resolution)] @_class method: (_) @_method
  (#within? @_method loop)
  (#any-of? @_method "find" "find_by" "find_by!" "where" "create!" "get" "get_response" "post")) @io-in-loop
(method name: (_) @_name (#eq? @_name "down")) @scope.rollback
(call method: (_) @_method
  (#any-of? @_method "drop_table" "remove_column" "remove_columns" "remove_reference")
  (#not-within? @_method rollback)) @destructive-migration

(call method: (_) @_method (#match? @_method "^(assert|refute|must_|wont_)")) @assertion
(call receiver: (_) @_subject method: (_) @_method (#any-of? @_method "to" "not_to" "to_not") (#match? @_subject "^(expect|is_expected)")) @assertion
([(if_modifier body: (_) @_exit condition: (_) @subject)
  (unless_modifier body: (_) @_exit condition: (_) @subject)
  (if condition: (_) @subject consequence: (then . (_) @_exit .))
  (unless condition: (_) @subject consequence: (then . (_) @_exit .))] @guard
  (#match? @_exit "^(return|raise|fail|next|break)\\b"))
((_ condition: (_) @branch) @_statement (#kind? @_statement if unless elsif while until if_modifier unless_modifier conditional))
[(when pattern: (_) @branch) (rescue "rescue" @branch)]
(call receiver: (constant) @_class (#any-of? @_class "Thread" "Mutex" "Ractor")) @concurrency
(call method: (_) @concurrency (#any-of? @concurrency "synchronize" "with_lock"))
