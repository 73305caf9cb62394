"""Strategies: what a bot knows, and how it chooses."""
