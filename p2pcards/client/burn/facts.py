"""Odd facts about a game of Burn, for a player who is out. They come from public moves alone."""

from collections import Counter
from collections.abc import Iterator, Sequence

from p2pcards.base.words import Words
from p2pcards.client.game.words import GameWords
from p2pcards.client.naming import cards_counted, listed
from p2pcards.games.game import Json


def burn_facts(words: GameWords, moves: Sequence[Json]) -> Iterator[Words]:
    yield from _of_pickups(words, [move for move in moves if move.get("took")])
    burns = Counter(move["player"] for move in moves if move.get("burned"))
    if burns.total() > 1:
        ((player, count),) = burns.most_common(1)
        yield Words(
            "The pile has burned {total} times, and {count} of those fell to {whom}.",
            total=burns.total(),
            count=count,
            whom=words.whom(player),
        )
    if len(turned := [move for move in moves if move["do"] == "blind"]) > 1:
        yield Words(
            "Of {count} face-down cards turned so far, {lucky} fitted.",
            count=len(turned),
            lucky=sum("took" not in move for move in turned),
        )
    if (skips := sum(len(move.get("skipped", ())) for move in moves)) > 1:
        yield Words("{count} turns have been skipped so far.", count=skips)
    if (jumps := sum("jumped" in move for move in moves)) > 1:
        yield Words("There have been {count} jumps so far.", count=jumps)


def _of_pickups(words: GameWords, pickups: Sequence[Json]) -> Iterator[Words]:
    if not pickups:
        return
    biggest = max(pickups, key=lambda move: move["took"])
    yield Words(
        "The biggest pick-up so far was {cards}, by {whom}.",
        cards=cards_counted(biggest["took"]),
        whom=words.whom(biggest["player"]),
    )
    taken: Counter[int] = Counter()
    for move in pickups:
        taken[move["player"]] += move["took"]
    ((player, cards),) = taken.most_common(1)
    if cards > biggest["took"]:
        yield Words(
            "{who} picked up {cards} in all. Nobody has taken more.",
            who=words.subject(player),
            cards=cards_counted(cards),
        )
    if spared := [words.whom(player) for player in range(len(words.names)) if not taken[player]]:
        yield Words("Not one pick-up so far for {whom}.", whom=listed(spared))
