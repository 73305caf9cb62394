"""Burn for a player."""
