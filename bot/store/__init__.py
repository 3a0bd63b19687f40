"""Every SQL statement, and the one writer."""
