"""Which cards are special under a table's rules, and what a move would do."""

from collections.abc import Iterable
from typing import NamedTuple

from p2pcards.base.words import Joined, Words
from p2pcards.client.burn.labels import LABELS
from p2pcards.games.burn.game import Burn
from p2pcards.games.burn.powers import POWER_KEYS, powers_under
from p2pcards.games.cards import RANKS, rank_sign
from p2pcards.games.game import Json, Rules
from p2pcards.games.moves import IllegalMove, Move

_ANY_CARD = "4S"


class Special(NamedTuple):
    """A rank with a power."""

    key: str
    """The setting that gives it the power."""
    sign: str
    mark: Words
    """What it does, in a word or so."""
    is_wild: bool
    """Whether it goes on anything."""

    def named(self) -> Words:
        return Joined(" ", [self.sign, self.mark])


def specials_under(rules: Rules) -> dict[str, Special]:
    """Return each special by its rank, lowest first."""
    powers, keys = powers_under(rules), {rules[key]: key for key in POWER_KEYS}
    return {
        rank: Special(
            keys[rank],
            rank_sign(rank),
            LABELS[keys[rank]].power or LABELS[keys[rank]].name,
            is_wild=bool(powers.wild >> number & 1),
        )
        for number, rank in enumerate(RANKS)
        if rank in keys
    }


def which_must_fit(specials: Iterable[Special]) -> Words | None:
    """Name the specials that do not go on anything, if there are any."""
    signs = [special.sign for special in specials if not special.is_wild]
    return Words("({ranks} must fit)", ranks=Joined("/", signs)) if signs else None


def rising_order(rules: Rules) -> str:
    """Spell out the ranks that a play can have to equal or beat, lowest first."""
    apart = rules["reset_card"], rules["repeat_card"], rules["burn_card"]
    return " ".join(rank_sign(rank) for rank in RANKS if rank not in apart)


def tried_out(move: Json, view: Json, rules: Rules) -> tuple[Json, Json] | None:
    """Return the `last` and the public view that would follow a play or a pickup, if it is legal.

    The rules work it out, with any card in place of each unseen one: none of those bears on it.
    """

    def filled(cards: list[str | None]) -> list[str]:
        return [card or _ANY_CARD for card in cards]

    hands = [h | {"hand": filled(h["hand"]), "blind": filled(h["blind"])} for h in view["hands"]]
    game = Burn.from_state(rules, view | {"hands": hands, "stock": filled(view["stock"])})
    try:
        game.apply(Move.from_json(move))
    except (IllegalMove, IndexError):  # only a false host offers such a move, or such a view
        return None
    return game.last() or {}, game.public_view()
