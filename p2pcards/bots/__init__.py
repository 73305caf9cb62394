"""Strategies, and playing them against each other with no network."""
