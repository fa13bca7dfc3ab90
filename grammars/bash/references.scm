(command name: (command_name (word) @name @of)) @call
(function_definition) @function

((command name: (command_name) @_name . argument: (_) @module @import.only)
  (#any-of? @_name "source" "."))
