((_ name: [(type_identifier) @name (template_type name: (_) @name) (qualified_identifier)] body: (_) @members) @type @is.public
  (#kind? @type class_specifier struct_specifier union_specifier))
(base_class_clause [(type_identifier) (qualified_identifier) (template_type)] @base @body)
(field_declaration type: (_ body: (_)) !declarator) @wrapper
((_ name: (_) @name) @type @is.public (#kind? @type alias_declaration concept_definition))
(namespace_definition body: (_) @members) @namespace
(namespace_definition name: (_) @name)
(template_declaration parameters: (_) @type-parameters @body) @wrapper

; `Cart::total`, `Cart::~Cart`, `operator==`. A qualified name in a type is no owner.
(function_declarator declarator: [(operator_name) (destructor_name)] @name)
(template_function name: (_) @name)
(operator_cast type: (_) @name)
(reference_declarator (identifier) @name)
(qualified_identifier scope: [(namespace_identifier) @owner (template_type name: (_) @owner)])
(qualified_identifier name: [(identifier) (type_identifier) (operator_name) (destructor_name)] @name)
((_ type: [(qualified_identifier) (template_type)] @body) @_declaration
  (#kind? @_declaration function_definition declaration field_declaration type_definition))
[(field_initializer_list) (type_descriptor) (requires_clause) (noexcept) (decltype) (lambda_expression) (friend_declaration)] @body

(function_declarator [(type_qualifier) (virtual_specifier) (noexcept)] @modifier)
(throw_statement (call_expression function: (_) @raises))
(optional_parameter_declaration type: (_) @parameter.type default_value: (_) @parameter.default) @parameter
(optional_parameter_declaration declarator: (_) @parameter.name)
(variadic_parameter_declaration type: (_) @parameter.type) @parameter @parameter.rest

(using_declaration) @import
