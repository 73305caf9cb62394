"""Sets up and ships p2pcards. None of this is in the wheel."""
