"""Burn and Egyptian World for people on one LAN, with no server.

The names in `__all__` are the public API, and every submodule is private.

>>> from p2pcards import new_game
>>> game = new_game("egyptian", players=2, seed=1)
>>> game.legal(0)[0]
Move({'player': 0, 'do': 'flip'})
>>> game.apply(_)
>>> len(game.view(1)["pile"])
1
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from p2pcards.arena.simulation import simulate
    from p2pcards.bots.core.turn import Turn
    from p2pcards.bots.memory import Memory
    from p2pcards.bots.process.calling import strategy
    from p2pcards.bots.turns import new_turn
    from p2pcards.games.dealing import new_game, new_record
    from p2pcards.games.game import Game
    from p2pcards.games.moves import IllegalMove, Move
    from p2pcards.games.records import BadRecord, Record
    from p2pcards.games.settings import BadRules
    from p2pcards.peer.join import join
    from p2pcards.rl.catalog import batch_env, env
    from p2pcards.store.record_files import read_record, write_record

__all__ = [
    "BadRecord",
    "BadRules",
    "Game",
    "IllegalMove",
    "Memory",
    "Move",
    "Record",
    "Turn",
    "batch_env",
    "env",
    "join",
    "new_game",
    "new_record",
    "new_turn",
    "read_record",
    "simulate",
    "strategy",
    "write_record",
]

_HOMES = {
    "BadRecord": "games.records",
    "BadRules": "games.settings",
    "Game": "games.game",
    "IllegalMove": "games.moves",
    "Memory": "bots.memory",
    "Move": "games.moves",
    "Record": "games.records",
    "Turn": "bots.core.turn",
    "batch_env": "rl.catalog",
    "env": "rl.catalog",
    "join": "peer.join",
    "new_game": "games.dealing",
    "new_record": "games.dealing",
    "new_turn": "bots.turns",
    "read_record": "store.record_files",
    "simulate": "arena.simulation",
    "strategy": "bots.process.calling",
    "write_record": "store.record_files",
}

if not TYPE_CHECKING:  # so that a type checker still finds a misspelt name

    def __getattr__(name: str) -> object:
        # Loaded on first use, since every command imports this package, `--help` included.
        if name not in _HOMES:
            raise AttributeError(f"module 'p2pcards' has no attribute {name!r}")
        return getattr(import_module(f"p2pcards.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
