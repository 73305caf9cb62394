"""What members may ask of a lobby, and the lobby that results."""

from msgspec.structs import replace

from p2pcards.table.core.options import fitted, game_of
from p2pcards.table.lobby.seating import bot_seats, opener_of
from p2pcards_protocol.limits import MAX_PEERS, MAX_SEATS
from p2pcards_protocol.lobby import Level, Lobby, Options, Removed


def with_options(lobby: Lobby, new: Options) -> Lobby:
    """A game that the table comes back to has the house rules that it had before."""
    old, other_rules = lobby.options, lobby.other_rules
    if game_of(new) != game_of(old):
        other_rules = other_rules | {game_of(old): old.rules}
        new = replace(new, rules=other_rules.pop(game_of(new), {}) | new.rules)
        other_rules = {game: rules for game, rules in other_rules.items() if rules}
    if (new.game, new.rules) != (old.game, old.rules):
        new = replace(new, saved=None)  # another game, or other rules, means a new deal
    return replace(lobby, options=fitted(new), other_rules=other_rules)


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
