; Types

(type_identifier) @path
(this_type) @this.type
(predefined_type) @literal
((predefined_type) @unknown (#any-of? @unknown "any" "unknown" "object"))
(literal_type [(null) (undefined)]) @nothing
[(nested_type_identifier module: (_) @of name: (_) @key) (nested_identifier object: (_) @of property: (_) @key)] @member
[(type_annotation (_) @of) (parenthesized_type (_) @of) (readonly_type (_) @of) (generic_type name: (_) @of)] @same
[(non_null_expression (_) @of) (satisfies_expression . (_) @of) (extends_clause value: (_) @of)] @same
(array_type (_) @of) @holder
[(union_type . (_) @of . (_) @or) (intersection_type . (_) @of . (_) @or)] @either
(function_type parameters: (formal_parameters . (_ type: (_) @of))) @callback
(as_expression (_) . (_) @of .) @instance
((generic_type name: (_) @_name type_arguments: (type_arguments . (_) @of)) @same
  (#any-of? @_name "Promise" "Awaited" "Readonly" "Partial" "Required" "NonNullable" "Omit" "Pick"))
((generic_type name: (_) @_name type_arguments: (type_arguments (_) @of .)) @holder
  (#any-of? @_name "Array" "ReadonlyArray" "Set" "Record" "Iterable"))

; Scopes and bindings

[(abstract_class_declaration name: (_) @declare) (interface_declaration name: (_) @declare)] @container
(internal_module name: (_) @declare body: (_) @container.open)
(interface_body) @interface
(enum_declaration name: (_) @declare)
(type_alias_declaration name: (_) @declare value: (_) @type) @scope
[(function_signature) (method_signature) (abstract_method_signature) (function_type) (call_signature) (construct_signature)] @function
(type_parameter name: (_) @declare constraint: (constraint (_) @type)?)
[(infer_type . (type_identifier) @declare) (mapped_type_clause name: (_) @declare)]
[(conditional_type) (index_signature)] @scope
(extends_type_clause type: (_) @base)
(implements_clause (_) @base)
((_ return_type: (type_annotation) @returns) @_function
  (#kind? @_function function_declaration function_expression generator_function generator_function_declaration arrow_function
    method_definition function_signature method_signature abstract_method_signature call_signature))

(variable_declarator name: (identifier) @bind type: (_) @type)
[(required_parameter pattern: (identifier) @bind type: (_)? @type) (optional_parameter pattern: (identifier) @bind type: (_)? @type)]
(required_parameter [(accessibility_modifier) "readonly"] pattern: (identifier) @field type: (_) @type)
(call_expression
  function: (_) @callee
  arguments: (arguments (arrow_function [parameter: (_) @bind parameters: (_ . (required_parameter pattern: (identifier) @bind))])))
((_ parameters: (formal_parameters (_ type: (type_annotation [
  [(function_type) (generic_type) (type_identifier) (union_type)] @takes
  (array_type (_) @takes)
  (tuple_type (_) @takes)
])))) @_function
  (#kind? @_function function_declaration arrow_function method_definition function_signature method_signature call_signature))
(public_field_definition name: (_) @bind type: (_)? @type)
(interface_body (property_signature name: (_) @bind type: (_) @type))
(import_require_clause (identifier) @alias source: (_) @module @import)

; Entry points

((class_body (decorator (call_expression function: (identifier) @verb arguments: (arguments . (string)? @route))) . (method_definition) @entry)
  (#any-of? @verb "Get" "Post" "Put" "Patch" "Delete"))

; Where a name cannot be shown to be missing

[(export_statement "=") (ambient_declaration [(module) "global"]) (class_body (index_signature)) (interface_body (index_signature))] @dynamic
; A member of an enum has the methods of a string or a number.
(enum_declaration name: (_) @declare body: (_) @type)
