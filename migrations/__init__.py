"""Numbered, forward-only SQL scripts. A released one is never edited."""
