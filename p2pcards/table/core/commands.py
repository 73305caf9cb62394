"""What a player can ask of a table. People, bots and browsers all submit these values.

Each says only what changes. Times are `time.perf_counter()` readings, taken as near the player as
can be. A request to the lobby's host is the very message that goes on the wire.
"""

from msgspec import Struct

from p2pcards.games.game import Json
from p2pcards.table.core.events import TurnShown
from p2pcards_protocol.lobby import AddBot as AddBot
from p2pcards_protocol.lobby import AnswerWish as AnswerWish
from p2pcards_protocol.lobby import DealNow as DealNow
from p2pcards_protocol.lobby import EndEvening as EndEvening
from p2pcards_protocol.lobby import HandOn as HandOn
from p2pcards_protocol.lobby import LetBack as LetBack
from p2pcards_protocol.lobby import Remove as Remove
from p2pcards_protocol.lobby import SetGame as SetGame
from p2pcards_protocol.lobby import SetLevel as SetLevel
from p2pcards_protocol.lobby import SetOption as SetOption
from p2pcards_protocol.lobby import SetRule as SetRule
from p2pcards_protocol.lobby import SetUp as SetUp
from p2pcards_protocol.messages import OptionChange as OptionChange
from p2pcards_protocol.messages import PlayerRequest

# During a game. Between games these are dropped.


class Drawn(Struct, frozen=True):
    """Report that the turn reached the player's eyes, or a bot's input."""

    turn: TurnShown
    at: float


class MakeMove(Struct, frozen=True):
    """Answer the turn that the player was looking at. `at` is when they pressed."""

    turn: TurnShown
    move: Json
    at: float


class MakeStandInMove(MakeMove, frozen=True):
    """Answer for a script that was at fault, with a move that a built-in bot chose."""


class AnswerPoll(Struct, frozen=True):
    """Answer `PollAsked` for a browser: the turn has shown for this long, with no move."""

    seq: int
    elapsed_s: float


class Pause(Struct, frozen=True):
    """Pause the game, or resume it."""

    paused: bool


class Resign(Struct, frozen=True):
    """Give this game's seat to a bot and watch it, or take the seat back."""

    resigned: bool


class AskToCallOff(Struct, frozen=True):
    """Ask to end the game with no result, or take that back. A majority of its people decides."""

    asked: bool


class EndWait(Struct, frozen=True):
    """Have a bot take an absent player's seat now."""

    seat: int


class GiveUpGame(Struct, frozen=True):
    """Call off a game that is stuck for want of machines."""


GameCommand = Drawn | MakeMove | AnswerPoll | Pause | Resign | AskToCallOff | EndWait | GiveUpGame

# How this peer stands at the table, at any time.


class SetReady(Struct, frozen=True):
    """Be ready for what the lobby shows now, or stop being. A change to that takes it back."""

    ready: bool


class SetWatching(Struct, frozen=True):
    """Sit the next game out, or take a seat for it. A game under way is not affected."""

    watching: bool


class SetAway(Struct, frozen=True):
    """Report that a browser's page has gone, or is back."""

    away: bool


class SetLearning(Struct, frozen=True):
    """Tell the table that this player has begun a lesson, or is back from it."""

    learning: bool


class Rename(Struct, frozen=True):
    """Take another name from the next game on. The key, and so the points, stay."""

    name: str


class AllowHosting(Struct, frozen=True):
    """Host though this peer only watches, as one that serves browsers must."""


MemberCommand = SetReady | SetWatching | SetAway | SetLearning | Rename | AllowHosting


class LeaveTable(Struct, frozen=True):
    """Hand over what must be handed over, then stop."""


TableCommand = GameCommand | MemberCommand | PlayerRequest | LeaveTable
