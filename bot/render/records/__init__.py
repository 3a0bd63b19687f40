"""Stats, history and boards as messages."""
