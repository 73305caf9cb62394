"""Everything that waits: sockets, discovery, files, and the peer that drives a table."""
