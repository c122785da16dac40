"""Internal. Bytes to records and back, with no I/O."""
