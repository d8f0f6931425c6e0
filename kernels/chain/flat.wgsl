// In place of nested.wgsl, where the grouping does not matter.
fn scan_node(node: Node, term: T) -> Scanned { return workgroup_scan(term); }
