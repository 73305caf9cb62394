"""One encrypted connection to one peer, from its socket to its messages."""
