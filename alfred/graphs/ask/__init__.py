"""Ask Alfred: restate the question, choose tools, read what they find, and word a checked answer. Any thread."""
