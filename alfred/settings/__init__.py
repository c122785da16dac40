"""Internal. Where Alfred keeps things, and the owner's choices."""
