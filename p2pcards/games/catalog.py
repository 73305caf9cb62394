"""Every game, by name. Nothing else in the rules names one."""

from p2pcards.base.words import Words, quoted
from p2pcards.games.burn.game import Burn
from p2pcards.games.egyptian.game import Egyptian
from p2pcards.games.game import Game, Rules
from p2pcards.games.moves import register_kinds
from p2pcards.games.settings import BadRules

GAMES: dict[str, type[Game]] = {}
PRESETS: dict[str, tuple[str, Rules]] = {}
"""Each preset's game, and the settings that it changes, by its name."""
DEFAULT_GAME = Burn.name


def register(game: type[Game]) -> None:
    """Make a game known. Raises ValueError if it clashes with another.

    A Python strategy's process and a simulation's workers know only those registered below.
    """
    if GAMES.get(game.name, game) is not game:
        raise ValueError(f"Another game is already called {game.name!r}.")
    register_kinds(game.move_kinds)
    GAMES[game.name] = game
    PRESETS.update({name: (game.name, rules) for name, rules in game.presets.items()})


def preset_within(game: str, rules: Rules) -> tuple[str | None, Rules]:
    """Find the largest preset whose settings these rules all have. Return it and its settings."""
    within = [pair for pair in GAMES[game].presets.items() if pair[1].items() <= rules.items()]
    return max(within, key=lambda pair: len(pair[1]), default=(None, {}))


def find_game(name: object) -> type[Game]:
    """Find the game of exactly this name, as records and peers give it. Raises BadRules."""
    if isinstance(name, str) and name in GAMES:
        return GAMES[name]
    raise BadRules(
        Words(
            "There is no game {name}. The games are: {games}.",
            name=quoted(name),
            games=", ".join(GAMES),
        )
    )


def find_typed_game(text: str) -> type[Game]:
    """Find the game that a person typed, whatever its case and spaces. Raises BadRules."""
    return find_game(text.strip().lower() if isinstance(text, str) else text)


register(Burn)
register(Egyptian)
