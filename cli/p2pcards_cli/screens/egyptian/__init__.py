"""Egyptian World's screen."""
