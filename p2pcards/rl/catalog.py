"""`env` and `batch_env`, which need no extra until they are called, and each game's encoding."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from p2pcards.base.words import Words
from p2pcards.bots.burn.encoding import BurnEncoding
from p2pcards.bots.core.encoding import Encoding
from p2pcards.bots.core.learning import Table
from p2pcards.bots.egyptian.encoding import EgyptianEncoding
from p2pcards.games.catalog import find_game
from p2pcards.games.game import Rules
from p2pcards.games.settings import BadRules, is_whole
from p2pcards.rl.burn.refusals import check_batch_rules, rules_to_train

if TYPE_CHECKING:
    from p2pcards.rl.burn.batch.environment import BatchEnv
    from p2pcards.rl.burn.training.run import Run
    from p2pcards.rl.environment import CardsEnv

_ENCODINGS: dict[str, type[Encoding[Any]]] = {"burn": BurnEncoding, "egyptian": EgyptianEncoding}


def env(
    game: str,
    players: int = 2,
    rules: Mapping[str, int | bool | str] | None = None,
    *,
    max_moves: int = 10_000,
    memory: bool = False,
    render_mode: Literal["ansi"] | None = None,
) -> "CardsEnv":
    """Make a PettingZoo AEC environment. It needs the extra `rl`. Raises BadRules.

    An observation is a dict of `observation` and `action_mask`. A game is truncated after
    `max_moves` moves, and then placed by its cards. With `memory`, an observation goes on with
    what the seat remembers.
    """
    settled = find_game(game).settle_rules(players, {} if rules is None else rules)
    players = int(players)
    if game not in _ENCODINGS:
        raise NotImplementedError(f"Only {' and '.join(_ENCODINGS)} have an environment.")
    _check_at_least_one(max_moves=max_moves)
    if render_mode not in (None, "ansi"):
        raise ValueError(f'render_mode is None or "ansi", not {render_mode!r}.')
    with _needing_the_extra("env"):
        from p2pcards.rl.environment import CardsEnv
    encoding = _ENCODINGS[game](players, settled, memory)
    return CardsEnv(game, players, settled, encoding, max_moves, memory, render_mode)


def batch_env(
    game: str,
    size: int,
    players: int = 2,
    rules: Mapping[str, int | bool | str] | None = None,
    seed: int | None = None,
    memory: bool = False,
    *,
    max_moves: int = 10_000,
) -> "BatchEnv":
    """Deal `size` games of Burn, to be played at once. It needs the extra `rl`. Raises BadRules.

    Its arrays `observation`, `action_mask` and `player` have a row for each game, as `env` gives
    them to the seat that is due.
    """
    settled = _settled_for_batches(game, players, {} if rules is None else rules)
    check_batch_rules(settled)
    _check_at_least_one(size=size, max_moves=max_moves)
    with _needing_the_extra("batch_env"):
        from p2pcards.rl.burn.batch.environment import BatchEnv
    return BatchEnv(int(size), int(players), settled, seed, bool(memory), int(max_moves))


def table_to_train(
    game: str, players: int, chosen: Mapping[str, object]
) -> tuple[Table, Words | None]:
    """Settle what to train for, and say if that differs from what was chosen. Raises BadRules."""
    rules, note = rules_to_train(_settled_for_batches(game, players, chosen))
    return Table(players, rules), note


def training_run(path: Path, table: Table | None) -> "Run":
    """Start or go on with the run in a file, for one table or a mix. It needs the extra `rl`."""
    from p2pcards.rl.burn.training.run import Run

    return Run(path, table)


def _settled_for_batches(game: str, players: int, chosen: Mapping[str, object]) -> Rules:
    settled = find_game(game).settle_rules(players, chosen)
    if game != "burn":
        raise BadRules(Words("Only burn is played in batches, so only it can be trained for."))
    return settled


def _check_at_least_one(**numbers: int) -> None:
    for name, number in numbers.items():
        if not is_whole(number) or number < 1:
            raise ValueError(f"{name} must be at least 1, and whole, not {number!r}.")


@contextmanager
def _needing_the_extra(user: str) -> Iterator[None]:
    try:
        yield
    except ModuleNotFoundError as missing:
        raise ModuleNotFoundError(
            f'{user} needs {missing.name}. Install p2pcards with its "rl" extra.', name=missing.name
        ) from None
