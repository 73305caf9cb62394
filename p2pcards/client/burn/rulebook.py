"""Burn's rules page and its summary, under the rules in force."""

from collections.abc import Iterable, Iterator

from p2pcards.base.words import Words
from p2pcards.client.burn.labels import LABELS, PRESETS
from p2pcards.client.burn.specials import Special, rising_order, specials_under
from p2pcards.client.game.rulebook import (
    NOTEBOOK_CREDIT,
    KeyPoint,
    Rulebook,
    Section,
    house_rule,
    ruling,
)
from p2pcards.client.naming import listed, sentences
from p2pcards.games.burn.game import HELD
from p2pcards.games.burn.powers import current_rank, powers_under
from p2pcards.games.cards import rank_sign
from p2pcards.games.game import Rules
from p2pcards.games.settings import NO_RANK

_COUNTED = ("skip_card", "reverse_card")
"""The powers that act once for each card played."""

_END = (
    Words(
        "The first player with no cards wins, and the last card may be a special. "
        "The rest play for places until one is left."
    ),
    ruling(
        Words(
            "a game that drags on may be stopped. Those still in are placed by the cards that "
            "they own, fewest first, and equal counts share the better place."
        )
    ),
)
_TWO_HANDS = (
    Words(
        "In this variant you have a right and a left hand, each with its own cards on the table. "
        "Each draws and takes piles for itself. All right hands play, then all left hands."
    ),
    Words(
        "First you see the cards dealt to both, and share them out equally as you like. "
        "Then you lay cards face up for the right hand, and then for the left."
    ),
    ruling(Words("a finished hand is passed over, and you go out when both are finished.")),
)
_JUMPING_IN = (
    Words(
        "When it is not your turn, you may jump in with cards of the top card's rank, if they "
        "complete four of a kind on top of the pile. That burns it, as if it had been your turn."
    ),
    Words(
        "The cards come from your hand or, once that is empty, from your face-up cards. "
        "You cannot jump in with a face-down card."
    ),
    Words(
        "A jump races the move of the player whose turn it is, and any other jump. The quickest "
        "reaction wins. A slower move costs nothing, and nobody else learns of it."
    ),
)


def rulebook(rules: Rules) -> Rulebook:
    two_hands = Section(Words("Two hands"), _TWO_HANDS)
    by_setting = {"jump_in": Section(Words("Jumping in"), _JUMPING_IN), "two_hands": two_hands}
    in_force = [section for key, section in by_setting.items() if rules[key]]
    return Rulebook(
        title=Words("Burn"),
        gist=sentences(
            Words("Equal or beat the top card, or take the pile."),
            _wild_cards(rules),
            Words("The first with no cards wins."),
        ),
        typing_help=sentences(
            Words(
                "Enter makes the move on offer. Or type ranks, such as 9 9 or queen; "
                "take, for the pile; or the number of a face-down card."
            ),
            Words("Type f to jump in.") if rules["jump_in"] else None,
        ),
        labels=LABELS,
        presets=PRESETS,
        summary=tuple(_summary(rules)),
        sections=(
            Section(Words("The deal"), tuple(_deal(rules))),
            Section(Words("Your turn"), tuple(_turn(rules))),
            Section(Words("Specials"), (*_specials(rules), *_fours(rules))),
            *in_force,
            Section(Words("The end"), _END),
        ),
        variants=() if in_force else (two_hands,),
        credit=NOTEBOOK_CREDIT,
    )


def _signs(specials: Iterable[Special]) -> Words:
    return listed(special.sign for special in specials)


def _wild_cards(rules: Rules) -> Words | None:
    wild = [special for special in specials_under(rules).values() if special.is_wild]
    return Words("These specials go on anything: {ranks}.", ranks=_signs(wild)) if wild else None


