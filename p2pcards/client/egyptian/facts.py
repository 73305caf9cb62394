"""Odd facts about a game of Egyptian World, for a player who is out, from public moves alone."""

from collections import Counter
from collections.abc import Iterator, Sequence

from p2pcards.base.words import Words
from p2pcards.client.game.words import GameWords
from p2pcards.client.naming import cards_counted
from p2pcards.games.game import Json


def egyptian_facts(words: GameWords, moves: Sequence[Json]) -> Iterator[Words]:
    if takes := [move for move in moves if move.get("took")]:
        biggest = max(takes, key=lambda move: move["took"])
        yield Words(
            "The biggest pile so far had {cards}, and went to {whom}.",
            cards=cards_counted(biggest["took"]),
            whom=words.whom(biggest["player"]),
        )
    tapped = Counter(move["player"] for move in takes if "pattern" in move)
    if tapped.total() > 1:
        ((player, count),) = tapped.most_common(1)
        yield Words(
            "{total} piles have been won by a tap, and {count} of those went to {whom}.",
            total=tapped.total(),
            count=count,
            whom=words.whom(player),
        )
    for player, count in Counter(m["player"] for m in moves if m.get("foul")).most_common(1):
        if count > 1:
            yield Words("{who} fouled {count} times.", who=words.subject(player), count=count)
    if (flips := sum(move["do"] == "flip" for move in moves)) > 1:
        yield Words("{count} cards have been flipped so far.", count=flips)
