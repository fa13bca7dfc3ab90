//! The parsers that Klaub is built with, one line each. The rest of a language is in `grammars/`.

pub struct Entry {
    /// Its folder in `grammars/`.
    pub name: &'static str,
    pub parser: fn() -> tree_sitter::Language,
    pub highlights: &'static [&'static str],
}

macro_rules! registry {
    ($($name:literal $parser:path, [$($highlights:path),*];)*) => {
        pub static REGISTRY: &[Entry] = &[
            $(Entry { name: $name, parser: || $parser.into(), highlights: &[$($highlights),*] },)*
        ];
    };
}

use {tree_sitter_javascript as javascript, tree_sitter_typescript as typescript};

registry! {
    "rust" tree_sitter_rust::LANGUAGE, [tree_sitter_rust::HIGHLIGHTS_QUERY];
    "python" tree_sitter_python::LANGUAGE, [tree_sitter_python::HIGHLIGHTS_QUERY];
    "javascript" javascript::LANGUAGE, [javascript::HIGHLIGHT_QUERY, javascript::JSX_HIGHLIGHT_QUERY];
    "typescript" typescript::LANGUAGE_TYPESCRIPT, [javascript::HIGHLIGHT_QUERY, typescript::HIGHLIGHTS_QUERY];
    "tsx" typescript::LANGUAGE_TSX, [javascript::HIGHLIGHT_QUERY, javascript::JSX_HIGHLIGHT_QUERY, typescript::HIGHLIGHTS_QUERY];
    "go" tree_sitter_go::LANGUAGE, [tree_sitter_go::HIGHLIGHTS_QUERY];
    "java" tree_sitter_java::LANGUAGE, [tree_sitter_java::HIGHLIGHTS_QUERY];
    "c" tree_sitter_c::LANGUAGE, [tree_sitter_c::HIGHLIGHT_QUERY];
    "cpp" tree_sitter_cpp::LANGUAGE, [tree_sitter_c::HIGHLIGHT_QUERY, tree_sitter_cpp::HIGHLIGHT_QUERY];
    "c-sharp" tree_sitter_c_sharp::LANGUAGE, [tree_sitter_c_sharp::HIGHLIGHTS_QUERY];
    "ruby" tree_sitter_ruby::LANGUAGE, [tree_sitter_ruby::HIGHLIGHTS_QUERY];
    "php" tree_sitter_php::LANGUAGE_PHP, [tree_sitter_php::HIGHLIGHTS_QUERY];
    "kotlin" tree_sitter_kotlin_sg::LANGUAGE, [tree_sitter_kotlin_sg::HIGHLIGHTS_QUERY];
    "swift" tree_sitter_swift::LANGUAGE, [tree_sitter_swift::HIGHLIGHTS_QUERY];
    "bash" tree_sitter_bash::LANGUAGE, [tree_sitter_bash::HIGHLIGHT_QUERY];
    "json" tree_sitter_json::LANGUAGE, [tree_sitter_json::HIGHLIGHTS_QUERY];
    "yaml" tree_sitter_yaml::LANGUAGE, [tree_sitter_yaml::HIGHLIGHTS_QUERY];
    "toml" tree_sitter_toml_ng::LANGUAGE, [tree_sitter_toml_ng::HIGHLIGHTS_QUERY];
    "markdown" tree_sitter_md::LANGUAGE, [tree_sitter_md::HIGHLIGHT_QUERY_BLOCK];
    "html" tree_sitter_html::LANGUAGE, [tree_sitter_html::HIGHLIGHTS_QUERY];
    "css" tree_sitter_css::LANGUAGE, [tree_sitter_css::HIGHLIGHTS_QUERY];
    "sql" tree_sitter_sequel::LANGUAGE, [tree_sitter_sequel::HIGHLIGHTS_QUERY];
}
