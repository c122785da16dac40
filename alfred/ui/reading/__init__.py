"""Internal. Showing one message."""
