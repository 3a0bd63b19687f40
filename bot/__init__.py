"""Upcard, around the engine. Nothing in this package is a public Python interface."""
