"""Simulations, odds and strategies as messages."""
