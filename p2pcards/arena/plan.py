"""What is to be played, by whom, and within what limits."""

from dataclasses import dataclass, field
from pathlib import Path

from p2pcards.bots.core.turn import Strategy
from p2pcards.bots.process.program import START_S
from p2pcards.games.game import Rules


@dataclass(frozen=True, slots=True)
class Entry:
    name: str
    strategy: str | Strategy
    """A function runs in the process that plays the game."""


@dataclass(frozen=True, slots=True)
class TimeLimits:
    """They bind the strategies that have a process of their own."""

    start_s: float = START_S
    move_s: float = 5.0
    game_s: float | None = None
    may_shorten: bool = False
    """Whether a bot that has hung gets less time for a move, so that it cannot stall a long run."""


@dataclass(frozen=True, slots=True)
class Plan:
    """Each group of `players` entries plays `games` games."""

    game: str
    entries: tuple[Entry, ...]
    players: int
    games: int
    rules: Rules = field(default_factory=dict)
    seed: int = 0
    max_moves: int = 10_000
    limits: TimeLimits = TimeLimits()
    batch: int | None = None
    """How many games a bot's process plays. None leaves that to the schedule."""

    # These change no game.
    keep_records: bool = False
    keep_transcripts: bool = False
    stop_on_fault: bool = False
    folder: Path = field(default_factory=Path.cwd)
    """Where strategies' files and commands are looked for."""
