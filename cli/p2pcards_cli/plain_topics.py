"""What plain mode tells when it is asked."""

from collections.abc import Iterator

from p2pcards.base.words import Words
from p2pcards.client.evening.evening import Evening
from p2pcards.client.evening.narrator import Narrator, tell_lobby
from p2pcards.client.evening.other_tables import describe_table
from p2pcards.client.evening.scores import tell_standings
from p2pcards.client.naming import in_full, listed
from p2pcards.client.replay import Replay
from p2pcards.client.table_client import TableClient
from p2pcards_cli.plain_commands import HELP, LOBBY_HELP

_NOTHING_YET = Words("Nothing has happened yet.")


def explain(topic: str, client: TableClient, now: float) -> list[Words]:
    evening = client.evening
    rulebook, game = evening.rulebook, evening.playing or evening.finished
    match topic:
        case "rules":
            return [line for part in rulebook.page() for line in (part.title, *part.points)]
        case "s":
            return list(_whole_table(client, now))
        case "h":
            return [line.words for line in game.log] if game and game.log else [_NOTHING_YET]
        case "score":
            return list(tell_standings(evening)) or [Words("No game has been scored yet.")]
        case "replay" if game and game.end:
            return list(Replay(game.end.record).lines(Narrator(Evening(in_full))))
        case "replay" | "learn":
            return [Words("That is for after a game.")]
    return [*rulebook.in_brief(), HELP, LOBBY_HELP, rulebook.typing_help]


def _whole_table(client: TableClient, now: float) -> Iterator[Words]:
    evening = client.evening
    yield Words("{list}.", list=listed(client.status(now)))
    if (game := evening.playing) and game.turn:
        yield from game.words.survey(game.turn.view)
        yield from (note.words for note in client.notes(now) if note.advice)
    elif evening.lobby:
        yield from tell_lobby(evening.lobby)
    if tables := evening.other_tables:
        yield Words("Other tables: {names}.", names=listed(map(describe_table, tables)))
