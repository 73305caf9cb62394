"""Games to review, and a reviewer that answers in this process."""

import msgspec

from p2pcards import new_record
from p2pcards.peer.commands import AskReviewer
from p2pcards.review import child
from p2pcards.table.core import events
from tests.cli.tables import lobby_of, start_of, turn_of
from tests.games.support import random_moves


def random_record(players=2, rules=None, seed=1, most=60, game="burn"):
    record = new_record(game, [f"P{seat}" for seat in range(players)], rules, seed)
    moves = [move for _, move in random_moves(game, players, rules, seed, most) if move]
    return record.with_moves(moves)


def game_events(record):
    end = record.replay()
    ended = events.GameEnded(b"", tuple(end.places), 0, record, None)
    return start_of(end), turn_of(end, len(record.moves)), ended, lobby_of()


def answer(player):
    """Answer every request that the player's client makes. Return what they are told."""
    told = []
    while asked := [call for call in player.calls if isinstance(call, AskReviewer)]:
        player.calls[:] = [call for call in player.calls if not isinstance(call, AskReviewer)]
        request = asked[-1].request
        for one in [child._move(request)] if request.wants == "move" else child._review(request):
            found = msgspec.json.decode(msgspec.json.encode(one.found))
            told += player.client.hear(events.ReviewerAnswered(one.number, found), player.now)
    return " ".join(str(line.words) for line in told)
