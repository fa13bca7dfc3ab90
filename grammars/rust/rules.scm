(macro_invocation macro: (identifier) @_name (#eq? @_name "todo")) @stub-left
(function_item body: (block . [(macro_invocation) @stub-left (expression_statement (macro_invocation) @stub-left)] .)
  (#match? @stub-left "^unimplemented!|^panic!\\(\"(?i:todo|not (yet )?implemented)"))

(attribute_item (attribute . (identifier) @_name) (#eq? @_name "ignore")) @test-skipped

((_ (attribute . (identifier) @_name)) @check-suppressed
  (#kind? @check-suppressed attribute_item inner_attribute_item)
  (#any-of? @_name "allow" "expect"))

(match_arm pattern: (_) @_pattern value: (_) @_value
  (#match? @_pattern "^Err\\((_\\w*|\\.\\.)\\)$")
  (#any-of? @_value "{}" "()")) @error-swallowed
(if_expression condition: (let_condition pattern: (_) @_pattern) consequence: (block . "{" . "}") !alternative
  (#match? @_pattern "^Err\\(")) @error-swallowed
(expression_statement (call_expression function: (field_expression field: (_) @_method)) ";" (#eq? @_method "ok")) @error-swallowed
; Only where a result is known to be thrown away: sending on a closed channel, say, is no fault.
(let_declaration pattern: "_" value: [(call_expression) (await_expression)] @_call
  (#match? @_call "^(std::|tokio::)?fs::(write|rename|copy|create)|\\.(write_all|flush|sync_all|commit|save|execute)\\("))
  @error-swallowed

(macro_invocation macro: (identifier) @_name (token_tree . [(string_literal) (raw_string_literal)] @_text)
  (#eq? @_name "format")
  (#match? @_text "^r?#*\"\\s*((?i:select\\s(?s:.*)\\sfrom\\s(?s:.*)\\bwhere\\s|insert\\s+into\\s|update\\s+\\S+\\s+set\\s|delete\\s+from\\s)|SELECT\\s|DROP\\s+TABLE)"))
  @dynamic-sql

(call_expression function: (scoped_identifier) @_callee arguments: (arguments . (string_literal) @_program)
  (#match? @_callee "Command::new$")
  (#match? @_program "^\"(/usr)?(/bin/)?(sh|bash|zsh|cmd(\\.exe)?|powershell)\"$")) @shell-exec

(call_expression function: (field_expression field: (_) @tls-disabled) arguments: (arguments . (boolean_literal) @_on)
  (#any-of? @tls-disabled "danger_accept_invalid_certs" "danger_accept_invalid_hostnames")
  (#eq? @_on "true"))
(arguments (scoped_identifier) @tls-disabled (#eq? @tls-disabled "SslVerifyMode::NONE"))

(unsafe_block) @unsafe-added
(function_item (function_modifiers "unsafe" @unsafe-added))
(impl_item "unsafe" @unsafe-added)

(for_expression body: (_) @scope.loop)
(call_expression function: (scoped_identifier) @_callee
  (#within? @_callee loop)
  (#any-of? @_callee "reqwest::get" "reqwest::blocking::get" "ureq::get" "ureq::post")) @io-in-loop
(call_expression function: (field_expression field: (_) @io-in-loop)
  (#within? @io-in-loop loop)
  (#any-of? @io-in-loop "fetch_one" "fetch_all" "fetch_optional" "query_row" "query_one" "query_opt" "get_result"))
(await_expression (call_expression function: (field_expression field: (_) @io-in-loop) arguments: (arguments . "(" . ")"))
  (#within? @io-in-loop loop)
  (#eq? @io-in-loop "send"))

(function_item name: (_) @_name body: (_) @scope.rollback (#eq? @_name "down"))
(call_expression function: (field_expression field: (_) @destructive-migration)
  (#any-of? @destructive-migration "drop_table" "drop_column")
  (#not-within? @destructive-migration rollback))
(call_expression function: [(field_expression field: (_) @_name) (scoped_identifier name: (_) @_name)]
  arguments: (arguments . [(string_literal) (raw_string_literal)] @destructive-migration)
  (#any-of? @_name "execute" "execute_batch" "batch_execute" "execute_unprepared" "query" "sql_query")
  (#match? @destructive-migration "(?i)\"\\s*(drop\\s+(table|database|schema)|truncate\\s|alter\\s+table\\s[^;]*\\sdrop\\s+column)")
  (#not-within? @_name rollback))

(macro_invocation macro: [(identifier) @_name (scoped_identifier name: (_) @_name)] (#match? @_name "^(debug_|prop_)?assert")) @assertion
(call_expression function: (identifier) @_name (#match? @_name "^assert")) @assertion
(attribute_item (attribute . (identifier) @_name) (#eq? @_name "should_panic")) @assertion

(if_expression condition: (_) @subject consequence: [
    (block . [(return_expression) (continue_expression) (break_expression)] .)
    (block . (expression_statement [(return_expression) (continue_expression) (break_expression)]) .)
    (block . (expression_statement (macro_invocation)) . (expression_statement (return_expression)) .)
    (block . [(macro_invocation macro: (_) @_name) (expression_statement (macro_invocation macro: (_) @_name))] .)]
  (#any-of? @_name "panic" "bail" "anyhow::bail")) @guard
(let_declaration value: (_) @subject alternative: (_)) @guard
(macro_invocation macro: (_) @_name (#any-of? @_name "ensure" "anyhow::ensure")) @guard

((_ condition: (_) @branch) @_expression (#kind? @_expression if_expression while_expression))
(for_expression value: (_) @branch)
(loop_expression "loop" @branch)
(match_arm pattern: (_) @branch)

(call_expression function: [(field_expression field: (_) @concurrency) (scoped_identifier name: (_) @concurrency)]
  (#any-of? @concurrency "lock" "try_lock" "spawn_blocking" "spawn_local" "compare_exchange" "compare_exchange_weak"
    "fetch_add" "fetch_sub" "fetch_or" "fetch_and" "notify_one" "notify_all" "park" "unpark"))
(call_expression function: (scoped_identifier) @concurrency
  (#match? @concurrency "(thread|tokio|task)::(spawn|scope)$|(Mutex|RwLock|Condvar|Semaphore|Atomic\\w+)::new$"))
(arguments [(identifier) @concurrency (scoped_identifier name: (_) @concurrency)]
  (#any-of? @concurrency "SeqCst" "Acquire" "Release" "AcqRel" "Relaxed"))
