(function_definition name: (_) @name body: (_) @body) @function @is.public
(function_definition name: (_) @is.test (#match? @is.test "^test(_|[A-Z])"))
(program (variable_assignment name: (variable_name) @name) @constant @is.public (#match? @name "^[A-Z][A-Z0-9_]*$"))
(program (declaration_command . (variable_assignment name: (variable_name) @name) .) @constant @is.public)
(program (command name: (_) @_program) @import (#any-of? @_program "source" "."))
(if_statement condition: (_) @condition)
