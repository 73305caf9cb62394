"""How a game ends with no result."""

from dataclasses import dataclass

from p2pcards.base.words import Words


@dataclass(frozen=True, slots=True)
class CalledOff:
    why: Words
    is_final: bool = False
    """Otherwise this peer comes back if the game turns out to be going on."""
    keeps_journal: bool = False


def why_called_off(cause: str | None, name: str) -> Words:
    """The words for the cause that a peer of that name gave. With none, it was a player's wish."""
    match cause:
        case "vote":
            return Words("Most of the players called the game off.")
        case "journal":
            return Words(
                "The game cannot go on: the journal of {name} may have lost moves that were made.",
                name=name,
            )
        case "seed":
            return Words("A machine was lost during the shuffle, so the deal is called off.")
        case "voters":
            return Words("Machines have come and gone too often for this game to go on.")
    return Words("{name} called the game off.", name=name)
