"""A game's signed terms, its shuffle, and the proof that the deck came from them."""
