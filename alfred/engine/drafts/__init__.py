"""Which mail gets a draft, writing it, and what the owner decides. Writing runs on the drafting worker."""
