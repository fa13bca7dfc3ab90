(function_definition body: (_) @body) @function @is.public
; A prototype, but not a pointer to a function.
((_ declarator: [
    (function_declarator declarator: (_) @_name)
    (_ (function_declarator declarator: (_) @_name))
    (_ (_ (function_declarator declarator: (_) @_name)))]) @function @is.public
  (#kind? @function declaration field_declaration)
  (#not-kind? @_name parenthesized_declarator))
(function_declarator declarator: (_) @_name parameters: (_) @parameters (#not-any-of? @_name "TEST" "TEST_F" "TEST_P" "TYPED_TEST"))
((_ type: (_) @returns) @_declaration
  (#kind? @_declaration function_definition declaration field_declaration)
  (#not-kind? @returns struct_specifier union_specifier enum_specifier))
(storage_class_specifier) @modifier
[(attribute_specifier) (attribute_declaration)] @attribute
(compound_statement) @body

; A name stands at the heart of its declarator.
((_ declarator: [(identifier) (field_identifier) (type_identifier)] @name) @_declarator
  (#kind? @_declarator function_declarator pointer_declarator array_declarator init_declarator declaration type_definition)
  (#not-any-of? @name "TEST" "TEST_F" "TEST_P" "TYPED_TEST"))
(translation_unit (declaration (storage_class_specifier) @is.private) (#eq? @is.private "static"))
(translation_unit (function_definition (storage_class_specifier) @is.private) (#eq? @is.private "static"))

((_ name: (type_identifier) @name body: (_)) @type @is.public (#kind? @type struct_specifier union_specifier enum_specifier))
(type_definition) @type @is.public
(enumerator name: (_) @member)
(field_declaration declarator: [(field_identifier) @member (pointer_declarator (field_identifier) @member) (array_declarator (field_identifier) @member)])
(enumerator_list) @body

(declaration declarator: (init_declarator value: (_) @body)) @constant @is.public
(preproc_def name: (_) @name value: (_)) @constant @is.public
(preproc_function_def name: (_) @name parameters: (_) @parameters) @function @is.public

((function_definition declarator: (function_declarator declarator: (identifier) @is.test)) (#match? @is.test "^test_"))
; `TEST(Cart, Total) { … }`
(function_definition declarator: (function_declarator
    declarator: (identifier) @is.test
    parameters: (parameter_list . (_) @owner . (_) @name))
  (#any-of? @is.test "TEST" "TEST_F" "TEST_P" "TYPED_TEST"))

((parameter_declaration type: (_) @parameter.type) @parameter (#not-eq? @parameter "void"))
(parameter_declaration declarator: (_) @parameter.name)
(parameter_list [(variadic_parameter) "..."] @parameter @parameter.rest)
(preproc_params (identifier) @parameter @parameter.name)
(preproc_params "..." @parameter @parameter.rest)

(preproc_include) @import
((_ condition: (_) @condition) @_branch (#kind? @_branch preproc_if preproc_elif))
((_ . _ @condition . name: (_) @condition) @_branch (#kind? @_branch preproc_ifdef preproc_elifdef))
