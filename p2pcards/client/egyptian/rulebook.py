"""Egyptian World's rules page and settings."""

from p2pcards.base.words import Words
from p2pcards.client.rulebook import NOTEBOOK_CREDIT, Label, Rulebook, Section, ruling

_LABELS = {
    "decks": Label(Words("Decks"), Words("By default one for every six players, or part of six.")),
    "sandwiches": Label(Words("Sandwiches"), Words("When off, a sandwich is no pattern.")),
    "marriage": Label(Words("Marriage"), Words("Tap a king and a queen, in either order.")),
    "top_bottom": Label(
        Words("Top and bottom"), Words("Tap a card with the rank of the pile's first.")
    ),
    "tens": Label(Words("Tens"), Words("Tap two cards that add up to ten. An ace counts 1.")),
    "runs": Label(Words("Runs"), Words("Tap three cards that rise or fall by one rank each.")),
    "foul_cards": Label(Words("Cards for a foul"), Words("How many cards a foul buries.")),
}

_FLIPS = (
    Words("All the cards are dealt into face-down stacks. Early players may get one more."),
    Words(
        "On your turn, flip your top card onto the pile. Then it is the turn of the next player "
        "who has cards."
    ),
    Words("A pile that you take goes under your stack, its bottom card first."),
    ruling(Words("whoever takes the pile leads.")),
    Words("The original advises practised players to flip faster. The table's pace sets that."),
)
_ROYALS = (
    Words(
        "A royal makes the next player pay, one flip at a time: 1 card for a jack, 2 for a queen, "
        "3 for a king and 4 for an ace."
    ),
    Words("A royal in the payment ends it, and the next player must pay for that one."),
    Words(
        "If no royal comes, the pile goes to whoever flipped the last one, even as their last "
        "card. There is a pause first, in which a good tap beats them to it."
    ),
    ruling(Words("they also collect if the payer runs out, or if nobody else can pay.")),
    Words("If no royal is waiting and nobody has a card, whoever flipped last collects."),
)
_TAPS = (
    Words(
        "Tap when the top two cards have one rank (a double), or the top and the third "
        "(a sandwich). The quickest tap takes the pile, and slower ones cost nothing."
    ),
    ruling(Words("you may tap a card that you flipped yourself.")),
    Words(
        "With no pattern, a tap out of turn is a foul: your top card, even your last, is buried "
        "under the pile. While a pile waits to be collected, it is nobody's turn."
    ),
    Words(
        "With no pattern, a tap on your own turn buries your top card too, but is a fair tactic. "
        "It is still your turn, and you may bury again."
    ),
    ruling(Words("burying pays nothing for a royal, and you may not bury your last card.")),
    ruling(
        Words(
            "if you foul with no card to pay, you miss the next card: you may tap again after "
            "two more flips, or once the pile is taken."
        )
    ),
    ruling(
        Words(
            "buried cards lie face down, each beneath the last, and make no pattern "
            "and ask for no payment."
        )
    ),
)
_END = (
    Words("With no cards you can still tap your way back, until somebody else takes the pile."),
    Words("Then you are out. Those who go out together share a place, and the last one in wins."),
    ruling(
        Words(
            "a game that drags on may be stopped. Those still in are placed by their stacks, "
            "most cards first, and equal counts share the better place."
        )
    ),
)

RULEBOOK = Rulebook(
    title=Words("Egyptian World"),
    gist=Words(
        "Flip in turn, and be quickest to tap a double (7 7) or a sandwich (7 2 7). "
        "J, Q, K and A make the next player pay. Win every card."
    ),
    typing_help=Words("Enter flips. To tap, type a space or t, then Enter."),
    labels=_LABELS,
    sections=(
        Section(Words("Flips"), _FLIPS),
        Section(Words("Royals"), _ROYALS),
        Section(Words("Taps"), _TAPS),
        Section(Words("The end"), _END),
    ),
    credit=NOTEBOOK_CREDIT,
    practice=Words("The screen points out each double and sandwich."),
)
