"""Egyptian World's big moments."""

from collections.abc import Sequence

from p2pcards.base.words import Words
from p2pcards.client.egyptian.words import royal_in
from p2pcards.client.game.moments import Moment, MomentFinder
from p2pcards.client.naming import sentences
from p2pcards.games.egyptian.patterns import cards_making
from p2pcards.games.game import Json

_LARGE_PILE = 20


class EgyptianMoments(MomentFinder):
    def in_move(self, last: Json, view: Json, before: Json) -> Moment | None:
        if "took" not in last:
            return None
        player, (told, *_) = last["player"], self.words.tell(last, view, before)
        if not before["stacks"][player]:
            return Moment("comeback", player, Words("Back in!"), told, _winning_cards(last, before))
        if last["took"] >= _LARGE_PILE:
            return Moment("pickup", player, Words("Big pile!"), told, _winning_cards(last, before))
        return None

    def how_it_ended(self, last: Json, state: Json, before: Json) -> tuple[Words, Sequence[str]]:
        told, *_ = self.words.tell(last, state, before)
        return sentences(told, Words("Nobody else had a card left.")), _winning_cards(last, before)


def _winning_cards(last: Json, before: Json) -> Sequence[str]:
    """Name the cards by which a pile was taken."""
    if "pattern" in last:
        return cards_making(last["pattern"], before["pile"])
    return royal_in(before["pile"]) or before["pile"][-1:]
