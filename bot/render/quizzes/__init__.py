"""The messages of the daily ten and of drills."""
