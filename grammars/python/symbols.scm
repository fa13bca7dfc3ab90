(function_definition name: (_) @name parameters: (_) @parameters body: (_) @body) @function @is.public
(function_definition return_type: (_) @returns)
(function_definition type_parameters: (_) @type-parameters)
(function_definition "async" @modifier)
(raise_statement . [(identifier) @raises (attribute) @raises (call function: (_) @raises)]
  (#match? @raises "(^|\\.)[A-Z]\\w*$"))

(class_definition name: (_) @name body: (_) @members) @type @is.public
(class_definition type_parameters: (_) @type-parameters)
(class_definition superclasses: (argument_list (_) @base (#not-kind? @base keyword_argument)))
(class_definition body: (block (expression_statement (assignment left: (identifier) @member)))
  (#not-match? @member "^_"))

(decorated_definition (decorator) @attribute) @wrapper
(type_alias_statement left: (_) @name) @type @is.public
(module (expression_statement . (assignment left: (identifier) @name) .) @constant @is.public)
(assignment type: (_) @returns)

((_ name: (identifier) @is.private) @_declaration
  (#kind? @_declaration function_definition class_definition)
  (#match? @is.private "^_([^_]|_.*[^_]_?$)"))
(module (expression_statement (assignment left: (identifier) @is.private)) (#match? @is.private "^_[^_]"))

; Tests
(module [(function_definition name: (_) @is.test) (decorated_definition (function_definition name: (_) @is.test))]
  (#match? @is.test "^test(_|[A-Z]|$)"))
(class_definition name: (_) @is.test-support body: (_) @scope.suite
  (#match? @is.test-support "^Test[A-Z_0-9]|Tests?$|TestCase|Tests?Mixin$"))
(class_definition superclasses: (_) @is.test-support body: (_) @scope.suite
  (#match? @is.test-support "TestCase|Tests?\\b"))
(class_definition name: (_) @_name body: (_) @scope.suite (#match? @_name "Mixin$|Base"))
(function_definition name: (_) @is.test (#within? @is.test suite) (#match? @is.test "^test"))

; Parameters
(parameters (identifier) @parameter @parameter.name)
(parameters (typed_parameter type: (_) @parameter.type) @parameter)
(typed_parameter . (identifier) @parameter.name)
(parameters (default_parameter name: (_) @parameter.name value: (_) @parameter.default) @parameter)
(parameters
  (typed_default_parameter name: (_) @parameter.name type: (_) @parameter.type value: (_) @parameter.default) @parameter)
(parameters
  [(list_splat_pattern (_) @parameter.name) (typed_parameter (list_splat_pattern (_) @parameter.name))]
  @parameter @parameter.rest @parameter.keywords-follow)
(parameters
  [(dictionary_splat_pattern (_) @parameter.name) (typed_parameter (dictionary_splat_pattern (_) @parameter.name))]
  @parameter @parameter.keyword-rest)
(keyword_separator) @parameter.keywords-follow

; Imports, also those that are tried or made on a condition
(module [(import_statement) (import_from_statement) (future_import_statement)] @import)
(module
  [(if_statement consequence: (block . [(import_statement) (import_from_statement)]))
   (try_statement body: (block . [(import_statement) (import_from_statement)]))] @import)

(if_statement condition: (_) @condition)
(elif_clause condition: (_) @condition)
(except_clause value: (_) @condition)
(with_clause) @condition
