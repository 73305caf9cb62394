"""Egyptian World's rules page and settings."""

from collections.abc import Iterator

from p2pcards.base.words import Words
from p2pcards.client.egyptian.patterns import PATTERNS, PatternWords, patterns_under, with_examples
from p2pcards.client.game.rulebook import (
    NOTEBOOK_CREDIT,
    KeyPoint,
    Label,
    Rulebook,
    Section,
    ruling,
)
from p2pcards.client.naming import cards_counted
from p2pcards.games.game import Rules


def _added(name: Words, pattern: PatternWords) -> Label:
    meaning = Words(
        "House rule: also tap when {meaning} ({example}). Off by default.",
        meaning=pattern.meaning,
        example=pattern.example,
    )
    return Label(name, meaning)


_LABELS = {
    "decks": Label(Words("Decks"), Words("By default one for every six players, or part of six.")),
    "sandwiches": Label(
        Words("Sandwiches"),
        Words("House rule: when off, a sandwich (7 2 7) is no pattern. On by default."),
    ),
    "marriage": _added(Words("Marriage"), PATTERNS["marriage"]),
    "top_bottom": _added(Words("Top and bottom"), PATTERNS["top_bottom"]),
    "tens": _added(Words("Tens"), PATTERNS["tens"]),
    "runs": _added(Words("Runs"), PATTERNS["run"]),
    "foul_cards": Label(
        Words("Cards for a foul"),
        Words(
            "House rule: a foul buries this many cards, from 1, the default, to 3, or all that "
            "you have. A tap on your own turn still buries one."
        ),
    ),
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


def rulebook(rules: Rules) -> Rulebook:
    return Rulebook(
        title=Words("Egyptian World"),
        gist=Words(
            "Flip in turn, and be quickest to tap {patterns}. "
            "J, Q, K and A make the next player pay. Win every card.",
            patterns=with_examples(rules),
        ),
        typing_help=Words("Enter flips. To tap, type a space or t, then Enter."),
        labels=_LABELS,
        summary=tuple(_summary(rules)),
        sections=(
            Section(Words("Flips"), _FLIPS),
            Section(Words("Royals"), _ROYALS),
            Section(Words("Taps"), _taps(rules)),
            Section(Words("The end"), _END),
        ),
        credit=NOTEBOOK_CREDIT,
        practice=Words("The screen points out each pattern, and names it."),
    )


def _taps(rules: Rules) -> tuple[Words, ...]:
    return (
        *(
            Words("Tap {pattern}: {meaning}.", pattern=each.one, meaning=each.meaning)
            for each in patterns_under(rules)
        ),
        Words("The quickest tap takes the pile, and slower ones cost nothing."),
        ruling(Words("you may tap a card that you flipped yourself.")),
        Words(
            "With no pattern, a tap out of turn is a foul: you bury {cards} from the top of your "
            "stack under the pile, even your last. While a pile waits to be collected, it is "
            "nobody's turn.",
            cards=cards_counted(rules["foul_cards"]),
        ),
        Words(
            "With no pattern, a tap on your own turn buries your top card too, but is a fair "
            "tactic. It is still your turn, and you may bury again."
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


def _summary(rules: Rules) -> Iterator[KeyPoint]:
    yield KeyPoint(
        Words("Aim"), Words("Win every card. With none, you can tap back in until the pile goes.")
    )
    yield KeyPoint(
        Words("Turn"), Words("Flip your top card onto the pile. Whoever takes the pile leads.")
    )
    yield KeyPoint(
        Words("Royals"),
        Words(
            "The next player pays 1 card for a J, 2 for a Q, 3 for a K and 4 for an A. "
            "A royal among them passes the debt on. If none comes, the pile is yours."
        ),
    )
    yield KeyPoint(
        Words("Taps"), Words("At any time, the quickest tap on one of these takes the pile:")
    )
    for each in patterns_under(rules):
        yield KeyPoint(each.example, Words("{name}: {value}", name=each.name, value=each.meaning))
    yield KeyPoint(
        Words("Fouls"),
        Words(
            "Any other tap buries {cards} of yours under the pile. "
            "On your own turn it buries one, and is fair play.",
            cards=cards_counted(rules["foul_cards"]),
        ),
    )
