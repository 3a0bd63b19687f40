"""A challenge's messages."""
