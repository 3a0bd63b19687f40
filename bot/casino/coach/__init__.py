"""What moves are worth, and what mistakes cost."""
