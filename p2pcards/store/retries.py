"""Games that were tried again. They lie apart, since only `league --all` counts them."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import count
from pathlib import Path

from p2pcards.base.keys import digest
from p2pcards.games.moves import STOP
from p2pcards.games.records import Record
from p2pcards.store.home import writing_in
from p2pcards.store.results import Occasion, kept_paths, write_kept
from p2pcards.store.summaries import GameSummary, LeftOut, player_id, summarise

_FOLDER = "retries"


def keep_retry(home: Path, attempt: str, record: Record, you: int) -> None:
    """Store a game in which the player has a place, over any of the same attempt. Raises BadHome.

    Those who are still in are placed by their cards, and the expert's seats bear its name.
    """
    own_name = record.players[you]
    experts = _expert_names(own_name)
    names = tuple(own_name if seat == you else next(experts) for seat in range(len(record.players)))
    ended = record if record.replay().over else record.with_moves([STOP])
    kept_id = digest("retry", attempt.encode())[:8].hex()
    with writing_in(home):
        home.mkdir(mode=0o700, parents=True, exist_ok=True)
        occasion = Occasion("", None, [you], practice=True)
        write_kept(home / _FOLDER, kept_id, own_name, replace(ended, players=names), you, occasion)


def _expert_names(taken: str) -> Iterator[str]:
    names = (f"Expert {number}" for number in count(1))
    return (name for name in names if player_id(name) != player_id(taken))


def read_retries(home: Path) -> Iterator[GameSummary | LeftOut]:
    return map(summarise, kept_paths(home, _FOLDER))
