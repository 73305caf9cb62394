"""The review of a game of Burn, with the expert as its judge."""
