"""Each game's encoding, by the game's name, and `env`, which needs no extra until it is called."""

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from p2pcards.games.catalog import find_game
from p2pcards.rl.burn import BurnEncoding
from p2pcards.rl.egyptian import EgyptianEncoding
from p2pcards.rl.encoding import Encoding

if TYPE_CHECKING:
    from p2pcards.rl.environment import CardsEnv

_ENCODINGS: dict[str, type[Encoding[Any]]] = {"burn": BurnEncoding, "egyptian": EgyptianEncoding}


def env(
    game: str,
    players: int = 2,
    rules: Mapping[str, int | bool | str] | None = None,
    *,
    max_moves: int = 10_000,
) -> "CardsEnv":
    """Make a PettingZoo AEC environment. It needs the extra `rl`. Raises BadRules.

    An observation is a dict of `observation` and `action_mask`. A game is truncated after
    `max_moves` moves, and then placed by its cards.
    """
    settled = find_game(game).settle_rules(players, {} if rules is None else rules)
    players = int(players)
    if game not in _ENCODINGS:
        raise NotImplementedError(f"Only {' and '.join(_ENCODINGS)} have an environment.")
    if max_moves < 1:
        raise ValueError(f"max_moves must be at least 1, not {max_moves}.")
    try:
        from p2pcards.rl.environment import CardsEnv
    except ModuleNotFoundError as missing:
        raise ModuleNotFoundError(
            f'env needs {missing.name}. Install p2pcards with its "rl" extra.', name=missing.name
        ) from None
    return CardsEnv(game, players, settled, _ENCODINGS[game](players, settled), max_moves)
