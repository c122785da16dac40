"""Internal. The sidebar and the list of messages."""
