"""Internal. Ask Alfred: a loop of thinking and using tools."""
