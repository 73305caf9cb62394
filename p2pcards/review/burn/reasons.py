"""Finds a fact that sets a better move apart, by making both moves on guesses at the cards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from p2pcards.games.burn.game import Burn
from p2pcards.games.cards import card_texts
from p2pcards.games.moves import Move
from p2pcards.review.burn.findings import Reason

_TELLING_GAP = 0.2
_SLIGHT_GAP = 0.08


class _Outcome(NamedTuple):
    is_out: bool
    burns: bool
    due: int | None
    stuck: float
    """How often the rival who is then due cannot follow."""
    rival_out: float
    """How often that rival can play their last cards at once."""


def reason_for(best: Move, made: Move, guesses: Sequence[Burn]) -> Reason:
    kept = tuple(card_texts(_ranks_beyond(made.cards, best.cards)))
    if best.do == "split":
        return Reason("splits_evenly")
    if best.do == "arrange":
        return Reason("lays_up", (*card_texts(_ranks_beyond(best.cards, made.cards)), *kept))
    return next(_reasons(best, made, guesses, kept))


def _reasons(
    best: Move, made: Move, guesses: Sequence[Burn], kept: tuple[str, ...]
) -> Iterator[Reason]:
    """Yield those that are true, the most telling first."""
    game, you = guesses[0], best.player
    better, worse = _outcome(best, guesses), _outcome(made, guesses)
    wild, pile = game.powers.wild, len(game.pile)
    trap = Reason("traps", rival=better.due or 0, shares=(better.stuck, worse.stuck))
    trap_gap = better.stuck - worse.stuck if better.due == worse.due else 0
    if better.is_out:
        yield Reason("goes_out")
    if made.do == "pickup":
        yield Reason("spares_the_pile", count=pile)
    if better.due == worse.due and worse.rival_out - better.rival_out > _TELLING_GAP:
        yield Reason(
            "stops_rival", rival=worse.due or 0, shares=(better.rival_out, worse.rival_out)
        )
    if best.do == "pickup":
        yield Reason("takes_cheaply", kept, pile)
    if better.due == you != worse.due:
        yield Reason("plays_again")
    if trap_gap > _TELLING_GAP:
        yield trap
    if kept and wild >> made.rank & 1 and (best.rank == made.rank or not wild >> best.rank & 1):
        yield Reason("keeps_wild", kept)
    if better.burns and not worse.burns and pile > 2:
        yield Reason("burns", count=pile)
    if len(best.cards) > len(made.cards):
        yield Reason("sheds_more", count=len(best.cards))
    if trap_gap > _SLIGHT_GAP:
        yield trap
    if not (game.powers.specials >> made.rank | wild >> best.rank) & 1 and made.rank > best.rank:
        yield Reason("keeps_higher", kept)
    # Two plays of one rank and count can still differ, where one holds all four suits.
    yield Reason(
        "keeps", kept or tuple(card_texts(set(made.cards) - set(best.cards) or made.cards))
    )


def _ranks_beyond(cards: Sequence[int], others: Sequence[int]) -> list[int]:
    """List the cards that are left once each of `others` has matched one of its rank."""
    unmatched, left = Counter(card >> 2 for card in others), []
    for card in sorted(cards, key=lambda card: card not in others):
        unmatched[card >> 2] -= 1
        if unmatched[card >> 2] < 0:
            left.append(card)
    return sorted(left)


def _outcome(move: Move, guesses: Sequence[Burn]) -> _Outcome:
    you, stuck, rival_out = move.player or 0, 0.0, 0.0
    for guess in guesses:
        game = guess.copy()
        game.apply(move)
        if game.turn in (None, you):
            break
        answer = game.copy()
        answer.apply(max(game.legal(game.turn or 0), key=lambda move: len(move.cards)))
        stuck += "took" in (answer.last() or {})
        rival_out += not answer.cards_owned(game.turn or 0)
    return _Outcome(
        is_out=not game.cards_owned(you),
        burns="burned" in (game.last() or {}),
        due=game.turn,
        stuck=stuck / len(guesses),
        rival_out=rival_out / len(guesses),
    )
