"""Keeps a machine's finished games and won evenings, and shows the league and awards they give."""

import math
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from time import perf_counter

import trio

from p2pcards.base.words import Words
from p2pcards.store.evenings import Win, find_evening_record, keep_win, read_wins
from p2pcards.store.home import BadHome, Profile
from p2pcards.store.league import League
from p2pcards.store.results import Occasion, keep_game
from p2pcards.store.summaries import GameSummary, add_summary, in_order_of_play, read_summaries
from p2pcards.table.core import events
from p2pcards.table.lobby.awards import AwardJudge

_SLICE_S = 0.005


class FinishedGames:
    """Reads old games only between games, and in short slices, so that no key's stamp waits."""

    def __init__(self, show: Callable[[events.Event], None]) -> None:
        self._show = show
        self._occasion: Occasion | None = None
        self._league: League | None = None
        """Set once the data folder has been read."""
        self._unadded: list[GameSummary] | None = None
        """While it is being read: the games that have ended meanwhile."""
        self._send_won, self._won = trio.open_memory_channel[events.EveningWon](1)
        self._between_games = trio.Event()
        self._slice_ends_at = -math.inf

    def hear(self, event: events.Event, profile: Profile, table: str) -> None:
        """Store a game or an evening that has ended."""
        try:
            match event:
                case events.GameStarted():
                    self._occasion = Occasion.of(table, event)
                    if self._between_games.is_set():
                        self._between_games = trio.Event()
                case events.LobbyShown():
                    self._between_games.set()
                case events.GameEnded(game_id, _, you, record):
                    path = keep_game(profile, game_id, record, you, self._occasion)
                    if isinstance(summary := add_summary(profile.home, path), GameSummary):
                        self._add_game(summary)
                case events.EveningWon():
                    with suppress(trio.WouldBlock):
                        self._send_won.send_nowait(event)
                    self._add_win(keep_win(profile.home, table, event))
        except BadHome as bad:
            self._show(events.Notice(bad.words, warning=True))

    def _add_game(self, game: GameSummary) -> None:
        if game.is_contest and self._league:
            self._league.add_game(game)
            self._show(events.LeagueShown(self._league.standings()))
        elif self._unadded is not None:
            self._unadded.append(game)

    def _add_win(self, win: Win) -> None:
        if self._league:
            self._league.add_win(win)
            self._show(events.LeagueShown(self._league.standings()))

    async def run(self, home: Path) -> None:
        """Show the league, and then each won evening's awards, until cancelled."""
        async with trio.open_nursery() as nursery:
            nursery.start_soon(self._show_league, home)
            async for won in self._won:
                await self._give_awards(home, won)

    async def _show_league(self, home: Path) -> None:
        try:
            await self._read_league(home)
        except OSError as error:
            self._unadded = None
            words = Words(
                "The league cannot be read from {folder}: {why}. Play goes on without it."
            )
            self._show(events.Notice(words.filled(folder=home, why=error.strerror or error)))

    async def _read_league(self, home: Path) -> None:
        await self._give_way()
        league, games, self._unadded = League(), [], []
        for found in read_summaries(home):
            if isinstance(found, GameSummary):  # `league` and `stats` name a damaged one
                games.append(found)
            await self._give_way()
        self._unadded = in_order_of_play([*games, *self._unadded])
        for game in self._unadded:
            if game.is_contest:
                league.add_game(game)
                await self._give_way()
        for win in read_wins(home):
            if isinstance(win, Win):
                league.add_win(win)
        self._league, self._unadded = league, None
        if standings := league.standings():
            self._show(events.LeagueShown(standings))

    async def _give_awards(self, home: Path, won: events.EveningWon) -> None:
        judge = AwardJudge()
        for game in won.games:
            await self._give_way()
            if record := find_evening_record(home, game):
                judge.consider(record)
        self._show(events.AwardsGiven(won.evening, judge.awards(won.scores)))

    async def _give_way(self) -> None:
        """Let the table run if this has had its slice of time, and wait for any game to end."""
        if perf_counter() > self._slice_ends_at:
            await trio.lowlevel.checkpoint()
            while not self._between_games.is_set():
                await self._between_games.wait()
            self._slice_ends_at = perf_counter() + _SLICE_S
