(comment) @comment
((comment) @directive (#match? @directive "^#:schema"))
[(string) (quoted_key)] @quoted
; Escapes, and a first line break, depend on the kind of quotes.
([(string) (quoted_key)] @literal (#match? @literal "[\\\\\\n]"))
(array "," @optional . "]")
[(document (pair) @line.first) (table (pair) @line.first) (table_array_element (pair) @line.first) (table) @line.first]