def _deal(rules: Rules) -> Iterator[Words]:
    blind = rules["blind"]
    yield Words(
        "You get {blind} face-down cards, which nobody may look at, and {dealt} in your hand. "
        "The other cards are the stock.",
        blind=blind,
        dealt=blind + HELD,
    )
    yield Words(
        "Lay {blind} of those face up and keep three. You will need the face-up ones near the "
        "end, so specials and high cards are best. Play starts when everyone has chosen.",
        blind=blind,
    )
    if rules["lowest_starts"]:
        yield house_rule(
            Words(
                "the hand that holds the lowest card with no power starts, with any play. "
                "Face-up cards do not count. Of equals, the earliest in playing order starts."
            )
        )


def _turn(rules: Rules) -> Iterator[Words]:
    yield Words(
        "Play one or more cards of one rank onto the pile. They must equal or beat the current "
        "rank, which is usually the top card's, in the order {order}. "
        "An empty pile takes anything.",
        order=rising_order(rules),
    )
    yield Words("Then draw until you hold three, for as long as the stock lasts.")
    yield _taking(rules)
    yield Words("Once the stock and your hand are empty, play your face-up cards.")
    if rules["pickup_takes_up_card"]:
        yield house_rule(
            Words(
                "if you take the pile then, you also take one face-up card: your lowest with no "
                "power, or else your lowest."
            )
        )
    else:
        yield ruling(Words("your face-up cards stay on the table when you take the pile."))
    yield Words(
        "Last come the face-down cards. Turn one unseen: if it fits, it is played; if not, you "
        "take it with the pile. You may not take the pile without turning one."
    )


def _taking(rules: Rules) -> Words:
    if rules["voluntary_pickup"]:
        return Words("If you cannot play, or would rather not, take the pile. The next hand leads.")
    return Words(
        "If you can play, you must. If you cannot, take the pile, and the next player leads."
    )


def _specials(rules: Rules) -> Iterator[Words]:
    specials = specials_under(rules)
    if specials:
        in_order = [special for special in specials.values() if not special.is_wild]
        yield sentences(
            Words("A special is a card with a power, and any other card is plain."),
            _wild_cards(rules),
        )
        if in_order:
            must_fit = Words("these must fit like plain cards: {ranks}.", ranks=_signs(in_order))
            yield house_rule(must_fit)
    for rank, special in specials.items():
        yield from _power(rank, special, rules)
    if single := [each for each in specials.values() if each.key not in _COUNTED]:
        yield Words("Several of one of these ranks act as one: {ranks}.", ranks=_signs(single))


def _power(rank: str, special: Special, rules: Rules) -> Iterator[Words]:
    sign, follows = special.sign, powers_under(rules).whole_demand(current_rank(rank))
    match special.key:
        case "reset_card":
            yield Words("{rank} resets the pile: any card may follow.", rank=sign)
        case "repeat_card":
            yield Words(
                "{rank} repeats the nearest card of another rank beneath it: the next player must "
                "follow that card. If there is none, any card may follow.",
                rank=sign,
            )
            if rules["skip_card"] != NO_RANK:
                yield _repeat_on_skip(sign, rank_sign(rules["skip_card"]), rules)
        case "under_card":
            yield Words(
                "{rank} makes the next play go down: it must be {follows}. "
                "After that, play goes up again.",
                rank=sign,
                follows=follows,
            )
        case "skip_card":
            yield Words(
                "{rank} skips one hand for each {rank}. Skips go round the unfinished hands, yours "
                "too unless you have just finished: between two players, one {rank} brings the "
                "turn back and two do not.",
                rank=sign,
            )
            yield ruling(Words("after {rank} comes {follows}.", rank=sign, follows=follows))
        case "burn_card":
            yield Words(
                "{rank} burns the pile: it leaves the game, and the {rank} with it.", rank=sign
            )
        case "reverse_card":
            yield Words(
                "{rank} turns the direction of play round, so two of them cancel. "
                "After it comes {follows}.",
                rank=sign,
                follows=follows,
            )


