"""Exact values of moves, strategies and games."""
