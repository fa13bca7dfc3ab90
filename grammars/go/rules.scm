(call_expression function: (identifier) @_callee arguments: (argument_list . (interpreted_string_literal) @_message)
  (#eq? @_callee "panic")
  (#match? @_message "(?i)^\"(todo|not (yet )?implemented|unimplemented|implement me)")) @stub-left
((_ body: (block (statement_list . (return_statement) @stub-left .))) @_function
  (#kind? @_function function_declaration method_declaration)
  (#match? @stub-left "(errors\\.New|fmt\\.Errorf)\\(\"(?i:todo|not (yet )?implemented|unimplemented)\"\\)$"))
((_ body: (block . "{" . "}") @stub-left) @_function
  (#kind? @_function function_declaration method_declaration)
  (#match? @stub-left "TODO|FIXME"))

; Under an `if`, a skip is for a platform or a missing tool.
((_ body: (block (statement_list (expression_statement (call_expression function: (selector_expression) @_callee) @test-skipped)))) @_test
  (#kind? @_test function_declaration method_declaration func_literal)
  (#match? @_callee "^(t|b|f|tb|\\w+\\.T\\(\\))\\.Skip(f|Now)?$"))

((comment) @test-skipped (#eq? @test-skipped "//go:build ignore"))

((comment) @check-suppressed (#match? @check-suppressed "^//\\s*(nolint|lint:(file-)?ignore|#nosec)"))

(if_statement condition: (binary_expression left: (identifier) @_error operator: "!=" right: (nil))
  consequence: (block . "{" . "}")
  (#match? @_error "[eE]rr$")) @error-swallowed
(if_statement condition: (binary_expression left: (identifier) @_error operator: "!=" right: (nil))
  consequence: (block . "{" . (statement_list . (return_statement) @_return .) . "}")
  (#eq? @_error "err")
  (#any-of? @_return "return nil" "return nil, nil")) @error-swallowed
(assignment_statement left: (_) @_blank right: (_) @_error (#eq? @_blank "_") (#eq? @_error "err")) @error-swallowed
(assignment_statement left: (_) @_blank right: (expression_list . (call_expression function: (selector_expression field: (_) @_method)) .)
  (#any-of? @_blank "_" "_, _")
  (#any-of? @_method "Exec" "ExecContext" "Commit" "Save" "Unmarshal" "Decode" "WriteFile" "Rename")) @error-swallowed
(assignment_statement left: (_) @_blank right: (expression_list . (call_expression function: (identifier) @_callee) .)
  (#eq? @_blank "_")
  (#not-any-of? @_callee "append" "cap" "copy" "len" "make" "new" "string")) @error-swallowed
(expression_statement (call_expression function: (identifier) @_callee) (#eq? @_callee "recover")) @error-swallowed

([(call_expression function: (selector_expression) @_callee arguments: (argument_list . (_) @_text))
  (binary_expression left: [(interpreted_string_literal) (raw_string_literal)] @_text operator: "+" right: (_) @_value)] @dynamic-sql
  (#eq? @_callee "fmt.Sprintf")
  (#not-kind? @_value interpreted_string_literal raw_string_literal)
  (#match? @_text "^[\"`]\\s*((?i:select\\s(?s:.*)\\sfrom\\s(?s:.*)\\bwhere\\s|insert\\s+into\\s|update\\s+\\S+\\s+set\\s|delete\\s+from\\s)|SELECT\\s|DROP\\s+TABLE)"))

(call_expression function: (selector_expression) @_callee arguments: (argument_list (_) @_program . (_) @_flag)
  (#any-of? @_callee "exec.Command" "exec.CommandContext")
  (#match? @_program "^\"(/usr)?(/bin/)?(sh|bash|zsh|cmd(\\.exe)?|powershell)\"$")
  (#any-of? @_flag "\"-c\"" "\"-lc\"" "\"/c\"" "\"/C\"" "\"-Command\"")) @shell-exec

(keyed_element key: (_) @_key value: (_) @_value (#eq? @_key "InsecureSkipVerify") (#eq? @_value "true")) @tls-disabled
(assignment_statement left: (expression_list (selector_expression field: (_) @_key)) right: (_) @_value
  (#eq? @_key "InsecureSkipVerify")
  (#eq? @_value "true")) @tls-disabled

(call_expression function: (selector_expression operand: (identifier) @_package field: (_) @_name)
  (#eq? @_package "unsafe")
  (#not-any-of? @_name "Sizeof" "Alignof" "Offsetof")) @unsafe-added

(for_statement [(range_clause) (for_clause)] @_clause body: (_) @scope.loop (#not-match? @_clause "(?i)retr(y|ies)|attempt|batch"))
(call_expression function: (selector_expression) @_callee
  (#within? @_callee loop)
  (#match? @_callee "^http\\.(Get|Post|PostForm|Head)$|[cC]lient\\.Do$|\\b(db|DB|tx|conn|pool)\\.(Query|QueryRow|Exec)(Context)?$"))
  @io-in-loop

((_ name: (_) @_name) @scope.rollback (#kind? @scope.rollback function_declaration method_declaration) (#match? @_name "^[dD]own([A-Z0-9_]|$)"))
(call_expression function: (selector_expression field: (_) @destructive-migration)
  (#any-of? @destructive-migration "DropTable" "DropColumn")
  (#not-within? @destructive-migration rollback))
(call_expression function: (selector_expression field: (_) @_method) arguments: (argument_list (_) @destructive-migration)
  (#any-of? @_method "Exec" "ExecContext" "MustExec")
  (#match? @destructive-migration "(?i)^[\"`]\\s*(drop\\s+(table|database|schema)|truncate\\s|alter\\s+table\\s[^;]*\\sdrop\\s+column)")
  (#not-within? @_method rollback))

(call_expression function: (selector_expression operand: (identifier) @_package) (#any-of? @_package "assert" "require")) @assertion
(call_expression function: (identifier) @_name (#match? @_name "^(assert|require)[A-Z]")) @assertion
(call_expression function: (selector_expression operand: (identifier) @_test field: (_) @_method)
  (#any-of? @_test "t" "b" "tb")
  (#any-of? @_method "Error" "Errorf" "Fatal" "Fatalf" "Fail" "FailNow")) @assertion

(if_statement condition: (_) @subject consequence: (block [
    (statement_list . [(return_statement) (continue_statement) (break_statement)] .)
    (statement_list . (expression_statement) . [(return_statement) (continue_statement)] .)
    (statement_list . (expression_statement (call_expression function: (_) @_callee)) .)])
  (#any-of? @_callee "panic" "log.Fatal" "log.Fatalf" "os.Exit")) @guard

(if_statement condition: (_) @branch)
(for_statement "for" @branch)
((_ "case" . (_) @branch) @_case (#kind? @_case expression_case type_case communication_case))

[(go_statement "go" @concurrency) (select_statement "select" @concurrency) (send_statement) @concurrency]
(call_expression function: (selector_expression field: (_) @_method) (#any-of? @_method "Lock" "RLock" "TryLock" "CompareAndSwap")) @concurrency
(call_expression function: (selector_expression operand: (identifier) @_package) (#eq? @_package "atomic")) @concurrency
