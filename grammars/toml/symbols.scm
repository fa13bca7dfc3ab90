((_ . [(bare_key) (quoted_key) (dotted_key)] @name) @key @members (#kind? @key table table_array_element))
(pair . (_) @name . (_) @body) @key
