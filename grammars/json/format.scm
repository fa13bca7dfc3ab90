(comment) @comment
(string) @literal
(object "," @optional)
