"""Loads and runs the small networks. A loaded one never changes, so threads may share it."""
