"""Egyptian World's rules."""
