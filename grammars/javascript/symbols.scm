((_ name: (_) @name) @function (#kind? @function function_declaration generator_function_declaration))
(method_definition name: (_) @name) @function @is.public
((_ parameters: (_) @parameters body: (_) @body) @_function
  (#kind? @_function function_declaration generator_function_declaration method_definition
    function_expression generator_function arrow_function))
(arrow_function parameter: (_) @parameters @parameter @parameter.name body: (_) @body)
((_ ["async" "static" "get" "set" "*"] @modifier) @_declaration
  (#kind? @_declaration function_declaration generator_function_declaration method_definition
    function_expression generator_function arrow_function field_definition))
(throw_statement (new_expression constructor: (_) @raises))
(decorator) @attribute
(private_property_identifier) @is.private

(class_declaration name: (_) @name body: (_) @members) @type
(class body: (_) @members)
(class_heritage (_) @base (#kind? @base identifier member_expression call_expression))
(field_definition property: (property_identifier) @member)
(field_definition property: (_) @name value: [(arrow_function) (function_expression)]) @function @is.public
(class_static_block) @body

; Variables. Those of a block, a loop or a callback are no symbols.
((_ (variable_declarator name: (identifier) @name) @constant) @_declaration
  (#kind? @_declaration lexical_declaration variable_declaration)
  (#not-within? @_declaration block))
(variable_declarator name: (identifier) @name value: [(arrow_function) (function_expression) (generator_function)]) @function
(variable_declarator name: (identifier) @name value: (class)) @type
(variable_declarator value: (_) @body (#not-kind? @body arrow_function function_expression generator_function class object))
(variable_declarator value: (object) @members)
[(statement_block) (for_statement) (for_in_statement) (switch_body)] @scope.block
((_ . (variable_declarator) .) @wrapper (#kind? @wrapper lexical_declaration variable_declaration))

; The functions of an object that has a name. Any other object is just a value.
(pair key: (_) @name value: [(arrow_function) (function_expression)]) @function @is.public
(pair value: (_) @body (#not-kind? @body arrow_function function_expression))
(arguments (object) @body)
(array) @body

(export_statement [(_ (variable_declarator) @is.public)])
(export_statement "export" @modifier @is.public declaration: (_) @_one
  (#not-kind? @_one lexical_declaration variable_declaration)) @wrapper
(export_statement "export" @modifier declaration: (_ . (variable_declarator) .)) @wrapper
(export_statement "default" @modifier)
(export_statement "export" @modifier @is.public
  value: [(arrow_function) @function (function_expression) @function (class) @type (object) @constant @members]) @wrapper

; `Cart.prototype.total = function () {}`, `exports.total = () => {}`, `app.use = function () {}`
(expression_statement
  (assignment_expression
    left: (member_expression property: (_) @name)
    right: [(arrow_function) (function_expression) (generator_function)])) @function @is.public
(assignment_expression left: (member_expression object: (member_expression object: (_) @owner property: (_) @_prototype))
  (#eq? @_prototype "prototype"))
(assignment_expression left: (member_expression object: (identifier) @owner)
  (#not-any-of? @owner "exports" "module" "window" "globalThis"))

; A function that is called at once holds a whole module.
(program (expression_statement [
  (call_expression function: (parenthesized_expression (_ body: (statement_block) @members)))
  (parenthesized_expression (call_expression function: (_ body: (statement_block) @members)))]))

; Tests: `it(…)`, `test.skip(…)`, `test.each(rows)(…)`
(expression_statement
  (call_expression
    function: (_) @_callee
    arguments: (arguments . [(string) (template_string)] @name))
  (#match? @_callee "^[xf]?(it|test|specify)(\\.(only|skip|todo|each|concurrent|failing|fails|fixme|serial|skipIf|runIf)\\b|$)"))
  @function @is.test
(expression_statement
  (call_expression
    function: (_) @_callee
    arguments: (arguments . (_) @name [(arrow_function body: (_) @members) (function_expression body: (_) @members)]))
  (#match? @_callee "^(test\\.)?[xf]?(describe|context|suite)($|\\.)")) @module @is.test-support

(formal_parameters [(identifier) (object_pattern) (array_pattern)] @parameter @parameter.name)
(formal_parameters (assignment_pattern left: (_) @parameter.name right: (_) @parameter.default) @parameter)
(formal_parameters (rest_pattern (_) @parameter.name) @parameter @parameter.rest)

(import_statement) @import
(export_statement source: (_)) @import
(program
  (_ (variable_declarator value: [(call_expression function: (identifier) @_require)
                                  (member_expression object: (call_expression function: (identifier) @_require))]))
  @import @body
  (#eq? @_require "require"))
(if_statement condition: (_) @condition)
