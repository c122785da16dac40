"""Ask Alfred, its tools, and follow-ups. Questions are answered in the process that has the model."""
