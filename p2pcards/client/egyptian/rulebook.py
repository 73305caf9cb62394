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
    house_rule,
    ruling,
)
from p2pcards.client.naming import cards_counted, sentences
from p2pcards.games.game import Rules

_PATTERNS, _FOULS, _STACKS = Words("Patterns"), Words("Fouls"), Words("The deal and the end")


def _added(name: Words, pattern: PatternWords) -> Label:
    meaning = Words(
        "House rule: also tap when {meaning} ({example}). Off by default.",
        meaning=pattern.meaning,
        example=pattern.example,
    )
    return Label(name, meaning, _PATTERNS)


_LABELS = {
    "decks": Label(
        Words("Decks"), Words("By default one for every six players, or part of six."), _STACKS
    ),
    "stay_in": Label(
        Words("Stay in to the end"),
        Words(
            "House rule: with no cards, you may tap back in until the game ends. Off by default."
        ),
        _STACKS,
    ),
    "sandwiches": Label(
        Words("Sandwiches"),
        Words("House rule: when off, a sandwich (7 2 7) is no pattern. On by default."),
        _PATTERNS,
    ),
    "marriage": _added(Words("Marriage"), PATTERNS["marriage"]),
    "top_bottom": _added(Words("Top and bottom"), PATTERNS["top_bottom"]),
    "tens": _added(Words("Tens"), PATTERNS["tens"]),
    "runs": _added(Words("Runs"), PATTERNS["run"]),
    "foul_cards": Label(
        Words("Cards for a foul"),
        Words(
            "House rule: a foul buries this many cards, from 1, the default, to 3, or all that "
            "you have."
        ),
        _FOULS,
    ),
    "self_tap": Label(
        Words("Bury on your turn"),
        Words(
            "House rule: when off, a tap with no pattern is a foul on your own turn too. "
            "On by default."
        ),
        _FOULS,
    ),
}
_PRESETS = {
    "ratscrew": Label(
        Words("Egyptian Ratscrew"),
        Words("Every tap with no pattern is a foul, and anyone may tap back in until the end."),
    )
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
        "A royal is a jack, queen, king or ace. It makes the next player pay, one flip at a time: "
        "1 card for a jack, 2 for a queen, 3 for a king and 4 for an ace."
    ),
    Words("A royal in the payment ends it, and the next player must pay for that one."),
    Words(
        "If no royal comes, the pile goes to whoever flipped the last one, even as their last "
        "card. There is a pause first, in which a good tap beats them to it."
    ),
    ruling(Words("they also collect if the payer runs out, or if nobody else can pay.")),
    Words("If no royal is waiting and nobody has a card, whoever flipped last collects."),
)
_STOPPING = ruling(
    Words(
        "a game that drags on may be stopped. Those still in are placed by their stacks, "
        "most cards first, and equal counts share the better place."
    )
)
_END = (
    Words("With no cards you can still tap your way back, until somebody else takes the pile."),
    Words("Then you are out. Those who go out together share a place, and the last one in wins."),
    _STOPPING,
)
_END_STAYING_IN = (
    house_rule(Words("with no cards you stay in, and can tap your way back at any time.")),
    Words("You win when you take a pile and nobody else has a card."),
    Words(
        "The others are placed by how long they have had no cards, counted in piles taken: "
        "the shorter the better. Equals share the better place."
    ),
    _STOPPING,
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
        presets=_PRESETS,
        summary=tuple(_summary(rules)),
        sections=(
            Section(Words("Flips"), _FLIPS),
            Section(Words("Royals"), _ROYALS),
            Section(Words("Taps"), tuple(_taps(rules))),
            Section(Words("The end"), _END_STAYING_IN if rules["stay_in"] else _END),
        ),
        credit=NOTEBOOK_CREDIT,
        practice=Words("The screen points out each pattern, and names it."),
    )


def _taps(rules: Rules) -> Iterator[Words]:
    yield Words("Anyone may tap the pile at any time, and should when its cards show a pattern.")
    for each in patterns_under(rules):
        yield Words("Tap {pattern}: {meaning}.", pattern=each.one, meaning=each.meaning)
    yield Words("The quickest tap takes the pile, and slower ones cost nothing.")
    yield ruling(Words("you may tap a card that you flipped yourself."))
    yield Words(
        "With no pattern, a tap out of turn is a foul: you bury {cards} from the top of your "
        "stack under the pile, even your last. While a pile waits to be collected, it is "
        "nobody's turn.",
        cards=cards_counted(rules["foul_cards"]),
    )
    if rules["self_tap"]:
        yield Words(
            "With no pattern, a tap on your own turn buries your top card too, but is a fair "
            "tactic. It is still your turn, and you may bury again."
        )
    else:
        yield house_rule(
            Words("on your own turn such a tap is a foul too, and it is then still your turn.")
        )
    yield ruling(
        Words("burying pays nothing for a royal, and on your turn you never bury your last card.")
    )
    yield ruling(
        Words(
            "if you foul with no card to pay, you miss the next card: you may tap again after "
            "two more flips, or once the pile is taken."
        )
    )
    yield ruling(
        Words(
            "buried cards lie face down, each beneath the last, and make no pattern "
            "and ask for no payment."
        )
    )


def _summary(rules: Rules) -> Iterator[KeyPoint]:
    yield KeyPoint(
        Words("Aim"),
        Words("Win every card. With none, you can tap back in until the game ends.")
        if rules["stay_in"]
        else Words("Win every card. With none, you can tap back in until the pile goes."),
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
    cost = cards_counted(rules["foul_cards"])
    foul = Words("Any other tap buries {cards} of yours under the pile.", cards=cost)
    fair = Words("On your own turn it buries one, and is fair play.")
    yield KeyPoint(_FOULS, sentences(foul, fair if rules["self_tap"] else None))
