"""Burn's rules page and settings."""

from collections.abc import Iterator

from p2pcards.base.words import Words
from p2pcards.client.game.rulebook import (
    NOTEBOOK_CREDIT,
    KeyPoint,
    Label,
    Rulebook,
    Section,
    house_rule,
    ruling,
)
from p2pcards.client.naming import sentences
from p2pcards.games.burn.game import HELD
from p2pcards.games.game import Rules

_LABELS = {
    "decks": Label(
        Words("Decks"),
        Words("By default the fewest that cover the deal, and at least 2 with two hands."),
    ),
    "blind": Label(
        Words("Face-down cards"),
        Words("From 3, the default, to 6 for each hand. As many lie face up."),
    ),
    "two_hands": Label(
        Words("Two hands each"),
        Words("Everyone plays a right and a left hand, turn about. Off by default."),
    ),
    "three_repeats_skip": Label(
        Words("A 3 on an 8 skips"),
        Words("House rule: a 3 repeats the skip of an 8 beneath it. On by default."),
    ),
    "burn_plays_again": Label(
        Words("Burn and play again"),
        Words("House rule: the hand that burns the pile leads, if it has cards. Off by default."),
    ),
    "burn_across_plays": Label(
        Words("Fours may build up"),
        Words(
            "House rule: a play also burns if the unbroken run of its rank on top of the pile "
            "then has all four suits. Off by default."
        ),
    ),
    "voluntary_pickup": Label(
        Words("Take the pile at will"),
        Words(
            "House rule: you may take a pile that you could beat, unless it is empty. "
            "Off by default."
        ),
    ),
}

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


def rulebook(rules: Rules) -> Rulebook:
    return Rulebook(
        title=Words("Burn"),
        gist=Words(
            "Equal or beat the top card, or take the pile. 2, 3, 7, 8 and 10 are specials, "
            "which go on anything. The first with no cards wins."
        ),
        typing_help=Words(
            "Enter makes the move on offer. Or type ranks, such as 9 9 or queen; "
            "take, for the pile; or the number of a face-down card."
        ),
        labels=_LABELS,
        summary=tuple(_summary(rules)),
        sections=(
            Section(Words("The deal"), _deal(rules)),
            Section(Words("Your turn"), _turn(rules)),
            Section(Words("Specials"), _specials(rules)),
            Section(Words("The end"), _END),
            Section(Words("Two hands"), _TWO_HANDS),
        ),
        credit=NOTEBOOK_CREDIT,
    )


def _deal(rules: Rules) -> tuple[Words, ...]:
    blind = rules["blind"]
    return (
        Words(
            "You get {blind} face-down cards, which nobody may look at, and {dealt} in your hand. "
            "The other cards are the stock.",
            blind=blind,
            dealt=blind + HELD,
        ),
        Words(
            "Lay {blind} of those face up and keep three. You will need the face-up ones near the "
            "end, so specials and high cards are best. Play starts when everyone has chosen.",
            blind=blind,
        ),
    )


def _turn(rules: Rules) -> tuple[Words, ...]:
    return (
        Words(
            "Play one or more cards of one rank. They must equal or beat the current rank, in the "
            "order 4 5 6 7 8 9 J Q K A, or be specials. An empty pile takes anything."
        ),
        Words("Then draw until you hold three, for as long as the stock lasts."),
        _taking(rules),
        Words("Once the stock and your hand are empty, play your face-up cards."),
        ruling(Words("your face-up cards stay on the table when you take the pile.")),
        Words(
            "Last come the face-down cards. Turn one unseen: if it fits, it is played; if not, you "
            "take it with the pile. You may not take the pile without turning one."
        ),
    )


def _taking(rules: Rules) -> Words:
    if rules["voluntary_pickup"]:
        return Words("If you cannot play, or would rather not, take the pile. The next hand leads.")
    return Words(
        "If you can play, you must. If you cannot, take the pile, and the next player leads."
    )


def _specials(rules: Rules) -> tuple[Words, ...]:
    return (
        Words(
            "A special goes on anything, even a 7 on an ace. Several 2s, 3s, 7s or 10s act as one."
        ),
        Words("2 resets the pile: any card may follow."),
        Words(
            "3 repeats the nearest card beneath it that is not a 3, so after a 7 it still asks for "
            "under 7. With no such card, any card may follow."
        ),
        ruling(Words("3s on an 8 skip one hand, however many are played together."))
        if rules["three_repeats_skip"]
        else house_rule(Words("a 3 on an 8 skips nobody.")),
        Words("7 asks for under 7: a 4, 5 or 6, or a special. After that, play goes up again."),
        Words(
            "8 skips one hand for each 8. Skips go round the unfinished hands, yours too unless "
            "you have just finished: between two players, one 8 brings the turn back and two do "
            "not."
        ),
        ruling(Words("an 8 must be followed by 8 or more, or by a special.")),
        Words("10 burns the pile: it leaves the game, and the 10 with it."),
        house_rule(Words("the hand that burns the pile leads, if it still has cards."))
        if rules["burn_plays_again"]
        else ruling(Words("after a burn, the next hand leads.")),
        Words("Four of a kind burns too. With several decks, it must have all four suits."),
        house_rule(
            Words(
                "the four may also build up on top of the pile, over several plays. "
                "Only four played at once go on anything, and four 8s burn without a skip."
            )
        )
        if rules["burn_across_plays"]
        else ruling(
            Words(
                "the four are played at once, and go on anything. A 3 stands in for no other rank, "
                "and four 8s burn without a skip."
            )
        ),
    )


def _summary(rules: Rules) -> Iterator[KeyPoint]:
    yield KeyPoint(
        Words("Aim"), Words("Be first to shed your hand, then your face-up and face-down cards.")
    )
    yield KeyPoint(
        Words("Start"),
        Words(
            "Lay {blind} cards face up for later: specials and high cards are best.",
            blind=rules["blind"],
        ),
    )
    if rules["two_hands"]:
        yield KeyPoint(
            Words("Hands"),
            Words("Share your cards between two hands. They take turns; empty both."),
        )
    beat = Words("Equal or beat the pile (4 5 6 7 8 9 J Q K A) with cards of one rank.")
    yield KeyPoint(Words("Turn"), sentences(beat, _taking(rules)))
    yield KeyPoint(Words("Specials"), Words("These go on anything:"))
    yield KeyPoint("2", Words("resets the pile: any card may follow."))
    yield KeyPoint(
        "3",
        Words("repeats the card beneath it, and on an 8 skips one hand.")
        if rules["three_repeats_skip"]
        else Words("repeats the card beneath it, but skips nobody."),
    )
    yield KeyPoint("7", Words("asks for under 7: a 4, 5 or 6, or a special."))
    yield KeyPoint("8", Words("skips one hand for each 8. Then it takes 8 or more."))
    yield KeyPoint(
        "10",
        Words("burns the pile, and the same hand plays again.")
        if rules["burn_plays_again"]
        else Words("burns the pile, and the next hand leads."),
    )
    yield KeyPoint(
        "9 9 9 9",
        Words("four of a kind, one of each suit, burns too, even over several plays.")
        if rules["burn_across_plays"]
        else Words("four of a kind, one of each suit and played at once, burns too."),
    )
