"""The rules of each game: pure, deterministic, and unaware of tables and networks."""

# A Move is read and written by the kinds that the games register, whoever imports it first.
from p2pcards.games import catalog as catalog
