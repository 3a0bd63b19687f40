"""A table's messages."""
