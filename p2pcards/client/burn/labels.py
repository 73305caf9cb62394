"""What Burn's settings and presets are called, and what they mean."""

from p2pcards.base.words import Words
from p2pcards.client.game.rulebook import Label

_DEAL, _SPECIALS = Words("The deal"), Words("Specials")
_BURNING, _TAKING = Words("Burning"), Words("Taking the pile")

LABELS = {
    "decks": Label(
        Words("Decks"),
        Words("By default the fewest that cover the deal, and at least 2 with two hands."),
        _DEAL,
    ),
    "blind": Label(
        Words("Face-down cards"),
        Words("From 3, the default, to 6 for each hand. As many lie face up."),
        _DEAL,
    ),
    "two_hands": Label(
        Words("Two hands each"),
        Words("Everyone plays a right and a left hand, turn about. Off by default."),
        _DEAL,
    ),
    "lowest_starts": Label(
        Words("Lowest card starts"),
        Words("House rule: the hand that holds the lowest plain card starts. Off by default."),
        _DEAL,
    ),
    "reset_card": Label(
        Words("Reset card"),
        Words("The rank after which any card may follow, or none. By default 2."),
        _SPECIALS,
        Words("resets"),
    ),
    "repeat_card": Label(
        Words("Repeat card"),
        Words("The rank that repeats the card beneath it, or none. By default 3."),
        _SPECIALS,
        Words("repeats"),
    ),
    "under_card": Label(
        Words("Under card"),
        Words("The rank after which the next play must be no higher, or none. By default 7."),
        _SPECIALS,
        Words("lower next"),
    ),
    "skip_card": Label(
        Words("Skip card"),
        Words("The rank that skips one hand for each card played, or none. By default 8."),
        _SPECIALS,
        Words("skips"),
    ),
    "burn_card": Label(
        Words("Burn card"),
        Words("The rank that burns the pile, or none. By default 10."),
        _SPECIALS,
        Words("burns"),
    ),
    "reverse_card": Label(
        Words("Reverse card"),
        Words("The rank that turns the direction of play round. By default none."),
        _SPECIALS,
        Words("reverses"),
    ),
    "specials_in_order": Label(
        Words("Specials in order"),
        Words(
            "House rule: the under, skip and reverse cards, and four of a kind, must fit like "
            "plain cards. Off by default."
        ),
        _SPECIALS,
    ),
    "three_repeats_skip": Label(
        Words("Repeat a skip"),
        Words("House rule: the repeat card, on the skip card, skips one hand. On by default."),
        _SPECIALS,
    ),
    "burn_plays_again": Label(
        Words("Burn and play again"),
        Words("House rule: the hand that burns the pile leads, if it has cards. Off by default."),
        _BURNING,
    ),
    "burn_across_plays": Label(
        Words("Fours may build up"),
        Words(
            "House rule: a play also burns if the unbroken run of its rank on top of the pile "
            "then has all four suits. Off by default."
        ),
        _BURNING,
    ),
    "jump_in": Label(
        Words("Jump in"),
        Words(
            "House rule: you may complete four of a kind out of turn. Fours must build up, "
            "and each player has one hand. Off by default."
        ),
        _BURNING,
    ),
    "voluntary_pickup": Label(
        Words("Take the pile at will"),
        Words(
            "House rule: you may take a pile that you could beat, unless it is empty. "
            "Off by default."
        ),
        _TAKING,
    ),
    "pickup_takes_up_card": Label(
        Words("Take a face-up card too"),
        Words(
            "House rule: if you take the pile while you play from your face-up cards, "
            "one of those comes with it. Off by default."
        ),
        _TAKING,
    ),
}

PRESETS = {
    "palace": Label(
        Words("Palace"),
        Words("Only 2 and 10 are specials. The lowest card starts, and whoever burns plays again."),
    ),
    "shithead": Label(
        Words("Shithead"),
        Words(
            "7 and 8 must fit, whoever burns plays again, and anyone may jump in to make a four."
        ),
    ),
}
