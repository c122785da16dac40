"""Internal. All SQL."""
