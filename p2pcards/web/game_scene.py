"""The parts of a scene that show a game, whether it is being played, taught or replayed."""

from itertools import islice

from p2pcards.base.words import Words
from p2pcards.client.burn.presenter import BurnPresenter
from p2pcards.client.egyptian.presenter import EgyptianPresenter
from p2pcards.client.game.presenter import GamePresenter, PlainPresenter
from p2pcards.client.game.so_far import GameSoFar
from p2pcards.client.naming import sentences
from p2pcards.games.game import Json
from p2pcards.table.core.events import TurnShown
from p2pcards.web.wording import fields_of

_LOG_LINES = 3


def describe_game(presenter: GamePresenter, turn: TurnShown, number: int | None) -> Json:
    """A turn with no number is not one of the table's, so the page does not stamp it."""
    game = presenter.game
    latest_first = [line.words for line in islice(reversed(game.log), _LOG_LINES)]
    return {
        "turn": {
            "number": number,
            "seq": turn.seq,
            "is_due": turn.due,
            "seat": turn.seat,
            "motion": turn.last and _motion(turn.last),
        },
        "body": _table(presenter, turn),
        "log": latest_first[::-1],
        "spoken": _spoken(game, turn),
        "race": _race(game),
    }


def _table(presenter: GamePresenter, turn: TurnShown) -> Json:
    if isinstance(presenter, BurnPresenter):
        unused = {"hands": None, "names": None}
        return fields_of(presenter.describe(turn)) | unused | {"kind": "burn"}
    if isinstance(presenter, EgyptianPresenter):
        return fields_of(presenter.describe(turn)) | {"kind": "egyptian"}
    plain = presenter if isinstance(presenter, PlainPresenter) else PlainPresenter(presenter.game)
    return fields_of(plain.describe(turn)) | {"kind": "plain"}


def _motion(last: Json) -> Json | None:
    """Where a move sent cards, if it touched the pile."""
    turned = [last["card"]] if last.get("card") else []
    cards = last.get("cards", []) if last["do"] == "play" else turned
    pile = "taken" if "took" in last else "burned" if last.get("burned") else None
    return {"player": last["player"], "cards": cards, "pile": pile} if cards or pile else None


def _spoken(game: GameSoFar, turn: TurnShown) -> Words:
    """A flip is not in the log, since the picture says it all, but a screen reader must tell it."""
    last = turn.last
    told = game.words.tell(last, turn.view, None) if last and last["do"] != "stop" else ()
    return sentences(*told, game.situation(turn))


def _race(game: GameSoFar) -> Json | None:
    if game.race is None:
        return None
    taps = [
        {
            "name": game.words.subject(tap.player),
            "ms": tap.ms,
            "time": Words("{ms} ms", ms=round(tap.ms)),
        }
        for tap in game.race.taps
    ]
    return {"taps": taps, "verdict": game.verdict(game.race)}
