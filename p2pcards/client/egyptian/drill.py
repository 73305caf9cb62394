"""A minute of tapping, alone against the clock, for a personal best."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from random import Random
from statistics import mean
from typing import NamedTuple

from p2pcards.base.words import Words
from p2pcards.client.egyptian.patterns import (
    PATTERNS,
    pattern_shown,
    patterns_under,
    with_examples,
)
from p2pcards.client.egyptian.presenter import EgyptianTable, PatternShown, TakenPile
from p2pcards.client.egyptian.rulebook import rulebook
from p2pcards.client.game.personal_best import PersonalBest
from p2pcards.client.game.presenter import GameBody, tap_action
from p2pcards.client.game.reading import help_actions
from p2pcards.client.game.so_far import Line
from p2pcards.client.interaction.scene import (
    ENTER,
    SPACE,
    Action,
    Close,
    Input,
    KeyHelp,
    Layer,
    Note,
    Scene,
)
from p2pcards.client.naming import sentences
from p2pcards.games.cards import card_texts, fresh_deck
from p2pcards.games.egyptian.game import Egyptian
from p2pcards.games.settings import defaults_of
from p2pcards.table.player.tap_filter import TapFilter

_TITLE = Words("Tapping drill")
MOST_POINTS, FOUL_POINTS = 100, 50
"""A pattern is worth the most as it shows, and nothing as its time runs out."""
CARD_S, PATTERN_S, VERDICT_S = 0.7, 1.0, 0.5
_CARDS_BEFORE_PATTERNS = (2, 2, 3, 3, 4, 5, 5, 6, 7, 7, 8, 8)
"""Shuffled for each run. They fill one minute, and every run has as many points to be won."""
_KEY_HELP = (
    KeyHelp(ENTER, Words("start")),
    KeyHelp(SPACE, Words("tap")),
    KeyHelp("q", Words("close")),
)
_RULES = defaults_of(Egyptian.settings)
_CARDS = card_texts(fresh_deck(1))


class _Frame(NamedTuple):
    """What shows from so many seconds into a run. A pattern is followed by an empty pile."""

    start_s: float
    pile: Sequence[str]


def _deal_frames(rng: Random) -> Iterator[_Frame]:
    at_s = 0.0
    for plain_cards in rng.sample(_CARDS_BEFORE_PATTERNS, len(_CARDS_BEFORE_PATTERNS)):
        pile: list[str] = []
        for is_pattern in [False] * plain_cards + [True]:
            spare = (card for card in rng.sample(_CARDS, len(_CARDS)) if card not in pile)
            fitting = (c for c in spare if bool(pattern_shown([*pile, c], _RULES)) == is_pattern)
            pile = [*pile, next(fitting)]
            yield _Frame(at_s, pile)
            at_s += PATTERN_S if is_pattern else CARD_S
        yield _Frame(at_s, [])
        at_s += VERDICT_S
    yield _Frame(at_s, [])


@dataclass(slots=True)
class _Run:
    frames: list[_Frame]
    began_at: float
    at: int = 0
    """The frame that is due. The last one is the end."""
    drawn_at: dict[int, float] = field(default_factory=dict)
    reactions_s: dict[int, float] = field(default_factory=dict)
    """Of each pattern that was tapped, by its frame."""
    fouls: set[int] = field(default_factory=set)

    @property
    def is_over(self) -> bool:
        return self.at == len(self.frames) - 1

    @property
    def points(self) -> int:
        won = sum(map(_points_for, self.reactions_s.values()))
        return max(0, won - FOUL_POINTS * len(self.fouls))

    def tap(self, at: float) -> None:
        """Score a tap against the frame that the player was looking at."""
        seen = max((frame for frame, when in self.drawn_at.items() if when <= at), default=None)
        if seen is None or not (pile := self.frames[seen].pile):
            return  # a hand that was already moving is no foul
        if pattern_shown(pile, _RULES):
            self.reactions_s.setdefault(seen, at - self.drawn_at[seen])
        else:
            self.fouls.add(seen)


def _points_for(reaction_s: float) -> int:
    return max(0, round(MOST_POINTS * (1 - reaction_s / PATTERN_S)))


class TappingDrill(Layer):
    """Cards turn by themselves. Each tap is timed from the drawing of its card, as at a table."""

    is_practice = True

    def __init__(self, best: PersonalBest, way: Input) -> None:
        self._help = list(help_actions(rulebook(_RULES), way, _KEY_HELP))
        self._best = best
        self._run: _Run | None = None
        self._taps = TapFilter()

    def catch_up(self, now: float) -> float | None:
        run = self._run
        if run is None or run.is_over:
            return None
        starts = [run.began_at + frame.start_s for frame in run.frames]
        run.at = max(0, bisect_right(starts, now) - 1)
        if run.is_over:
            self._best.offer(run.points)
            return None
        return starts[run.at + 1]

    def drawn(self, scene: Scene, at: float) -> None:
        if self._run and isinstance(scene.body, GameBody) and scene.body.seq >= 0:
            self._run.drawn_at.setdefault(scene.body.seq, at)

    def cover(self, below: Scene, now: float) -> Scene:
        run = self._run if self._run and not self._run.is_over else None
        notes = [Note("warning", self._best.trouble)] if self._best.trouble else []
        notes += [Note("news", below.awaits_you)] if below.awaits_you else []
        seconds = round(run.frames[-1].start_s - run.frames[run.at].start_s) if run else 0
        return Scene(
            title=_TITLE,
            body=self._running(run) if run else self._resting(),
            actions=[*self._actions(run, now), *self._help],
            status=[Words("{seconds} s left", seconds=seconds)] if run else [],
            notes=notes,
            awaits_you=below.awaits_you,
        )

    def _actions(self, run: _Run | None, now: float) -> Iterator[Action]:
        def start(_: str) -> None:
            self._run = _Run(list(_deal_frames(Random(now))), now)

        def tap(_: str) -> None:
            if run and not self._taps.is_repeat(now):
                run.tap(now)

        if run:
            yield tap_action(Words("tap"), tap)
        else:
            label = Words("again") if self._run else Words("start")
            yield Action("move", label, start, ("enter",), key_name=ENTER, is_button=True)
            yield Action("tap", "", None, (" ",))  # a last tap may still be on its way
        yield Action("end", Words("close"), Close(), ("q", "esc"), key_name="q")

    def _running(self, run: _Run) -> GameBody:
        pile = run.frames[run.at].pile
        pattern_at = run.at if pile else run.at - 1
        told, log = None, []
        if (reaction_s := run.reactions_s.get(pattern_at)) is not None:
            ms, points = round(1000 * reaction_s), _points_for(reaction_s)
            told = Words("{ms} ms: +{points}", ms=ms, points=points)
        elif not pile:
            pattern = pattern_shown(run.frames[pattern_at].pile, _RULES)
            assert pattern
            told = Words("You missed {pattern}.", pattern=PATTERNS[pattern].one)
        elif run.fouls & {run.at, run.at - 1}:
            log = [Line("move", Words("Foul! That costs {points} points.", points=FOUL_POINTS))]
        return _body(run.at, pile, told, Words("Points: {points}", points=run.points), log)

    def _resting(self) -> GameBody:
        run, best = self._run, self._best
        standing = Words("You have no personal best yet.")
        if best.points:
            standing = Words("Your best: {points}.", points=best.points)
        if run is None:
            task = Words("For one minute, tap {patterns}.", patterns=with_examples(_RULES))
            scoring = Words(
                "The quicker the tap, the more points: up to {most} each. A foul costs {cost}.",
                most=MOST_POINTS,
                cost=FOUL_POINTS,
            )
            return _body(-1, [], task, standing, [Line("move", scoring)], is_due=True)
        score = Words("Points: {points}", points=run.points)
        prompt = Words("A new personal best!") if best.is_new else standing
        log = [Line("move", words) for words in _summary(run)]
        return _body(-1, [], score, prompt, log, is_due=True)


def _summary(run: _Run) -> Iterator[Words]:
    reactions_s = run.reactions_s.values()
    yield Words(
        "Patterns tapped: {count} of {total}. Fouls: {fouls}.",
        count=len(reactions_s),
        total=len(_CARDS_BEFORE_PATTERNS),
        fouls=len(run.fouls),
    )
    if reactions_s:
        usual, quickest = round(1000 * mean(reactions_s)), round(1000 * min(reactions_s))
        yield Words("On average {usual} ms, and at best {best} ms.", usual=usual, best=quickest)


def _body(
    seq: int,
    pile: Sequence[str],
    told: Words | None,
    prompt: Words,
    log: list[Line],
    *,
    is_due: bool = False,
) -> GameBody:
    """Describe a table with nobody at it. What is `told` takes the place of the pile."""
    top: list[str | None] = [None, None, None, *pile]
    table = EgyptianTable(
        stacks=[],
        focus=0,
        top=top[-3:],
        shows_first=False,
        first=None,
        patterns=[PatternShown(each.name, each.example) for each in patterns_under(_RULES)],
        pile=len(pile),
        buried=0,
        owed=0,
        taken=TakenPile(told, was_raced=False) if told else None,
        prompt=prompt,
    )
    return GameBody(
        game=Egyptian.name,
        table=table,
        seq=seq,
        seat=0,
        is_due=is_due,
        log=log,
        motion=None,
        race=None,
        practice_call=None,
        spoken=sentences(told, prompt) if told else None,
        is_quick=True,
    )
