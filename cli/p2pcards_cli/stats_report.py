"""A player's stats as lines of text, with a chart of reaction times."""

from collections.abc import Iterator
from math import ceil
from statistics import median

from p2pcards.base.words import Text, Words
from p2pcards.client.catalog import rulebook_of
from p2pcards.client.language import Language
from p2pcards.client.naming import listed, place_named
from p2pcards.client.stats import BAND_MS, SLOWEST_BAND_MS, PlayerStats
from p2pcards.games.catalog import GAMES
from p2pcards_cli.columns import in_columns

_LATEST_SHOWN = 10
_OPPONENTS_SHOWN = 12
_BAR_CELLS = 40


def report(stats: PlayerStats, language: Language, bar: str) -> Iterator[str]:
    yield language.say(Words("Results for {name}", name=stats.name))
    for section in (
        _totals(stats, language),
        _head_to_head(stats, language),
        _latest(stats, language),
        _reactions(stats, language, bar),
    ):
        if section:
            yield ""
            yield from (f"  {line}" if line else "" for line in section)


def _totals(stats: PlayerStats, language: Language) -> list[str]:
    rows: list[list[Text]] = [
        [
            rulebook_of(game).title,
            str(total["played"]),
            str(total["wins"]),
            f"{total['wins'] / total['played']:.0%}",
            str(total["last"]),
        ]
        for game, total in stats.by_game().items()
    ]
    heads = [Words("Game"), Words("Played"), Words("Won"), Words("Win rate"), Words("Came last")]
    lines = in_columns([heads, *rows], language, right=range(1, 5)) if rows else []
    if stats.watched:
        lines.append(language.say(Words("Games watched: {count}", count=stats.watched)))
    if stats.stood_in:
        left_out = Words(
            "Games left out, as a stand-in played most of them: {count}", count=stats.stood_in
        )
        lines.append(language.say(left_out))
    return lines


def _head_to_head(stats: PlayerStats, language: Language) -> list[str]:
    rows: list[list[Text]] = [
        [name, str(tally.ahead), str(tally.behind), str(tally.level)]
        for name, tally in stats.head_to_head()[:_OPPONENTS_SHOWN]
    ]
    heads = [Words("Against"), Words("Ahead"), Words("Behind"), Words("Tied")]
    return in_columns([heads, *rows], language, right=range(1, 4)) if rows else []


def _latest(stats: PlayerStats, language: Language) -> list[str]:
    latest = sorted(stats.results, key=lambda result: result.finished)[-_LATEST_SHOWN:]
    rows: list[list[Text]] = [
        [
            f"{result.finished:%Y-%m-%d %H:%M}",
            rulebook_of(result.game).title,
            Words("{place} of {players}", place=place_named(result.place), players=result.players),
            "" if result.median_ms is None else Words("median {ms} ms", ms=round(result.median_ms)),
        ]
        for result in reversed(latest)
    ]
    return [language.say(Words("Latest games")), *in_columns(rows, language)] if rows else []


def _reactions(stats: PlayerStats, language: Language, bar: str) -> list[str]:
    times, bands = stats.reactions_ms, stats.bands()
    if not times:
        raced = listed(rulebook_of(name).title for name, game in GAMES.items() if game.realtime)
        return [language.say(Words("No reaction times yet: they come from {games}.", games=raced))]
    summary = Words(
        "Reactions: best {best} ms, median {median} ms. Quickest in {won} of {taps} races.",
        best=round(min(times)),
        median=round(median(times)),
        won=stats.races_won,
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
    return [language.say(summary), *in_columns(rows, language, right=[0, 1])]
