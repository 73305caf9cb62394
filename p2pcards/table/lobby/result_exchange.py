"""Makes a lobby's host and each of its guests hold the same results of the evening.

Each side lists the games that it holds, and the other fetches the record of any that it lacks.
Nobody's word is taken for a result: the record must bear the signed terms, and replay to its end.
"""

from collections import deque
from collections.abc import Collection

from p2pcards.games.records import Record
from p2pcards.table.core.context import Context
from p2pcards.table.core.effects import Result
from p2pcards.table.core.record_transfer import RecordDownload
from p2pcards.table.deal.proof import check_signed
from p2pcards.table.deal.terms import BadProof
from p2pcards.table.lobby.scorekeeper import Scorekeeper
from p2pcards_protocol.limits import MAX_RESULTS, MAX_RESULTS_MOVES
from p2pcards_protocol.lobby import Results
from p2pcards_protocol.log import RecordPart

PATIENCE_S = 5.0
"""How long to wait for each part of a record, before trying the next."""


class ResultExchange:
    def __init__(self, ctx: Context, keeper: Scorekeeper) -> None:
        self._ctx = ctx
        self._keeper = keeper
        self._told: dict[bytes, tuple[bytes, int]] = {}
        """The evening, and how many results, that each peer was last told of."""
        self._listed: dict[bytes, tuple[bytes, float, deque[bytes]]] = {}
        """Each peer's evening, when its last game ended, and those still to be looked at."""
        self._download: RecordDownload | None = None
        self._fetched_lines = self._fetched_games = 0

    def settle(self, peers: Collection[bytes]) -> None:
        """Fetch the next result that one of these peers has, or else tell them what is here."""
        tally = self._keeper.tally
        if self._download or not self._keeper.holds_results or self._fetch_next(peers):
            return
        held = tally.id, len(tally.results)
        for key in peers:
            if tally.results and self._told.get(key) != held and key in self._ctx.links:
                self._told[key] = held
                idle_s = self._keeper.wall_clock() - (tally.played_at or 0.0)
                games = tuple(tally.results)[-MAX_RESULTS:]
                self._ctx.send(key, Results(tally.id, games, max(0, int(idle_s))))

    def hear_list(self, sender: bytes, results: Results) -> None:
        played_at = self._keeper.wall_clock() - results.idle_s
        self._listed[sender] = results.evening, played_at, deque(results.games)

    def hear_part(self, sender: bytes, part: RecordPart) -> None:
        download = self._download
        if download is None or (sender, part.game) != (download.sender, download.game):
            return
        self._ctx.wake_in(PATIENCE_S, self.put_off)
        record = download.hear(part)
        if download.is_done:
            self._download = None
            self._ctx.dismiss(self)
        if record and (result := self._result_in(record, download.game)):
            self._fetched_games += 1
            self._fetched_lines += len(record.lines)
            self._keeper.add_fetched(result, record)

    def unlinked(self, key: bytes) -> None:
        self._told.pop(key, None)
        self._listed.pop(key, None)
        if self._download and self._download.sender == key:
            self.put_off()

    def put_off(self) -> None:
        """Stop waiting for the record in hand. It is asked for again after all the others."""
        download, self._download = self._download, None
        self._ctx.dismiss(self)
        if download and (listed := self._listed.pop(download.sender, None)):
            listed[2].append(download.game)
            self._listed[download.sender] = listed

    def _fetch_next(self, peers: Collection[bytes]) -> bool:
        tally = self._keeper.tally
        if self._fetched_games >= MAX_RESULTS or self._fetched_lines >= MAX_RESULTS_MOVES:
            return False
        for key, (evening, played_at, games) in self._listed.items():
            presence = self._ctx.presence_of(key)
            is_between_games = presence is not None and presence.game is None
            while games and evening == tally.id and key in peers and is_between_games:
                if (game := games.popleft()) not in tally.results:
                    tally.played_at = max(played_at, tally.played_at or 0.0)
                    self._download = RecordDownload(self._ctx, key, game)
                    self._ctx.wake_in(PATIENCE_S, self.put_off)
                    return True
        return False

    def _result_in(self, record: Record, game: bytes) -> Result | None:
        """Read the result from a record, if it proves to be that game of this evening, and over."""
        try:
            terms = check_signed(record).terms
        except BadProof:
            return None
        ending = record.replay()
        is_sound = (terms.id, terms.evening) == (game, self._keeper.tally.id) and ending.over
        return Result(game, terms.seats, tuple(ending.places)) if is_sound else None
