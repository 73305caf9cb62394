"""Every game, by name."""

from p2pcards.base.words import Words, quoted
from p2pcards.games.burn.game import Burn
from p2pcards.games.egyptian.game import Egyptian
from p2pcards.games.game import Game
from p2pcards.games.settings import BadRules

GAMES: dict[str, type[Game]] = {"burn": Burn, "egyptian": Egyptian}


def find_game(name: object) -> type[Game]:
    if isinstance(name, str) and name in GAMES:
        return GAMES[name]
    raise BadRules(
        Words(
            "There is no game {name}. The games are: {games}.",
            name=quoted(name),
            games=", ".join(GAMES),
        )
    )
