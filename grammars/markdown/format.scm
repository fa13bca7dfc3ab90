[(fenced_code_block) (indented_code_block) (html_block) (minus_metadata) (plus_metadata)] @literal
[(inline) (pipe_table_cell) (list_marker_minus) (list_marker_plus) (list_marker_star) (list_marker_dot)] @words
; Spaces count before a line break and in code.
([(inline) (pipe_table_cell)] @literal (#match? @literal "(  |\\\\)\\r?\\n|`[^`]*(\\t|[^`\\n ]  )[^`]*`"))
(block_continuation) @optional
(pipe_table_delimiter_cell "-" @optional)
