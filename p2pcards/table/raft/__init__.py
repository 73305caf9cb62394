"""A game's replicated log and the election of its host, after Raft."""
