(pair key: (_) @name) @key
(pair value: (object) @members)
(array) @body
