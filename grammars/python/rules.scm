; A function that only says it is not written. In a base class, or in a documented method, that is how
; Python spells abstract.
(class_definition name: (_) @_name body: (_) @scope.abstract (#match? @_name "Base|Abstract|Mixin|Interface|Protocol"))
(class_definition superclasses: (_) @_bases body: (_) @scope.abstract (#match? @_bases "ABC|Protocol|Generic"))
(decorated_definition (decorator) @_decorator (#match? @_decorator "abstract|overload|dispatch")) @scope.abstract
(class_definition body: (block [
  (function_definition body: (block . (expression_statement (string)))) @scope.abstract
  (decorated_definition (function_definition body: (block . (expression_statement (string))))) @scope.abstract]))
(function_definition body: [
    (block . (raise_statement) @stub-left .)
    (block . (expression_statement (string)) . (raise_statement) @stub-left .)] @_body
  (#not-match? @_body "no cover")
  (#match? @stub-left "^raise NotImplemented")
  (#not-match? @stub-left "(?i)subclass|overrid|must|support|provide|cannot")
  (#not-within? @stub-left abstract))
((raise_statement) @stub-left (#match? @stub-left "^raise NotImplemented.*(TODO|FIXME|\\byet\\b)"))
((function_definition body: (block . [(pass_statement) (expression_statement (ellipsis))] @stub-left .)) @_function
  (#match? @_function "#\\s*(TODO|FIXME)"))

(decorator [(attribute) (identifier) (call)] @_mark
  (#match? @_mark "^((pytest\\.)?mark\\.(skip|xfail)|(unittest\\.)?(skip|expectedFailure))(\\(|$)|^[\\w.]*skip[iI]f\\(\\s*True")) @test-skipped
(function_definition body: (block (expression_statement (call function: (attribute) @_callee) @test-skipped))
  (#any-of? @_callee "pytest.skip" "pytest.xfail" "self.skipTest"))
(assignment left: (identifier) @_name right: (_) @_marks (#eq? @_name "pytestmark") (#match? @_marks "mark\\.(skip|xfail)\\b")) @test-skipped

((comment) @check-suppressed
  (#match? @check-suppressed "#\\s*((?i:noqa)|nosec|(type|pyright|ty):\\s*ignore|pylint:\\s*(disable|skip-file)|mypy:\\s*(ignore|disable)|(ruff|flake8):\\s*noqa|pragma:\\s*no ?cover|pyre-(ignore|fixme))"))

; Catching one of these is how Python asks whether something is there.
((except_clause (block . [(pass_statement) (continue_statement) (expression_statement (ellipsis))] .)) @error-swallowed
  (#not-match? @error-swallowed "^except\\s*\\(?(\\s*[\\w.]*(KeyError|IndexError|AttributeError|ImportError|LookupError|NotFound\\w*|FileExistsError|DoesNotExist|Stop\\w*Iteration|KeyboardInterrupt|CancelledError|Empty),?)+\\s*\\)?\\s*:"))
((except_clause (block . (return_statement) @_return .)) @error-swallowed
  (#any-of? @_return "return" "return None" "return []" "return {}")
  (#match? @error-swallowed "^except(\\s+(Base)?Exception(\\s+as\\s+\\w+)?)?\\s*:"))
(with_item value: (call function: (_) @_callee arguments: (argument_list (identifier) @_error)) @error-swallowed
  (#any-of? @_callee "suppress" "contextlib.suppress")
  (#any-of? @_error "Exception" "BaseException"))

([(string (interpolation))
  (concatenated_string (string (interpolation)))
  (binary_operator left: [(string) (concatenated_string)] operator: ["%" "+"] right: (_) @_value)
  (call function: (attribute object: [(string) (concatenated_string)] attribute: (_) @_method))] @dynamic-sql
  (#not-kind? @_value string concatenated_string)
  (#eq? @_method "format")
  (#match? @dynamic-sql "^\\w?\\w?['\"]+\\s*(SELECT\\s|INSERT\\s+INTO|UPDATE\\s(?s:.*)\\sSET\\s|DELETE\\s+FROM|DROP\\s+TABLE)"))
(augmented_assignment right: (string (interpolation)) @dynamic-sql (#match? @dynamic-sql "^\\w+['\"]+\\s*(WHERE|AND|OR|ORDER BY)\\s"))
(call
  function: (attribute attribute: (_) @_method)
  arguments: (argument_list . [
    (string (interpolation))
    (binary_operator operator: ["%" "+"] right: (_) @_value)
    (call function: (attribute object: (string)))] @dynamic-sql)
  (#any-of? @_method "execute" "executemany" "executescript" "raw" "query" "read_sql" "exec_driver_sql")
  (#not-kind? @_value string concatenated_string)
  (#match? @dynamic-sql "^\\w?\\w?['\"]+\\s*(?i:select|insert|update|delete|drop|alter|create|with)\\s"))

(call function: (identifier) @_callee arguments: (argument_list . (_) @_code)
  (#any-of? @_callee "eval" "exec")
  (#not-match? @_code "^('[^']*'|\"[^\"]*\")$")) @dynamic-eval

(call function: (attribute) @_callee
  (#any-of? @_callee "os.system" "os.popen" "subprocess.getoutput" "subprocess.getstatusoutput" "asyncio.create_subprocess_shell"))
  @shell-exec
(keyword_argument name: (_) @_name value: (true) (#eq? @_name "shell")) @shell-exec
(argument_list . (list . (string) @_program . (string) @_flag) @shell-exec
  (#match? @_program "^.(/usr)?(/bin/)?(sh|bash|zsh|cmd(\\.exe)?|powershell).$")
  (#match? @_flag "^.(-l?c|/[cC]|-Command).$"))

(keyword_argument name: (_) @_name value: (false) (#any-of? @_name "verify" "verify_ssl" "ssl_verify" "verify_certs" "check_hostname"))
  @tls-disabled
(assignment left: (attribute attribute: (_) @_name) right: (false) (#any-of? @_name "verify" "check_hostname")) @tls-disabled
((_ [right: (attribute) @tls-disabled value: (attribute) @tls-disabled]) @_setting
  (#kind? @_setting assignment keyword_argument)
  (#any-of? @tls-disabled "ssl.CERT_NONE" "ssl._create_unverified_context"))
(call function: (attribute) @_callee (#eq? @_callee "ssl._create_unverified_context")) @tls-disabled

(for_statement right: (_) @_items body: (_) @scope.loop
  (#not-kind? @_items list tuple)
  (#not-match? @_items "(?i)retr(y|ies)|attempt|batch|chunk"))
((_ body: (_) @scope.loop) @_loop (#kind? @_loop list_comprehension set_comprehension dictionary_comprehension generator_expression))
(call function: (attribute) @_callee
  (#within? @_callee loop)
  (#match? @_callee "^(requests|httpx)\\.(get|post|put|patch|delete|head|request)$|\\burlopen$|\\.objects\\.(get|filter|create|get_or_create|update_or_create)$|\\b(cur|cursor|conn|connection|db|session)\\.(execute|query)$"))
  @io-in-loop

(function_definition name: (_) @_name body: (_) @scope.rollback (#any-of? @_name "downgrade" "down" "backwards"))
(call function: (attribute) @_callee
  (#match? @_callee "^(migrations\\.(RemoveField|DeleteModel)|op\\.drop_table|(\\w*op|b|batch)\\.drop_column)$")
  (#not-within? @_callee rollback)) @destructive-migration
(call function: (attribute attribute: (_) @_method) arguments: (argument_list . (_) @_sql)
  (#any-of? @_method "execute" "executescript" "RunSQL")
  (#match? @_sql "(?i)['\"]\\s*(drop\\s+(table|database|schema)|truncate\\s|alter\\s+table\\s[^;]*\\sdrop\\s+column)")
  (#not-within? @_sql rollback)) @destructive-migration

(assert_statement) @assertion
(call function: [(identifier) @_name (attribute attribute: (_) @_name)] (#match? @_name "^_?assert")) @assertion
(call function: (attribute) @_callee (#any-of? @_callee "pytest.raises" "pytest.warns" "pytest.fail" "self.fail")) @assertion

(if_statement condition: (_) @subject consequence: [
  (block . [(return_statement) (raise_statement) (continue_statement) (break_statement)] .)
  (block . (_) . (raise_statement) .)
  (block . (expression_statement (call)) . [(return_statement) (continue_statement)] .)]) @guard
(if_statement condition: (_) @subject consequence: (block . (expression_statement (call function: (_) @_callee)) .)
  (#any-of? @_callee "abort" "flask.abort" "sys.exit")) @guard

((_ condition: (_) @branch) @_statement (#kind? @_statement if_statement elif_clause while_statement))
((_ right: (_) @branch) @_loop (#kind? @_loop for_statement for_in_clause))
(case_clause . (_) @branch)
(except_clause "except" @branch)
(conditional_expression "if" . (_) @branch)

(call function: (attribute object: (identifier) @_module attribute: (_) @_name)
  (#any-of? @_module "threading" "asyncio" "multiprocessing")
  (#any-of? @_name "Thread" "Process" "Pool" "Lock" "RLock" "Semaphore" "Condition" "Event" "create_task" "gather" "TaskGroup" "to_thread"))
  @concurrency
(call function: [(identifier) @_name (attribute attribute: (_) @_name)]
  (#any-of? @_name "ThreadPoolExecutor" "ProcessPoolExecutor" "acquire" "run_in_executor" "select_for_update")) @concurrency
(with_item value: [(identifier) (attribute)] @concurrency (#match? @concurrency "(?i)(\\b|_)(lock|mutex|semaphore)$"))
