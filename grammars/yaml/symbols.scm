(block_mapping_pair key: (_) @name (#not-within? @name item)) @key
(block_mapping_pair value: (block_node (block_mapping) @members) (#not-within? @members item))
(flow_node) @body
(block_sequence_item) @body @scope.item

; In a file that is one list, such as a playbook, an item goes by its `name`.
(document (block_node (block_sequence
  (block_sequence_item (block_node (block_mapping (block_mapping_pair key: (_) @_key value: (flow_node) @name)))) @key))
  (#eq? @_key "name"))
