"""A seat's end of a game: showing, stamping, telling what is committed, waiting for a host."""
