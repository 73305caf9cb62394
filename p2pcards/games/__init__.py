"""The rules of each game: pure, deterministic, and unaware of tables and networks."""
