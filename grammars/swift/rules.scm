((call_expression . (simple_identifier) @_callee) @stub-left
  (#any-of? @_callee "fatalError" "preconditionFailure")
  (#match? @stub-left "(?i)\"(todo|not (yet )?implemented|unimplemented)"))
(function_body (statements (control_transfer_statement) @test-skipped) (#match? @test-skipped "^throw XCTSkip\\b"))
((attribute) @test-skipped (#match? @test-skipped "^@(Test|Suite)\\(.*\\.disabled\\((\"|\\))"))
((comment) @check-suppressed (#match? @check-suppressed "^//\\s*(swiftlint:disable|swift-format-ignore)"))
(catch_block "{" . "}") @error-swallowed

((_ (interpolated_expression)) @dynamic-sql
  (#kind? @dynamic-sql line_string_literal multi_line_string_literal)
  (#match? @dynamic-sql "^\"+\\s*(SELECT\\s|INSERT\\s+INTO|UPDATE\\s|DELETE\\s+FROM|DROP\\s+TABLE)"))
((line_string_literal) @shell-exec (#any-of? @shell-exec "\"/bin/sh\"" "\"/bin/bash\"" "\"/bin/zsh\""))
(call_expression . (simple_identifier) @_callee (#any-of? @_callee "DisabledTrustEvaluator" "DisabledEvaluator")) @tls-disabled
(call_expression . (simple_identifier) @_callee (#match? @_callee "^(unsafe(BitCast|Downcast)|withUnsafe\\w*(Pointer|Bytes)|Unsafe\\w*Pointer)$"))
  @unsafe-added

(call_expression . (simple_identifier) @_callee (#match? @_callee "^(XCT(Assert|Fail|Unwrap)|assert)")) @assertion
((macro_invocation) @assertion (#match? @assertion "^#(expect|require)\\b"))
(guard_statement . (_) @subject) @guard
(if_statement . (_) @subject (statements . (control_transfer_statement) .)) @guard
[(if_statement . (_) @branch) (guard_statement . (_) @branch) (for_statement . (_) @branch) (while_statement . (_) @branch)
 (switch_pattern) @branch (catch_keyword) @branch]
(call_expression . (_) @concurrency (#match? @concurrency "^(Task(\\.detached)?|DispatchQueue[\\w.]*|NSLock|with\\w*TaskGroup|\\w+\\.lock)$"))
