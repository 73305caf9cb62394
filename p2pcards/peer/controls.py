"""What a player can do at a table. People, bots and stand-ins all go through these."""

from typing import Protocol

from p2pcards.games.game import Json
from p2pcards.table.core.events import TurnShown
from p2pcards_protocol.lobby import Level, Options


class SeatControls(Protocol):
    """Times are `time.perf_counter()` readings, taken as near the player as can be."""

    def drawn(self, turn: TurnShown, at: float) -> None:
        """The turn reached the player's eyes, or the bot's input."""

    def move(self, turn: TurnShown, move: Json, at: float) -> None:
        """Answer the turn that the player was looking at."""


class Controls(SeatControls, Protocol):
    def set_ready(self, ready: bool) -> None: ...

    def add_bot(self, level: Level) -> None: ...

    def remove(self, name: str) -> None: ...

    def change(self, options: Options) -> None:
        """Replace the table's options. Only the opener may."""

    def let_back(self, name: str) -> None:
        """Undo the removal of a person. Only the opener may."""

    def hand_on(self, name: str) -> None:
        """Make that person the opener. Only the opener may."""

    def deal_now(self) -> None:
        """Be ready, and deal without those who are not. Only the opener may."""

    def set_watching(self, watching: bool) -> None:
        """Sit the next game out, or take a seat for it."""

    def rename(self, name: str) -> None: ...

    def resign(self, resigned: bool) -> None:
        """Give this game's seat to a bot and watch it, or take the seat back."""

    def ask_to_call_off(self, asked: bool) -> None:
        """The game is called off once a majority of the people seated ask."""

    def end_wait(self, seat: int) -> None:
        """Have a bot take an absent player's seat now."""

    def pause(self, paused: bool) -> None: ...

    def give_up(self) -> None:
        """Call off a game that is stuck for want of machines."""

    def serve_browsers(self, on: bool) -> None:
        """Start or stop serving seats to browsers. `ServingChanged` follows."""

    def switch_table(self, name: str, code: str | None) -> None:
        """Go to that table, or open it. `Listening` comes again."""

    def go_back(self) -> None:
        """Go to the `previous_table`, in the same way and with the same code as before."""

    def try_again(self) -> None:
        """After `TurnedAway`: ask the same table again, for whatever it plays."""

    def leave(self) -> None:
        """Hand over what must be handed over, then stop."""
