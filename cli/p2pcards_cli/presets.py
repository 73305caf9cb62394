"""From GAME, `--preset` and `--rule` to the set-up that a command is asked for."""

from collections.abc import Iterable

from msgspec.structs import replace

from p2pcards.base.words import Problem, Words, advised, quoted
from p2pcards.games.catalog import DEFAULT_GAME, GAMES, PRESETS, find_game
from p2pcards.games.game import Game, Rules
from p2pcards.games.settings import parse_rules
from p2pcards.net.errors import BadOption
from p2pcards.store.home import BadHome, data_folder
from p2pcards.store.record_files import read_record
from p2pcards.store.results import kept_paths
from p2pcards.store.set_ups import SetUpFiles
from p2pcards.table.core.options import game_of
from p2pcards.table.core.set_ups import (
    LAST,
    ORIGINAL,
    for_game,
    is_same_name,
    preset,
    whole_rules,
)
from p2pcards_protocol.lobby import Options, SetUp


def set_up_named(game: str | None, name: str | None) -> SetUp:
    """Find what GAME and `--preset` name together. With neither, nothing is chosen."""
    typed = None if game is None else game.strip().lower()
    if typed is not None and typed not in PRESETS:
        _check_game(typed)
    if name is None and typed not in PRESETS:
        return SetUp(Options(typed))
    if name is None or is_same_name(name, ORIGINAL):
        set_up = preset(typed or DEFAULT_GAME)
    elif built_in := next((key for key in (*GAMES, *PRESETS) if is_same_name(key, name)), None):
        set_up = preset(built_in)
        if typed not in (None, built_in, set_up.options.game):
            raise BadOption(
                Words(
                    "{game} and --preset {preset} do not go together. Leave one of them out.",
                    game=typed,
                    preset=built_in,
                )
            )
    else:
        set_up = _with_game(_saved(name), typed)
    return replace(set_up, options=replace(set_up.options, rules=whole_rules(set_up.options)))


def rules_named(
    game: str | None, name: str | None, texts: Iterable[str]
) -> tuple[type[Game], Rules]:
    """Find the game and the settings that GAME, `--preset` and `--rule` choose."""
    options = set_up_named(game, name).options
    kind = find_game(game_of(options))
    return kind, options.rules | parse_rules(kind.settings, texts)


def rules_for_contest(
    game: str | None, name: str | None, texts: Iterable[str]
) -> tuple[type[Game], Rules]:
    """Do as `rules_named` does, for a command that has no game by default."""
    if game is None and name is None:
        names = ", ".join([*GAMES, *PRESETS])
        raise BadOption(Words("Name a game or a preset: {names}.", names=names))
    return rules_named(game, name, texts)


def _check_game(typed: str) -> None:
    try:
        find_game(typed)
    except Problem as problem:
        presets = Words("The presets are: {presets}.", presets=", ".join(PRESETS))
        raise type(problem)(advised(problem.words, presets)) from None


def _with_game(saved: SetUp, typed: str | None) -> SetUp:
    """Let GAME choose among a saved set-up's games. A preset's name also brings its rules."""
    if typed is None:
        return saved
    asked = preset(typed).options
    set_up = for_game(saved, game_of(asked))
    return replace(
        set_up, options=replace(set_up.options, rules=asked.rules or set_up.options.rules)
    )


def _saved(name: str) -> SetUp:
    home = data_folder()
    found, faults = SetUpFiles(home).read()
    for saved in found:
        if is_same_name(saved.name, name):
            return saved.set_up
    if not is_same_name(name, LAST):
        names = dict.fromkeys((ORIGINAL, *PRESETS, *(saved.name for saved in found), LAST))
        words = Words(
            "There is no preset {name}. Choose one of: {names}.",
            name=quoted(name),
            names=", ".join(names),
        )
    elif faults:
        raise BadHome(faults[0])
    elif paths := kept_paths(home):  # earlier releases kept games, but not their tables' options
        record = read_record(max(paths, key=lambda path: path.stat().st_mtime_ns))
        rules = {key: value for key, value in record.rules.items() if key != "decks"}
        return SetUp(Options(record.game, rules))
    else:
        words = Words("This machine has played no game yet. Leave out --preset last.")
    raise BadOption(advised(words, faults[0]) if faults else words)
