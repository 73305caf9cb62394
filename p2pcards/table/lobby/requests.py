"""What members may ask of a lobby, and the lobby that results."""

import msgspec
from msgspec.structs import replace

from p2pcards.games.settings import Value
from p2pcards.table.core.options import fitted, game_of, with_rule
from p2pcards.table.lobby.seating import bot_seats, opener_of
from p2pcards_protocol.limits import MAX_PEERS, MAX_SEATS
from p2pcards_protocol.lobby import (
    Level,
    Lobby,
    Options,
    Removed,
    SetGame,
    SetLevel,
    SetOption,
    SetRule,
)
from p2pcards_protocol.messages import OptionChange


def with_change(lobby: Lobby, change: OptionChange) -> Lobby:
    """Apply one change to the options. One that no longer fits the lobby changes nothing."""
    match change:
        case SetGame(game):
            return _with_game(lobby, game)
        case SetRule(game, key, value):
            return _with_rule(lobby, key, value) if game == game_of(lobby.options) else lobby
        case SetLevel(name, level):
            levels = (level if bot.name == name else bot.level for bot in bot_seats(lobby))
            return _with_bots(lobby, tuple(filter(None, levels)))
        case SetOption(key, value):
            try:
                checked = getattr(msgspec.convert({key: value}, Options), key)
            except msgspec.ValidationError:
                return lobby
            return replace(lobby, options=replace(lobby.options, **{key: checked}))


def _with_game(lobby: Lobby, game: str) -> Lobby:
    """Switch games. One that the table comes back to has the house rules that it had before."""
    old = lobby.options
    if game == game_of(old):
        return lobby
    kept = lobby.other_rules | {game_of(old): old.rules}
    options = fitted(replace(old, game=game, rules=kept.pop(game, {}), saved=None))
    return replace(lobby, options=options, other_rules={g: r for g, r in kept.items() if r})


def _with_rule(lobby: Lobby, key: str, value: Value | None) -> Lobby:
    """Change a house rule. Other rules mean a new deal, so any record to play on from goes."""
    old = lobby.options
    options = with_rule(old, key, value)
    return lobby if options == old else replace(lobby, options=replace(options, saved=None))


def with_bot(lobby: Lobby, level: Level) -> Lobby:
    bots = lobby.options.bots or ()
    return _with_bots(lobby, (*bots, level)) if len(bots) < MAX_SEATS - 1 else lobby


def without(lobby: Lobby, name: str, *, may_remove_peers: bool) -> Lobby:
    """With that bot or peer removed. The opener cannot be."""
    bots = bot_seats(lobby)
    if any(bot.name == name for bot in bots):
        return _with_bots(lobby, tuple(b.level for b in bots if b.name != name and b.level))
    if not may_remove_peers:
        return lobby
    named = [m for m in lobby.members if m.name == name]
    gone = [m for m in named if m.key != opener_of(lobby)]
    return replace(
        lobby,
        removed=(*lobby.removed, *(member.key for member in gone))[-MAX_PEERS:],
        removed_names=(*lobby.removed_names, *(Removed(name, m.key) for m in gone))[-MAX_PEERS:],
    )


def with_let_back(lobby: Lobby, name: str) -> Lobby:
    keys = {removed.key for removed in lobby.removed_names if removed.name == name}
    return replace(
        lobby,
        removed=tuple(key for key in lobby.removed if key not in keys),
        removed_names=tuple(removed for removed in lobby.removed_names if removed.key not in keys),
    )


def _with_bots(lobby: Lobby, bots: tuple[Level, ...]) -> Lobby:
    return replace(lobby, options=replace(lobby.options, bots=bots))
