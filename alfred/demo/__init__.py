"""Internal. The sample mailbox and its loopback servers."""
