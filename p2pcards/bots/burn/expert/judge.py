"""The network's opinion of moves in the engine's own games, many positions at a time."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations, pairwise
from typing import NamedTuple

import numpy as np

from p2pcards.bots.burn.encoding import BurnEncoding
from p2pcards.bots.burn.expert.features import Features
from p2pcards.bots.burn.expert.network import Layers, value_actions
from p2pcards.bots.burn.known import Known
from p2pcards.bots.burn.simple import even_split
from p2pcards.games.burn.game import Burn
from p2pcards.games.cards import parse_card
from p2pcards.games.game import Rules
from p2pcards.games.moves import Move


@dataclass(slots=True)
class Position:
    """A game, with what its table has learned of each hand."""

    game: Burn
    public: list[Known]

    @classmethod
    def at_the_deal(cls, game: Burn) -> "Position":
        position = cls(game, [Known() for _ in game.hands])
        for known, hand in zip(position.public, game.hands, strict=True):
            known.draw_up_to(hand.held.size)
        return position

    def copy(self) -> "Position":
        return Position(self.game.copy(), [known.copy() for known in self.public])

    def apply(self, move: Move) -> None:
        """Make a move, and learn from it as BurnMemory does, though without building a view."""
        game = self.game
        if move.do == "play":
            at = game.due if move.player == game.turn else move.player or 0
            game.apply(move)
            self.public[at].remove(move.cards)
            self.public[at].draw_up_to(game.hands[at].held.size)
            return
        pile, fits = game.pile.copy(), game.powers.fits[game.rank]
        game.apply(move)
        last = game.last() or {}
        if "hand" not in last:
            return
        known = self.public[last["hand"]]
        known.remove(move.cards)
        if move.do == "pickup" and not game.rules["voluntary_pickup"]:
            known.rule_out(fits)
        if "took" in last:
            known.seen += pile + [
                parse_card(last[key]) for key in ("card", "took_up") if key in last
            ]


class Question(NamedTuple):
    """Some moves that a player could make in a position."""

    position: Position
    player: int
    moves: Sequence[Move]


class Judge:
    """For one size of table and one set of rules."""

    def __init__(self, layers: Layers, players: int, rules: Rules) -> None:
        self._layers = layers
        self._encoding = BurnEncoding(players, rules, memory=True)
        self._features = Features(players, rules)

    def options(self, game: Burn, player: int) -> Sequence[Move]:
        """List the moves of a player who is due, leaving out those that differ only by suits."""
        if game.laying_out:
            return _ways_to_lay_out(game, player)
        legal = game.legal(player)
        if len(legal) == 1:
            return legal
        return [*{self._encoding.action_of(game, move): move for move in legal}.values()]

    def chances(self, questions: Sequence[Question]) -> list[list[float]]:
        """Value each move, as the share of all rivals that its player can expect to beat.

        Taking the pile by choice is marked down by `PICKUP_MARGIN`.
        """
        if not questions:
            return []
        encoding, seen = self._encoding, bytearray()
        rows: list[int] = []
        actions: list[int] = []
        ends, width = [0], len(encoding.highs)
        for position, player, moves in questions:
            game = position.game
            memory = encoding.remember(game, player, position)
            if game.laying_out:  # the network values the last pick
                for move in moves:
                    *picks, last = _ranks_laid(game, move)
                    rows.append(len(seen) // width)
                    actions.append(last)
                    seen += encoding.observe(game, player, (*picks,)) + memory
            else:
                rows += [len(seen) // width] * len(moves)
                actions += [encoding.action_of(game, move) for move in moves]
                seen += encoding.observe(game, player, ()) + memory
            ends.append(len(rows))
        observations = np.frombuffer(seen, np.uint8).reshape(-1, width)
        valued = value_actions(
            self._layers, self._features, observations, np.array(rows), np.array(actions)
        )
        still_in = [_share_still_in(question.position.game) for question in questions]
        chances = (valued.scores * np.repeat(still_in, np.diff(ends))).tolist()
        return [chances[start:end] for start, end in pairwise(ends)]


def _share_still_in(game: Burn) -> float:
    return (game.places.count(None) - 1) / (game.players - 1)


def _ways_to_lay_out(game: Burn, player: int) -> list[Move]:
    at = game.next_to_lay_out(player)
    assert at is not None
    if at in game.unsplit:
        return [even_split(player, game.unsplit[at] + game.unsplit[at + game.players], game.powers)]
    choices = combinations(game.hands[at].held.sorted(), game.rules["blind"])
    by_ranks = {tuple(card >> 2 for card in cards): cards for cards in choices}
    return [Move(player, "arrange", cards) for cards in by_ranks.values()]


def _ranks_laid(game: Burn, move: Move) -> list[int]:
    """Return the ranks laid face up. The network knows no splits, so any stand for one."""
    cards = move.cards or game.hands[move.player or 0].held.sorted()[: game.rules["blind"]]
    return [card >> 2 for card in cards]
