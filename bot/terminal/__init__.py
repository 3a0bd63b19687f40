"""The `upcard` command."""
