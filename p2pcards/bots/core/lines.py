"""The lines that a bot is sent."""

from collections.abc import Sequence

from p2pcards.games.game import Json, Rules

SEED_BITS = 31
"""A seed is a whole number in any language."""


def turn_line(
    seq: int,
    game: str,
    rules: Rules,
    seed: int,
    you: int,
    last: Json | None,
    view: Json,
    legal: Sequence[Json],
    due: bool,
) -> Json:
    return {
        "seq": seq,
        "game": game,
        "rules": rules,
        "seed": seed,
        "you": you,
        "last": last,
        "view": view,
        "legal": legal,
        "due": due,
    }


def result_line(seq: int, places: Sequence[int | None]) -> Json:
    return {"seq": seq, "result": {"places": places}}
