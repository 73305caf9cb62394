"""Which rank has which power under a table's rules, and so what goes on what.

A set of ranks is an integer with one bit for each.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from operator import itemgetter

from p2pcards.base.words import Joined, Words
from p2pcards.games.cards import ACE, RANKS, card_text, rank_sign
from p2pcards.games.settings import NO_RANK, BadRules, RankSetting, Rules

POWER_SETTINGS = (
    RankSetting("reset_card", "2"),
    RankSetting("repeat_card", "3"),
    RankSetting("under_card", "7"),
    RankSetting("skip_card", "8"),
    RankSetting("burn_card", "T"),
    RankSetting("reverse_card", NO_RANK),
)
POWER_KEYS = tuple(setting.key for setting in POWER_SETTINGS)
POWER_NAMES = tuple(key.removesuffix("_card") for key in POWER_KEYS)
"""As `Powers` names them."""

ANYTHING = len(RANKS)
"""The current rank when any card may follow, as on an empty pile."""
ALL_RANKS = (1 << len(RANKS)) - 1

_chosen_ranks = itemgetter(*POWER_KEYS)


@dataclass(frozen=True, slots=True, eq=False)
class Powers:
    """The rank that has each power, or None. Take one from `powers_under`."""

    reset: int | None
    repeat: int | None
    under: int | None
    skip: int | None
    burn: int | None
    reverse: int | None
    in_order: bool
    """Whether the under, skip and reverse cards, and four of a kind, must fit like plain cards."""
    specials: int
    """The ranks that have a power."""
    wild: int
    """The ranks that go on anything."""
    fits: tuple[int, ...]
    """For each current rank, the ranks that may follow."""

    def rank_after(self, played: int, current: int) -> int:
        """Return the current rank after a play that does not burn."""
        if played == self.repeat:
            return current
        return ANYTHING if played == self.reset else played

    def demand(self, current: int) -> Words:
        """Say what follows the current rank, leaving out the cards that go on anything."""
        if current == ANYTHING:
            return Words("anything")
        rank = rank_sign(RANKS[current])
        if current != self.under:
            return Words("an ace") if current == ACE else Words("{rank} or more", rank=rank)
        if self.in_order:
            return Words("{rank} or lower", rank=rank)
        return Words("under {rank}", rank=rank)

    def whole_demand(self, current: int) -> Words:
        """Say what follows the current rank, with the cards that go on anything."""
        demand, others = self.demand(current), self.wild
        if not others:
            return demand
        if others == self.specials:
            return Words("{demand}, or a special", demand=demand)
        signs = Joined("/", (rank_sign(RANKS[rank]) for rank in ranks_in(others)))
        return Words("{demand}, or {ranks}", demand=demand, ranks=signs)

    def why_unfit(self, card: int, current: int) -> Words:
        """Say why a card does not go on the current rank."""
        named, demand = card_text(card), self.whole_demand(current)
        if current == self.under:
            return Words("{card} is too high: play {demand}.", card=named, demand=demand)
        return Words("{card} is too low: play {demand}.", card=named, demand=demand)


def powers_under(rules: Rules) -> Powers:
    """Return the powers under settled rules."""
    return _powers(_chosen_ranks(rules), rules["specials_in_order"])


@lru_cache(maxsize=256)
def _powers(chosen: tuple[str, ...], in_order: bool) -> Powers:
    ranks = [None if rank == NO_RANK else RANKS.index(rank) for rank in chosen]
    reset, repeat, under, skip, burn, reverse = ranks
    specials = _set_of(*ranks)
    wild = _set_of(reset, repeat, burn) if in_order else specials
    fits = [wild | ALL_RANKS >> current << current for current in range(len(RANKS))]
    if under is not None:
        fits[under] = wild | (2 << under) - 1
    return Powers(
        reset, repeat, under, skip, burn, reverse, in_order, specials, wild, (*fits, ALL_RANKS)
    )


def check_one_power_each(rules: Rules) -> None:
    """Raise BadRules if a rank has two powers."""
    holders: dict[str, str] = {}
    for key in POWER_KEYS:
        rank = rules[key]
        if rank != NO_RANK and holders.setdefault(rank, key) != key:
            raise BadRules(
                Words(
                    "{first} and {second} are both {rank}, but a rank has at most one power. "
                    "Set one of them to another rank, or to none.",
                    first=holders[rank],
                    second=key,
                    rank=rank_sign(rank),
                )
            )


def powers_of_rank(chosen: Mapping[str, object], rank: object) -> list[str]:
    """Return the settings that give this rank a power, by choice or by default."""
    return [s.key for s in POWER_SETTINGS if chosen.get(s.key, s.default) == rank != NO_RANK]


def current_rank(shown: str | None) -> int:
    """Read the `rank` of a view."""
    return RANKS.index(shown) if shown else ANYTHING


@cache
def ranks_in(ranks: int) -> tuple[int, ...]:
    """List a set of ranks, lowest first."""
    return tuple(rank for rank in range(len(RANKS)) if ranks >> rank & 1)


def _set_of(*ranks: int | None) -> int:
    return sum(1 << rank for rank in ranks if rank is not None)