def _repeat_on_skip(repeat: str, skip: str, rules: Rules) -> Words:
    if rules["three_repeats_skip"]:
        return ruling(
            Words(
                "{repeat} on {skip} skips one hand, however many are played together.",
                repeat=repeat,
                skip=skip,
            )
        )
    return house_rule(Words("{repeat} on {skip} skips nobody.", repeat=repeat, skip=skip))


def _fours(rules: Rules) -> Iterator[Words]:
    yield Words("Four of a kind burns the pile. With several decks, it must have all four suits.")
    if rules["burn_across_plays"]:
        yield house_rule(
            Words("the four may also build up on top of the pile, over several plays.")
        )
    else:
        yield ruling(Words("the four are played at once."))
    if rules["specials_in_order"]:
        yield house_rule(Words("four of a kind must fit, as one card of its rank must."))
    else:
        yield ruling(Words("four played at once go on anything."))
    yield ruling(
        Words("no card stands in for another rank, and a play that burns has no other power.")
    )
    if rules["burn_plays_again"]:
        yield house_rule(Words("the hand that burns the pile leads, if it still has cards."))
    else:
        yield ruling(Words("after a burn, the next hand leads."))


def _summary(rules: Rules) -> Iterator[KeyPoint]:
    yield KeyPoint(
        Words("Aim"), Words("Be first to shed your hand, then your face-up and face-down cards.")
    )
    lay = Words(
        "Lay {blind} cards face up for later: specials and high cards are best.",
        blind=rules["blind"],
    )
    lowest = Words("The lowest plain card starts.") if rules["lowest_starts"] else None
    yield KeyPoint(Words("Start"), sentences(lay, lowest))
    if rules["two_hands"]:
        yield KeyPoint(
            Words("Hands"),
            Words("Share your cards between two hands. They take turns; empty both."),
        )
    beat = Words(
        "Equal or beat the pile ({order}) with cards of one rank.", order=rising_order(rules)
    )
    takes_up = Words("From your face-up cards, you take one of those too.")
    taking = sentences(_taking(rules), takes_up if rules["pickup_takes_up_card"] else None)
    yield KeyPoint(Words("Turn"), sentences(beat, taking))
    if wild := _wild_cards(rules):
        yield KeyPoint(Words("Specials"), wild)
    for rank, special in specials_under(rules).items():
        yield KeyPoint(special.sign, _power_in_brief(rank, special, rules))
    yield KeyPoint(
        Words("Fours"),
        Words("One of each suit burns the pile, even over several plays.")
        if rules["burn_across_plays"]
        else Words("One of each suit, played at once, burns the pile."),
    )
    if rules["jump_in"]:
        yield KeyPoint(Words("Jump in"), Words("Complete a four out of turn, if you are quickest."))


def _power_in_brief(rank: str, special: Special, rules: Rules) -> Words:
    powers, current = powers_under(rules), current_rank(rank)
    match special.key:
        case "reset_card":
            return Words("resets the pile: any card may follow.")
        case "repeat_card" if powers.skip is None:
            return Words("repeats the card beneath it.")
        case "repeat_card" if rules["three_repeats_skip"]:
            skip = rank_sign(rules["skip_card"])
            return Words("repeats the card beneath it, and on {skip} skips one hand.", skip=skip)
        case "repeat_card":
            return Words("repeats the card beneath it, but skips nobody.")
        case "under_card":
            return Words("asks for {follows}.", follows=powers.whole_demand(current))
        case "skip_card":
            return Words(
                "skips one hand for each {rank}. Then it takes {follows}.",
                rank=special.sign,
                follows=powers.demand(current),
            )
        case "reverse_card":
            follows = powers.demand(current)
            return Words("turns the direction round. Then it takes {follows}.", follows=follows)
    if rules["burn_plays_again"]:
        return Words("burns the pile, and the same hand plays again.")
    return Words("burns the pile, and the next hand leads.")
