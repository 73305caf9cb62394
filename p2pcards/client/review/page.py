"""The review of one player's game, which fills in as the reviewer answers."""

from collections.abc import Iterator, Sequence

import msgspec
from msgspec.structs import replace

from p2pcards.base.words import Words
from p2pcards.client.catalog import presentation_of
from p2pcards.client.game.report import Report, Section
from p2pcards.client.interaction.pages import CLOSE
from p2pcards.client.interaction.scene import (
    Action,
    Close,
    Input,
    Layer,
    Outcome,
    Page,
    Scene,
    Told,
)
from p2pcards.client.interaction.typed_lines import OTHER_LINE
from p2pcards.client.naming import in_full, in_signs
from p2pcards.client.review.asking import ask
from p2pcards.client.review.retry import Retry
from p2pcards.games.records import Record
from p2pcards.peer.commands import StopReviewer
from p2pcards.review.catalog import FINDINGS
from p2pcards.table.core import events

_PROGRESS_STEPS = 20
_WORKING = Words("Working out the review…")
_FAILED = Words("The review stopped before it was done. Close it, and open it again.")


def review_actions(record: Record, player: int, way: Input) -> Iterator[Action]:
    """Offer the review, if the game has one."""
    if presentation_of(record.game).reporter:
        opening = Action(
            "review", Words("review"), lambda _: open_review(record, player, way), ("i",)
        )
        yield replace(opening, key_name="i")


def open_review(record: Record, player: int, way: Input) -> Outcome:
    page = ReviewPage(record, player, way)
    return [page, page.asked]


def title_of(record: Record, player: int) -> Words:
    return Words("Review for {name}", name=record.players[player])


def lines_of(report: Report) -> Iterator[Words]:
    """Tell a review line by line."""
    if chart := report.chart:
        yield Words("{name}: {value}", name=chart.title, value=chart.in_words)
    for section in report.sections:
        yield from (section.heading, *section.lines)


class ReviewPage(Layer):
    def __init__(self, record: Record, player: int, way: Input) -> None:
        self._record, self._player, self._way = record, player, way
        self._report = Report(None, [Section(_WORKING, [])])
        self._is_done = False
        self.asked = ask("review", record, player)

    def opening(self) -> Sequence[Words]:
        return [_WORKING]

    def hear(self, event: events.Event, now: float) -> Outcome:
        chart = self._report.chart
        match event:
            case events.ReviewerAnswered(number, found) if number == self.asked.request.number:
                self._take_in(found)
            case events.ReviewerFailed() if not self._is_done:
                self._report = Report(chart, [Section(_FAILED, [])])
                return Told([_FAILED])
            case _:
                return None
        told = [] if chart else list(lines_of(Report(self._report.chart, [])))
        if self._is_done:
            told += [*lines_of(replace(self._report, chart=None)), self._how_to_type()]
        return Told(told)

    def _take_in(self, found: object) -> None:
        game = self._record.game
        findings, reporter = msgspec.convert(found, FINDINGS[game]), presentation_of(game).reporter
        assert reporter
        self._report = reporter(findings, self._record, in_full if self._way.is_typed else in_signs)
        self._is_done = findings.progress == 1
        if not self._is_done:
            done = int(findings.progress * _PROGRESS_STEPS) * 100 // _PROGRESS_STEPS
            progress = Section(Words("Playing your moves out: {done}%", done=done), [])
            self._report = replace(self._report, sections=[progress])

    def _retry_seqs(self) -> list[int]:
        return [part.retry_seq for part in self._report.sections if part.retry_seq]

    def _how_to_type(self) -> Words:
        if self._retry_seqs():
            return Words("Type a move's number, such as 1, to try it again. q closes the review.")
        return Words("q closes the review.")

    def cover(self, below: Scene, now: float) -> Scene:
        title = title_of(self._record, self._player)
        page = Page("review", title, self._report, list(self._actions(now)))
        return replace(below, page=page, dialog=None, prompt=())

    def _actions(self, now: float) -> Iterator[Action]:
        seqs = self._retry_seqs()
        keys = " ".join(str(number) for number in range(1, len(seqs) + 1))
        for number, seq in enumerate(seqs, 1):
            retry = self._retry(seq, now)
            yield replace(retry, keys=(str(number),), key_name=keys if number == 1 else None)
        closing: Outcome = [StopReviewer(), Close()]
        # No stray key closes it, since that would throw the work away.
        yield replace(CLOSE, does=closing, keys=("esc", "q", "i", "enter"))
        if self._way.is_typed:
            yield Action("end", Words("close"), closing)

            def read(line: str) -> Outcome:
                chosen = dict(zip(keys.split(), seqs, strict=True)).get(line.strip())
                return self._retry(chosen, now) if chosen else Told([self._how_to_type()])

            yield Action(OTHER_LINE, "", read)

    def _retry(self, seq: int, now: float) -> Action:
        def begin(_: str) -> Outcome:
            return Retry(self._record, seq, self._way, now)

        return Action("retry", Words("try it again"), begin, target=str(seq))
