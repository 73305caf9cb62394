"""The review of a game of Egyptian World."""
