"""The lines that a bot is sent, and what it may answer."""

from collections.abc import Sequence

from p2pcards.base.words import Problem, Words, quoted
from p2pcards.games.game import Json, Rules
from p2pcards.games.moves import IllegalMove, Move

SEED_BITS = 31
"""A seed is a whole number in any language."""


class Fault(Problem):
    """A bot failed to give a legal answer."""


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


def read_answer(answer: Json, line: Json) -> Move | None:
    """The move in an answer to the line, or None to wait. The game has yet to check its cards."""
    if "error" in answer and "do" not in answer:
        raise Fault(Words("It failed with {error}.", error=quoted(answer["error"], 300)))
    if answer.get("do") == "wait":
        if line["due"]:
            raise Fault(Words("It chose to wait while the game was waiting for it."))
        return None
    try:
        move = Move.from_json({"player": line["you"]} | answer)
    except IllegalMove as illegal:
        raise illegal_answer(illegal.words) from None
    if all(move.do != listed["do"] for listed in line["legal"]):
        raise illegal_answer(Words("No legal move is a {do} now.", do=move.do))
    if move.player != line["you"]:
        raise illegal_answer(Words("It moved for another player."))
    return move


def illegal_answer(why: Words) -> Fault:
    return Fault(Words("Its answer was illegal. {why}", why=why))


def fault_report(strategy: str, seq: int, fault: Fault) -> Words:
    return Words(
        "Strategy {strategy}, at seq {seq}: {why} A built-in bot moves instead.",
        strategy=quoted(strategy, 80),
        seq=seq,
        why=fault.words,
    )
