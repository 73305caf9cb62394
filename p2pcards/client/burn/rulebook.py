"""Burn's rules page and settings."""

from p2pcards.base.words import Words
from p2pcards.client.rulebook import NOTEBOOK_CREDIT, Label, Rulebook, Section, ruling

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

_DEAL = (
    Words(
        "You get three face-down cards, which nobody may look at, and six in your hand. "
        "The other cards are the stock."
    ),
    Words(
        "Lay three of the six face up and keep three. You will need the face-up ones near the "
        "end, so specials and high cards are best. Play starts when everyone has chosen."
    ),
)
_TURN = (
    Words(
        "Play one or more cards of one rank. They must equal or beat the current rank, in the "
        "order 4 5 6 7 8 9 J Q K A, or be specials. An empty pile takes anything."
    ),
    Words("Then draw until you hold three, for as long as the stock lasts."),
    Words("If you can play, you must. If you cannot, take the pile, and the next player leads."),
    Words("Once the stock and your hand are empty, play your face-up cards."),
    ruling(Words("your face-up cards stay on the table when you take the pile.")),
    Words(
        "Last come the face-down cards. Turn one unseen: if it fits, it is played; if not, you "
        "take it with the pile. You may not take the pile without turning one."
    ),
)
_SPECIALS = (
    Words("A special goes on anything, even a 7 on an ace. Several 2s, 3s, 7s or 10s act as one."),
    Words("2 resets the pile: any card may follow."),
    Words(
        "3 repeats the nearest card beneath it that is not a 3, so after a 7 it still asks for "
        "under 7. With no such card, any card may follow."
    ),
    ruling(Words("3s on an 8 skip one hand, however many are played together.")),
    Words("7 asks for under 7: a 4, 5 or 6, or a special. After that, play goes up again."),
    Words(
        "8 skips one hand for each 8. Skips go round the unfinished hands, yours too unless you "
        "have just finished: between two players, one 8 brings the turn back and two do not."
    ),
    ruling(Words("an 8 must be followed by 8 or more, or by a special.")),
    Words("10 burns the pile: it leaves the game, and the 10 with it."),
    ruling(Words("after a burn, the next hand leads.")),
    Words("Four of a kind burns too. With several decks, it must have all four suits."),
    ruling(
        Words(
            "the four are played at once, and go on anything. A 3 stands in for no other rank, "
            "and four 8s burn without a skip."
        )
    ),
)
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

RULEBOOK = Rulebook(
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
    sections=(
        Section(Words("The deal"), _DEAL),
        Section(Words("Your turn"), _TURN),
        Section(Words("Specials"), _SPECIALS),
        Section(Words("The end"), _END),
        Section(Words("Two hands"), _TWO_HANDS),
    ),
    credit=NOTEBOOK_CREDIT,
)
