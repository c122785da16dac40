"""Reads documents as offices keep them into headings, paragraphs and tables. One thread at a time may read."""
