"""Internal. The subgraph behind `generate_draft`."""
