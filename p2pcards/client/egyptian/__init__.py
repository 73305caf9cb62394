"""Egyptian World for a player."""
