"""Egyptian World's lesson."""

from collections.abc import Iterator

from p2pcards.base.words import Words
from p2pcards.client.egyptian.patterns import PATTERNS, pattern_shown, with_examples
from p2pcards.client.game.coach import BOT, LEARNER, Coach, Tip
from p2pcards.client.naming import cards_counted
from p2pcards.games.cards import fresh_deck
from p2pcards.games.egyptian.game import Egyptian
from p2pcards.games.game import Game, Json
from p2pcards.table.core.events import TurnShown

_STACKS = ("9H 2S 5D 7D 7S 5S JD AC AD", "2C 8H 4D 4H 8S AS TH KS 6D")

_FLIP = Words("Win every card. You and the bot take turns to flip a card onto the pile.")
_PATTERN = Words("That is {pattern}: {meaning}. The quickest tap takes the pile.")
_TOOK = Words("The pile goes under your stack, and whoever takes it leads.")
_TOO_SLOW = Words("The bot tapped first. Anyone may tap at any time, even out of turn.")
_OWED = Words(
    "You flipped a royal, so the bot must pay: 1 card for a jack, 2 for a queen, 3 for a king, "
    "4 for an ace. If no royal comes, the pile is yours."
)
_OWING = Words("Now you pay for the bot's royal. Flip a royal yourself, and the bot must pay.")
_COLLECT = Words("No royal came in the payment, so the pile goes to whoever flipped the last one.")
_FOUL = Words("There was no pattern. That is a foul, which buries from the top of your stack.")
_BURIED = Words("There was no pattern. On your own turn a tap buries your top card, and you go on.")


class EgyptianCoach(Coach):
    game = Egyptian
    bot_wait_s = 1.3

    @property
    def reminder(self) -> Tip:
        patterns = with_examples(self.rules)
        return Tip(Words("Flip on your turn, and watch for {patterns}.", patterns=patterns))

    @property
    def last_word(self) -> Words:
        cost = cards_counted(self.rules["foul_cards"])
        return Words("At a real table a foul costs {cards}, and others are quicker.", cards=cost)

    def deal(self) -> Game:
        """Deal a few cards each, and not half the deck."""
        whole = Egyptian(2, self.rules | {"decks": 1}, fresh_deck(1))
        stacks = [stack.split() for stack in _STACKS]
        return Egyptian.from_state(whole.rules, whole.state() | {"stacks": stacks})

    def tips(self, turn: TurnShown, offer: Json | None) -> Iterator[Tip]:
        view, last = turn.view, turn.last or {}
        flip = "move" if offer else None
        if pattern := pattern_shown(view["pile"], self.rules):
            one, meaning = PATTERNS[pattern].one, PATTERNS[pattern].meaning
            yield Tip(_PATTERN.filled(pattern=one, meaning=meaning), "tap")
        elif last.get("buried"):
            yield Tip(_FOUL if last.get("foul") else _BURIED, flip)
        elif "pattern" in last:
            yield Tip(_TOO_SLOW if last["player"] == BOT else _TOOK, flip)
        elif view["collector"] is not None:
            yield Tip(_COLLECT)
        elif view["challenge"]:
            yield Tip(_OWED if view["challenge"]["owner"] == LEARNER else _OWING, flip)
        elif offer:
            yield Tip(_FLIP, flip)
