"""Egyptian World's strategies."""
