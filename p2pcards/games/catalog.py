"""Every game, by name."""

from p2pcards.games.burn import Burn
from p2pcards.games.egyptian import Egyptian
from p2pcards.games.game import Game
from p2pcards.games.settings import BadRules
from p2pcards.games.words import Words, quoted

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
