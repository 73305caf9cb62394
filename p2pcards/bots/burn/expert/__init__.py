"""The expert at Burn: a network that values moves, and a search that plays them out."""
