; Expressions. A name that is no variable calls a method.

[(identifier) (constant) (instance_variable)] @name
(self) @this
(scope_resolution scope: (_) @of name: (_) @key) @member
(call receiver: (_) @of method: (_) @key @member)
(call method: (_) @of arguments: (_) @arguments) @call
(call method: (_) @of !arguments) @call
[(body_statement (identifier) @call.bare) (then (identifier) @call.bare) (block_body (identifier) @call.bare)]
[(argument_list (identifier) @call.bare) (assignment right: (identifier) @call.bare) (call receiver: (identifier) @call.bare)]
[(binary (identifier) @call.bare) (interpolation (identifier) @call.bare) (program (identifier) @call.bare)]
[(splat_argument) (hash_splat_argument) (block_argument) (pair) (forward_argument)] @spread
[(string) (array) (hash)] @literal
(nil) @nothing

; Scopes and bindings

[(block) (do_block) (lambda)] @scope
[(method name: (_) @label) (singleton_method name: (_) @label)] @function
[(class name: (_) @declare) (module name: (_) @declare)] @container.open
(superclass (_) @base)
((call !receiver method: (_) @_name arguments: (_ [(constant) (scope_resolution)] @base))
  (#any-of? @_name "include" "extend" "prepend"))
((call !receiver method: (_) @_name arguments: (_ (simple_symbol) @field))
  (#any-of? @_name "attr_reader" "attr_accessor" "alias_method" "delegate" "define_method"))
(assignment left: [(identifier) (constant)] @bind right: (_) @value)
(assignment left: (instance_variable) @field right: (_) @value)
[(method_parameters [(identifier) @bind (_ name: (_) @bind)]) (block_parameters [(identifier) @bind (_ name: (_) @bind)])]
[(lambda_parameters (identifier) @bind) (left_assignment_list (identifier) @bind) (exception_variable (identifier) @bind)]

; Imports

((call !receiver method: (_) @_name arguments: (_ . (string) @module @import.only))
  (#any-of? @_name "require" "require_relative"))

; Entry points

((call !receiver method: (_) @verb arguments: (_ . (string) @route) block: (_)) @entry
  (#any-of? @verb "get" "post" "put" "patch" "delete"))
