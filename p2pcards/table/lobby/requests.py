"""What members may ask of a lobby, and the lobby that results."""

import msgspec
from msgspec.structs import replace

from p2pcards.games.catalog import GAMES
from p2pcards.games.game import Rules
from p2pcards.games.settings import Value
from p2pcards.table.core.options import differences, fitted, game_of, merged, with_rule
from p2pcards.table.lobby.seating import bot_seats, new_bot_name, opener_of, plan_for, with_bots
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
    SetUp,
)
from p2pcards_protocol.messages import OptionChange
from p2pcards_protocol.shuffle import Seat


def with_change(lobby: Lobby, change: OptionChange) -> Lobby:
    """Apply one change to the options. One that no longer fits the lobby changes nothing."""
    match change:
        case SetGame(game):
            return _with_game(lobby, game)
        case SetRule(game, key, value):
            return _with_rule(lobby, key, value) if game == game_of(lobby.options) else lobby
        case SetUp(options, other_rules):
            return _with_set_up(lobby, options, other_rules)
        case SetLevel(name, level):
            bots = [replace(b, level=level) if b.name == name else b for b in bot_seats(lobby)]
            return with_bots(lobby, bots)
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


def _with_set_up(lobby: Lobby, options: Options, other_rules: dict[str, Rules]) -> Lobby:
    """Take a game with just these house rules, and each other option that is chosen."""
    game = game_of(options)
    lobby = _with_game(lobby, game)
    kept = {g: r for g, r in (lobby.other_rules | other_rules).items() if r and g in GAMES}
    kept.pop(game, None)
    cleared = replace(lobby.options, game=game, rules={}, saved=None)
    return with_wish(
        replace(lobby, options=cleared, other_rules=kept), replace(options, saved=None)
    )


def needs_answer(lobby: Lobby, key: bytes, wish: Options) -> bool:
    """Say whether to ask the opener about a member's wish.

    A script's is not put to anyone, and nor is a record to play on from. A person who finds only
    scripts here would be answering for them, so goes along as well.
    """
    roles = {member.key: member.role for member in lobby.members}
    speaks_for_scripts = key == opener_of(lobby) and "bot" in roles.values()
    if roles.get(key) != "person" or wish.saved or speaks_for_scripts:
        return False
    plan = plan_for(lobby)
    return wish.game not in (None, plan.game) or any(differences(wish, lobby.options, plan.rules))


def with_wish(lobby: Lobby, wish: Options) -> Lobby:
    """Take all that a member's command asked for, in place of what the table had."""
    lobby = _with_game(lobby, wish.game or game_of(lobby.options))
    options = merged(fitted(replace(wish, game=lobby.options.game)), lobby.options)
    if options.rules != lobby.options.rules:
        options = replace(options, saved=None)
    return replace(lobby, options=options)


def with_bot(lobby: Lobby, level: Level) -> Lobby:
    bots = [*bot_seats(lobby), Seat(new_bot_name(lobby), level=level)]
    return with_bots(lobby, bots) if len(bots) < MAX_SEATS else lobby


def without(lobby: Lobby, name: str, *, may_remove_peers: bool) -> Lobby:
    """Remove that bot or peer. The opener cannot be removed."""
    bots = bot_seats(lobby)
    if any(bot.name == name for bot in bots):
        return with_bots(lobby, [bot for bot in bots if bot.name != name])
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
