"""Contests for a channel."""
