(comment) @comment
((comment) @directive (#match? @directive "NOLINT|clang-format o|IWYU|cppcheck-suppress|(?i:falls? ?thr(ough|u))"))
[(string_literal) (char_literal) (system_lib_string)] @literal
((preproc_arg) @words (#not-match? @words "[\"']"))
((preproc_arg) @invalid (#match? @invalid "^[^\"']*\\\\[ \\t]+\\S"))
((_ "," @optional . "}") @_list (#kind? @_list initializer_list enumerator_list))
["#define" "#include" "#if" "#ifdef" "#ifndef" "#elif" "#else" "#endif" (preproc_directive)] @line.first
