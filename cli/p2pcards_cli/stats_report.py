"""A tally as lines of text, with a chart of reaction times."""

from collections.abc import Iterator
from math import ceil
from statistics import median

from p2pcards.base.words import Words
from p2pcards.client.catalog import STORIES
from p2pcards.client.language import say
from p2pcards.client.naming import place_named
from p2pcards.client.tally import BAND_MS, SLOWEST_BAND_MS, Tally
from p2pcards_cli.columns import in_columns

_LATEST_SHOWN = 10
_BAR_CELLS = 40


def report(tally: Tally, bar: str) -> Iterator[str]:
    yield say(Words("Results for {name}", name=tally.name))
    for section in (_totals(tally), _latest(tally), _reactions(tally, bar)):
        if section:
            yield ""
            yield from (f"  {line}" if line else "" for line in section)


def _totals(tally: Tally) -> list[str]:
    rows: list[list[Words | str]] = [
        [
            STORIES[game].title,
            str(total["played"]),
            str(total["wins"]),
            f"{total['wins'] / total['played']:.0%}",
            str(total["last"]),
        ]
        for game, total in tally.by_game().items()
    ]
    heads = [Words("Game"), Words("Played"), Words("Won"), Words("Win rate"), Words("Came last")]
    lines = in_columns([heads, *rows], right=range(1, 5)) if rows else []
    if tally.watched:
        lines.append(say(Words("Games watched: {count}", count=tally.watched)))
    return lines


def _latest(tally: Tally) -> list[str]:
    latest = sorted(tally.results, key=lambda result: result.finished)[-_LATEST_SHOWN:]
    rows: list[list[Words | str]] = [
        [
            f"{result.finished:%Y-%m-%d %H:%M}",
            STORIES[result.game].title,
            Words("{place} of {players}", place=place_named(result.place), players=result.players),
            "" if result.median_ms is None else Words("median {ms} ms", ms=round(result.median_ms)),
        ]
        for result in reversed(latest)
    ]
    return [say(Words("Latest games")), *in_columns(rows)] if rows else []


def _reactions(tally: Tally, bar: str) -> list[str]:
    times, bands = tally.reactions_ms, tally.bands()
    if not times:
        return [say(Words("No reaction times yet: they come from Egyptian World."))]
    summary = Words(
        "Reactions: best {best} ms, median {median} ms. Quickest in {won} of {taps} races.",
        best=round(min(times)),
        median=round(median(times)),
        won=tally.races_won,
        taps=len(times),
    )
    rows = [
        [
            f"{start}+ ms" if start == SLOWEST_BAND_MS else f"{start}-{start + BAND_MS - 1} ms",
            str(count),
            bar * ceil(count * _BAR_CELLS / max(bands.values())),
        ]
        for start, count in bands.items()
    ]
    return [say(summary), *in_columns(rows, right=[0, 1])]
