"""Internal. Writing, saving and deciding a reply."""
