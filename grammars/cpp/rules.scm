(function_definition body: (compound_statement . (throw_statement) @stub-left .)
  (#match? @stub-left "(?i)not[ _]?(yet )?implemented|unimplemented|\"todo\\b"))
(catch_clause body: (compound_statement . "{" . "}")) @error-swallowed
(binary_expression left: (string_literal) @_text operator: "+"
  (#match? @_text "^\"\\s*(SELECT\\s|INSERT\\s+INTO|UPDATE\\s|DELETE\\s+FROM)")) @dynamic-sql
(template_function name: (_) @unsafe-added (#eq? @unsafe-added "reinterpret_cast"))

(if_statement condition: (_) @subject consequence: [(throw_statement) (compound_statement . (throw_statement) .)]) @guard
(for_range_loop right: (_) @branch)
(catch_clause parameters: (_) @branch)
(qualified_identifier name: [(type_identifier) @concurrency (template_type name: (_) @concurrency)]
  (#any-of? @concurrency "thread" "jthread" "mutex" "lock_guard" "unique_lock" "scoped_lock" "atomic" "condition_variable"))
