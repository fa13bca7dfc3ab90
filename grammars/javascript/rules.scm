(class_declaration name: (_) @_name body: (_) @scope.abstract (#match? @_name "Base|Abstract"))
(statement_block . (throw_statement (new_expression)) @stub-left .
  (#match? @stub-left "(?i)not[ _]?(yet )?implemented|unimplemented|['\"`]todo\\b")
  (#not-match? @stub-left "(?i)subclass|overrid")
  (#not-within? @stub-left abstract))
((_ body: (statement_block . (expression_statement) . (throw_statement (new_expression)) @stub-left .)) @_function
  (#kind? @_function function_declaration method_definition arrow_function)
  (#match? @stub-left "(?i)['\"`](not (yet )?implemented|todo)\\.?['\"`]")
  (#not-within? @stub-left abstract))
((_ body: (statement_block . "{" . "}") @stub-left) @_function
  (#kind? @_function function_declaration method_definition arrow_function)
  (#match? @stub-left "TODO|FIXME"))

(call_expression function: (identifier) @test-skipped arguments: (arguments . [(string) (template_string)])
  (#any-of? @test-skipped "xit" "xtest" "xdescribe" "xcontext" "fit" "fdescribe"))
(member_expression object: (_) @_runner property: (_) @_mode
  (#any-of? @_mode "skip" "only" "todo" "fixme" "failing" "fails")
  (#any-of? @_runner "it" "test" "describe" "context" "suite" "test.describe" "test.concurrent" "it.concurrent")) @test-skipped
(call_expression function: (identifier) @_runner
  arguments: (arguments (object (pair key: (_) @_mode value: [(true) (string)]) @test-skipped))
  (#any-of? @_runner "it" "test" "describe")
  (#any-of? @_mode "skip" "only" "todo"))

((comment) @check-suppressed
  (#match? @check-suppressed "^(//|/\\*)[\\s*]*((es|ox)lint-disable|tslint:disable|@ts-(ignore|nocheck|expect-error)|biome-ignore(-all|-start)? +(lint|assist|plugin)|deno-lint-ignore|(istanbul|c8|v8) ignore|\\$FlowFixMe)"))

(catch_clause body: (statement_block . "{" . "}")) @error-swallowed
(call_expression
  function: (member_expression property: (_) @_method)
  arguments: (arguments . (_ body: [(statement_block . "{" . "}") (null) (undefined)]) @error-swallowed .)
  (#eq? @_method "catch"))

; A tagged template hands its values over as parameters.
(call_expression arguments: (template_string) @scope.tagged)
([(template_string (template_substitution)) (binary_expression left: (string) operator: "+" right: (_) @_value)] @dynamic-sql
  (#not-within? @dynamic-sql tagged)
  (#not-kind? @_value string)
  (#match? @dynamic-sql "^['\"`]\\s*((?i:select\\s(?s:.*)\\sfrom\\s(?s:.*)\\bwhere\\s|insert\\s+into\\s|update\\s+\\S+\\s+set\\s|delete\\s+from\\s)|SELECT\\s|DROP\\s+TABLE)"))

(call_expression function: (_) @_callee arguments: (arguments . (_) @_code)
  (#any-of? @_callee "eval" "window.eval" "globalThis.eval" "Function" "vm.runInThisContext" "vm.runInNewContext" "vm.runInContext")
  (#not-kind? @_code string)) @dynamic-eval
(new_expression constructor: (identifier) @_class (#eq? @_class "Function")) @dynamic-eval

; `exec` on anything else is most often a regular expression's.
(call_expression function: (_) @_callee
  (#any-of? @_callee "execSync" "execAsync" "child_process.exec" "child_process.execSync" "childProcess.exec"
    "childProcess.execSync" "cp.exec" "cp.execSync" "shell.exec" "require('child_process').exec"
    "require(\"child_process\").exec")) @shell-exec
(call_expression function: (identifier) @_callee (#eq? @_callee "exec")) @shell-exec
(pair key: (_) @_key value: (true) (#eq? @_key "shell")) @shell-exec

(pair key: (_) @_key value: (false) (#any-of? @_key "rejectUnauthorized" "strictSSL")) @tls-disabled
(assignment_expression left: (_) @_variable right: (_) @_value
  (#any-of? @_value "0" "'0'" "\"0\"")
  (#match? @_variable "NODE_TLS_REJECT_UNAUTHORIZED")) @tls-disabled

(for_in_statement body: (_) @scope.loop)
(for_statement condition: (_) @_condition body: (_) @scope.loop (#not-match? @_condition "(?i)retr(y|ies)|attempt|^;$"))
(call_expression function: (member_expression property: (_) @_method) arguments: (_) @scope.loop (#any-of? @_method "forEach" "map"))
(call_expression function: [(identifier) (member_expression)] @_callee
  (#within? @_callee loop)
  (#match? @_callee "^(fetch|axios(\\.(get|post|put|patch|delete|request))?)$|\\b(db|pool|client|conn|connection|knex)\\.(query|execute)$|\\.(findOne|findUnique|findFirst|findMany|findById|findByPk)$"))
  @io-in-loop

(function_declaration name: (_) @_name (#eq? @_name "down")) @scope.rollback
(method_definition name: (_) @_name (#eq? @_name "down")) @scope.rollback
(pair key: (_) @_name (#eq? @_name "down")) @scope.rollback
(variable_declarator name: (_) @_name (#eq? @_name "down")) @scope.rollback
(assignment_expression left: (member_expression property: (_) @_name) (#eq? @_name "down")) @scope.rollback
(call_expression function: (member_expression property: (_) @destructive-migration)
  (#any-of? @destructive-migration "dropTable" "dropTableIfExists" "dropColumn" "dropColumns" "dropDatabase" "dropCollection")
  (#not-within? @destructive-migration rollback))
(call_expression function: (member_expression) @destructive-migration
  (#eq? @destructive-migration "queryInterface.removeColumn")
  (#not-within? @destructive-migration rollback))
(call_expression function: (member_expression property: (_) @_method) arguments: (arguments . (_) @destructive-migration)
  (#any-of? @_method "query" "execute" "exec" "raw" "run" "addSql")
  (#match? @destructive-migration "(?i)^['\"`]\\s*(drop\\s+(table|database|schema)|truncate\\s|alter\\s+table\\s[^;]*\\sdrop\\s+column)")
  (#not-within? @_method rollback))

([(expression_statement (call_expression) @assertion)
  (expression_statement (member_expression) @assertion)
  (await_expression (call_expression) @assertion)
  (return_statement (call_expression) @assertion)
  (arrow_function body: (call_expression) @assertion)]
  (#match? @assertion "^(expect\\w*[(.<]|assert\\w*[(.<]|t\\.(is|not|true|false|ok|equal|deepEqual|throws\\w*)\\(|[\\w.]+\\.should\\.)")
  (#not-match? @assertion "^expect\\(([^()]|\\([^()]*\\))*\\)$"))

(if_statement condition: (_) @subject consequence: [
  (return_statement) (throw_statement) (continue_statement) (break_statement)
  (statement_block . [(return_statement) (throw_statement) (continue_statement) (break_statement)] .)
  (statement_block . (expression_statement (call_expression)) . [(return_statement) (throw_statement) (continue_statement)] .)]) @guard

((_ condition: (_) @branch) @_statement (#kind? @_statement if_statement while_statement do_statement for_statement ternary_expression))
(for_in_statement right: (_) @branch)
(switch_case value: (_) @branch)
(catch_clause "catch" @branch)

(call_expression function: (member_expression object: (identifier) @_object property: (_) @_method)
  (#any-of? @_object "Promise" "Atomics")
  (#not-any-of? @_method "resolve" "reject")) @concurrency
(new_expression constructor: (identifier) @_class (#any-of? @_class "Worker" "SharedArrayBuffer" "Mutex" "Semaphore")) @concurrency
