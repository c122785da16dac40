"""What can stand in the middle column in place of a list."""
