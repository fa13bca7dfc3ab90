(section . [(atx_heading heading_content: (_) @name) (setext_heading heading_content: (paragraph (inline) @name))]) @section @members
[(block_quote) (list)] @body
