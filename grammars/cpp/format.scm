(raw_string_literal) @literal
