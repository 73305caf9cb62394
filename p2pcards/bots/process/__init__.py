"""Strategies that run outside this process."""
