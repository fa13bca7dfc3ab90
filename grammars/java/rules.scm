(method_declaration body: (block . (throw_statement) @stub-left .)
  (#match? @stub-left "(?i)not[ _]?(yet )?implemented|unimplemented|\"todo\\b"))
(method_declaration body: (block . "{" . "}") @stub-left (#match? @stub-left "TODO|FIXME"))

(modifiers (_ name: (_) @_name) @test-skipped (#match? @_name "(^|\\.)(Disabled|Ignore)$"))
(annotation name: (_) @_name arguments: (_) @_arguments (#eq? @_name "Test") (#match? @_arguments "enabled\\s*=\\s*false")) @test-skipped

(annotation name: (_) @_name (#any-of? @_name "SuppressWarnings" "SuppressFBWarnings" "SuppressLint")) @check-suppressed
((line_comment) @check-suppressed (#match? @check-suppressed "^//\\s*(NOSONAR|NOPMD|CHECKSTYLE[:.]OFF|noinspection)"))

(catch_clause (catch_formal_parameter name: (_) @_name) body: (block . "{" . "}") (#not-eq? @_name "expected")) @error-swallowed
(catch_clause body: (block . (expression_statement (method_invocation name: (_) @_method)) .) (#eq? @_method "printStackTrace"))
  @error-swallowed

; In `"…" + "…" + value` the text is at the far left.
([(binary_expression operator: "+" right: (_) @_value)
  (method_invocation object: (string_literal) name: (_) @_method)
  (method_invocation name: (_) @_method arguments: (argument_list . (string_literal)))] @dynamic-sql
  (#not-kind? @_value string_literal)
  (#not-match? @_value "^[A-Z][A-Z0-9_]+$")
  (#any-of? @_method "format" "formatted")
  (#match? @dynamic-sql "^(String\\.format\\(\\s*)?\"+\\s*((?i:select\\s(?s:.*)\\sfrom\\s(?s:.*)\\bwhere\\s|insert\\s+into\\s|update\\s+\\S+\\s+set\\s|delete\\s+from\\s)|SELECT\\s|DROP\\s+TABLE)"))

(method_invocation object: (_) @_engine name: (_) @_method arguments: (argument_list . (_) @_code)
  (#any-of? @_method "eval" "evaluate" "parseExpression")
  (#match? @_engine "(?i)engine|shell|parser")
  (#not-kind? @_code string_literal)) @dynamic-eval

(method_invocation object: (_) @_runtime name: (_) @_method (#eq? @_method "exec") (#match? @_runtime "(?i)runtime(\\(\\))?$")) @shell-exec
(object_creation_expression type: (_) @_class arguments: (argument_list . (string_literal) @_program)
  (#eq? @_class "ProcessBuilder")
  (#match? @_program "^\"(/usr)?(/bin/)?(sh|bash|zsh|cmd(\\.exe)?|powershell)\"$")) @shell-exec

(method_declaration name: (_) @tls-disabled body: (block . "{" . "}") (#eq? @tls-disabled "checkServerTrusted"))
(method_invocation name: (_) @_method arguments: (argument_list (lambda_expression body: (true)))
  (#match? @_method "[hH]ostnameVerifier$")) @tls-disabled
(field_access object: (identifier) @_class (#any-of? @_class "NoopHostnameVerifier" "InsecureTrustManagerFactory" "TrustAllStrategy"))
  @tls-disabled

(method_invocation object: (identifier) @_object (#any-of? @_object "Unsafe" "UNSAFE" "unsafe")) @unsafe-added

(enhanced_for_statement body: (_) @scope.loop)
(for_statement condition: (_) @_condition body: (_) @scope.loop (#not-match? @_condition "(?i)retr(y|ies)|attempt"))
(method_invocation name: (_) @_method arguments: (_) @scope.loop (#eq? @_method "forEach"))
(method_invocation name: (_) @_method
  (#within? @_method loop)
  (#any-of? @_method "executeQuery" "executeUpdate" "queryForObject" "queryForList" "getForObject" "postForObject" "openConnection"))
  @io-in-loop
(method_invocation object: (_) @_store name: (_) @_method
  (#within? @_method loop)
  (#match? @_store "([rR]epo(sitory)?|[dD]ao)$")
  (#match? @_method "^(find|save$|get(One|By))")) @io-in-loop

(method_invocation name: (_) @_method arguments: (argument_list . (_) @destructive-migration)
  (#any-of? @_method "execute" "executeUpdate" "execSQL" "update" "prepareStatement")
  (#match? @destructive-migration "(?i)^\"+\\s*(drop\\s+(table|database|schema)|truncate\\s|alter\\s+table\\s[^;]*\\sdrop\\s+column)"))

(assert_statement) @assertion
(expression_statement (method_invocation) @assertion (#match? @assertion "^(Assert\\w*\\.|Mockito\\.)?(assert\\w*|verify\\w*|fail)\\("))

(if_statement condition: (_) @subject consequence: [
  (return_statement) (throw_statement) (continue_statement) (break_statement)
  (block . [(return_statement) (throw_statement) (continue_statement) (break_statement)] .)
  (block . (expression_statement (method_invocation)) . [(return_statement) (throw_statement) (continue_statement)] .)]) @guard
(expression_statement (method_invocation name: (_) @_method) @guard (#any-of? @_method "requireNonNull" "checkNotNull" "checkArgument" "checkState"))

((_ condition: (_) @branch) @_statement (#kind? @_statement if_statement while_statement do_statement for_statement ternary_expression))
(enhanced_for_statement value: (_) @branch)
[(switch_label) (catch_formal_parameter)] @branch

["synchronized" "volatile"] @concurrency
(method_invocation name: (_) @concurrency
  (#any-of? @concurrency "lock" "tryLock" "compareAndSet" "incrementAndGet" "supplyAsync" "runAsync" "parallelStream" "newFixedThreadPool"))
(object_creation_expression type: (_) @concurrency (#match? @concurrency "^(Thread|Reentrant\\w+|Atomic\\w+|Semaphore|CountDownLatch)\\b"))
