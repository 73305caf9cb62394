"""Numbers the requests to the reviewer, so that a layer knows its own answers."""

from itertools import count
from typing import Literal

from p2pcards.games.records import Record
from p2pcards.peer.commands import AskReviewer
from p2pcards.review.requests import Request

_NUMBERS = count(1)


def ask(wants: Literal["review", "move"], record: Record, player: int) -> AskReviewer:
    return AskReviewer(Request(next(_NUMBERS), wants, record.text(), player))
