"""The steps from a message to a checked draft. They run on whichever thread is drafting."""
