((_ name: (_) @name parameters: (_) @parameters) @function (#kind? @function function_item function_signature_item))
((_ return_type: (_) @returns) @_function (#kind? @_function function_item function_signature_item))
(function_modifiers _ @modifier)
(block) @body

((_ name: (_) @name) @type (#kind? @type struct_item enum_item union_item type_item associated_type))
((_ body: (_) @body) @_type (#kind? @_type struct_item enum_item union_item))
(type_item type: (_) @returns)
(field_declaration (visibility_modifier) name: (_) @member)
(enum_variant name: (_) @member)
(trait_item "trait" @modifier name: (_) @name body: (_) @members) @type
(trait_item bounds: (trait_bounds (_) @base))

; An `impl` block is a type of the name that it is for, told apart by the modifier `impl`.
(impl_item "impl" @modifier body: (_) @members) @type
(impl_item trait: (_) @base)
(impl_item type: [
  (generic_type type: [(type_identifier) @name (scoped_type_identifier name: (_) @name)])
  (scoped_type_identifier name: (_) @name)
  (reference_type type: [(generic_type type: (_) @name) ((_) @name (#not-kind? @_plain generic_type)) @_plain])
  (dynamic_type trait: (_) @name)])
(impl_item type: (_) @name (#not-kind? @name generic_type scoped_type_identifier reference_type dynamic_type))

(mod_item name: (_) @name body: (_) @members) @module
(macro_definition name: (_) @name) @constant
(macro_definition "macro_rules!" @modifier)
((_ name: (_) @name type: (_) @returns) @constant (#kind? @constant const_item static_item))
(static_item (mutable_specifier) @modifier)

((_ type_parameters: (_) @type-parameters) @_item
  (#kind? @_item function_item function_signature_item struct_item enum_item union_item type_item trait_item impl_item))
(visibility_modifier) @modifier @is.public
(trait_item body: (declaration_list (_) @is.public))
(impl_item trait: (_) body: (declaration_list (_) @is.public))

(attribute_item) @attribute
(attribute_item (attribute . (identifier) @_name) (#eq? @_name "cfg")) @condition
(attribute_item (attribute . [(identifier) @_name (scoped_identifier name: (_) @_name)])
  (#any-of? @_name "test" "rstest" "test_case" "bench" "quickcheck" "wasm_bindgen_test")) @is.test
((attribute_item) @is.test-support (#match? @is.test-support "^#\\[cfg\\((all\\(\\s*)?test\\b"))

(parameters (parameter pattern: _ @parameter.name type: (_) @parameter.type) @parameter)
(parameters (parameter pattern: (self)) @parameter.receiver)
(parameters (self_parameter) @parameter @parameter.name @parameter.receiver)
(parameters (variadic_parameter) @parameter @parameter.rest)

[(use_declaration) (extern_crate_declaration) (mod_item !body)] @import
(source_file (attribute_item) @import . [(use_declaration) (extern_crate_declaration) (mod_item !body)])
(macro_invocation macro: (_) @condition)
