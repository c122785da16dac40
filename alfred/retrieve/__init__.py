"""Splits sources into passages, ranks and reads them, and checks sentences against them. Any thread."""
