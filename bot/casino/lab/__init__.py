"""Simulations, exact odds and saved strategies."""
