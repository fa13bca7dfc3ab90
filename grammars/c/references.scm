; Expressions and types

[(identifier) (type_identifier)] @name
(field_expression argument: (_) @of field: (_) @key) @member
(call_expression function: (_) @of arguments: (_) @arguments) @call
(string_literal) @literal
[(parenthesized_expression (_) @of) (pointer_expression argument: (_) @of) (struct_specifier name: (_) @of)] @same

; Scopes and bindings

[(compound_statement) (for_statement) (function_definition)] @scope
(declaration declarator: (function_declarator) @scope)
[(function_declarator declarator: (_) @label) (type_definition declarator: (_) @label)]
[(preproc_def name: (_) @label) (preproc_function_def name: (_) @label) (enumerator name: (_) @label)]
(function_declarator declarator: (parenthesized_declarator (pointer_declarator declarator: (identifier) @bind)))
(struct_specifier name: (_) @declare body: (_)) @container.open
[
  (parameter_declaration type: (_) @type declarator: [(identifier) @bind (_ (identifier) @bind)])
  (declaration type: (_) @type declarator: [
    (identifier) @bind
    (pointer_declarator declarator: (identifier) @bind)
    (array_declarator declarator: (identifier) @bind)
    (init_declarator declarator: [(identifier) @bind (_ (identifier) @bind)])
  ])
  (field_declaration type: (_) @type declarator: [(field_identifier) @bind (pointer_declarator declarator: (field_identifier) @bind)])
]

; Imports

(preproc_include path: (_) @module @import.only)
