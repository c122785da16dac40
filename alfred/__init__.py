"""Alfred, a desktop butler for email."""
