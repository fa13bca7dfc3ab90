((_ name: (_) @name) @function @is.public (#kind? @function method singleton_method))
(singleton_method object: (self) @modifier)
((_ body: (_) @body) @_method (#kind? @_method method singleton_method))
(method_parameters) @parameters
(call method: (_) @_raise arguments: (argument_list . [(constant) @raises (scope_resolution) @raises (call receiver: (constant) @raises)])
  (#eq? @_raise "raise"))
[(block) (do_block)] @body

((_ name: [(constant) @name (scope_resolution scope: (_) @owner name: (_) @name)] body: (_) @members) @type @is.public
  (#kind? @type class module))
((_ name: (constant) @name !body) @type @is.public (#kind? @type class module))
(module "module" @modifier)
(superclass (_) @base)
(singleton_class value: (_) @condition)
(assignment left: (constant) @name right: (_) @body) @constant @is.public
(call method: (_) @_macro arguments: (argument_list (simple_symbol) @member) (#any-of? @_macro "attr_reader" "attr_writer" "attr_accessor"))

(body_statement (identifier) @_section (method) @is.private (#eq? @_section "private"))
(call method: (identifier) @modifier arguments: (argument_list . (method) .) @wrapper) @wrapper
(call method: (identifier) @is.private arguments: (argument_list . (method)) (#eq? @is.private "private"))

(method name: (_) @is.test (#match? @is.test "^test_"))
(class superclass: (_) @is.test-support (#match? @is.test-support "Test|Spec"))
(call method: (_) @_runner arguments: (argument_list . (string) @name) block: (_)
  (#any-of? @_runner "it" "xit" "fit" "specify" "test" "scenario" "example")) @function @is.test
(call method: (_) @_runner arguments: (argument_list . (_) @name) block: (_) @members
  (#any-of? @_runner "describe" "xdescribe" "fdescribe" "context" "xcontext" "feature" "shared_examples")) @module @is.test-support

(method_parameters (identifier) @parameter @parameter.name)
(method_parameters (_ name: (_) @parameter.name) @parameter (#not-kind? @parameter block_parameter))
(method_parameters (_ value: (_) @parameter.default))
(keyword_parameter) @parameter.keyword
[(splat_parameter) (forward_parameter)] @parameter @parameter.rest
(hash_splat_parameter) @parameter @parameter.keyword-rest

(program (call method: (_) @_callee) @import (#any-of? @_callee "require" "require_relative"))
((_ condition: (_) @condition) @_branch (#kind? @_branch if unless elsif if_modifier unless_modifier))
