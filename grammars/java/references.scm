; Expressions and types

(identifier) @name
(type_identifier) @path
(this) @this
(super) @super
[(field_access object: (_) @of field: (_) @key) (method_reference . (_) @of (identifier) @key .)] @member
(scoped_type_identifier . (_) @of (type_identifier) @key .) @member
(method_invocation !object name: (_) @path)
(method_invocation object: (_) @of name: (_) @key @member)
(method_invocation name: (_) @of arguments: (_) @arguments) @call
(object_creation_expression type: (_) @of arguments: (_) @arguments) @call
(explicit_constructor_invocation constructor: (super) @of arguments: (_) @arguments) @call
[(element_value_pair key: (_) @label) (scoped_identifier (identifier) @label)]
; A bare name after `case` is looked up in the enum that is switched on, not in the scope.
(switch_label (identifier) @label)

(string_literal) @literal
(null_literal) @nothing
[(parenthesized_expression (_) @of) (generic_type . (_) @of)] @same
(cast_expression type: (_) @of) @instance
(ternary_expression consequence: (_) @of alternative: (_) @or) @either
(array_type element: (_) @of) @holder
(array_access array: (_) @of) @element
((generic_type . (_) @_name (type_arguments . (_) @of .)) @holder
  (#any-of? @_name "List" "ArrayList" "Set" "Collection" "Iterable"))

; Scopes and bindings

[(block) (for_statement) (enhanced_for_statement) (catch_clause) (try_with_resources_statement)] @scope
[(method_declaration name: (_) @declare) (constructor_declaration name: (_) @label) (lambda_expression)] @function
(method_declaration type: (_) @returns)
[
  (class_declaration name: (_) @declare)
  (interface_declaration name: (_) @declare)
  (enum_declaration name: (_) @declare)
  (record_declaration name: (_) @declare)
] @container.open
(object_creation_expression (class_body) @container.open)
[(superclass (_) @base) (super_interfaces (_ (_) @base)) (extends_interfaces (_ (_) @base))]
(type_parameter (type_identifier) @declare (type_bound . (_) @type)?)
(enum_constant name: (_) @bind)

(variable_declarator name: (_) @bind value: (_)? @value)
([
  (local_variable_declaration type: (_) @type declarator: (_ name: (_) @bind))
  (field_declaration type: (_) @type declarator: (_ name: (_) @bind))
  (formal_parameter type: (_) @type name: (_) @bind)
  (enhanced_for_statement type: (_) @type name: (_) @bind)
  (resource type: (_) @type name: (_) @bind)
  (instanceof_expression right: (_) @type name: (_) @bind)
] (#not-eq? @type "var"))
[(enhanced_for_statement name: (_) @bind value: (_) @each) (resource name: (_) @bind value: (_) @value)]
[(catch_formal_parameter name: (_) @bind) (inferred_parameters (_) @bind) (lambda_expression parameters: (identifier) @bind)]

; Imports

(import_declaration (scoped_identifier) @module @import . ";")
(import_declaration (_) @module @import.all . (asterisk))
(package_declaration [(identifier) (scoped_identifier)] @module @package)

; Entry points

((method_declaration
  (modifiers [(marker_annotation name: (_) @verb) (annotation name: (_) @verb arguments: (_ . [(string_literal) @route (_ value: (string_literal) @route)]))])) @entry
  (#match? @verb "Mapping$|^(GET|POST|PUT|PATCH|DELETE)$"))

; Where a name cannot be shown to be missing

[(import_declaration "static" (asterisk)) ((import_declaration) @_import (#match? @_import "lombok"))] @dynamic
[(object_creation_expression (class_body) @opaque) (enum_constant (class_body) @opaque) (block (class_declaration) @opaque)]
