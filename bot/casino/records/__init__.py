"""What is kept about people: stats, boards and their own data."""
