"""Lays a tournament out as tables, for the terminal, and as one HTML page that needs nothing else.

The page is built as a tree and never as text, so a name cannot become markup.
"""

from collections.abc import Iterable, Iterator, Sequence
from xml.etree.ElementTree import Element, tostring

from p2pcards.arena.tournament.log import RoundHeader
from p2pcards.arena.tournament.standings import Standing
from p2pcards.arena.tournament.tournament import Tournament
from p2pcards.base.words import Text, Words
from p2pcards.client.catalog import rulebook_of
from p2pcards.client.language import Language
from p2pcards_cli.contests.simulation import run_in_words

Rows = list[Sequence[Text]]
"""Headings first. The names are in the second column."""
_STYLE = """
:root { color-scheme: light dark; font: 16px/1.5 system-ui, sans-serif }
body { max-width: 56rem; margin: 2rem auto; padding: 0 1rem }
div { overflow-x: auto }
table { border-collapse: collapse; font-variant-numeric: tabular-nums }
th, td { padding: .3rem .7rem; text-align: right; white-space: nowrap }
tr { border-bottom: 1px solid #8884 }
tr > :nth-child(2) { text-align: left }
td, text { unicode-bidi: isolate }
dl { display: grid; grid-template-columns: auto 1fr; gap: .2rem 1rem }
dd { margin: 0; overflow-wrap: anywhere }
svg { width: 100%; font-size: 14px; fill: currentColor }
.zero { stroke: #888; stroke-dasharray: 4 4 }
.bounds { stroke: #2b7bd6; stroke-opacity: .45; stroke-width: 8 }
circle { fill: #2b7bd6 }
"""
_POLICY = "default-src 'none'; style-src 'unsafe-inline'"
_ROW_PX = 44


def standings_rows(standings: Sequence[Standing]) -> Rows:
    headings = "#", Words("Entry"), Words("Rating"), Words("95% bounds"), Words("Games")
    rows: Rows = [(*headings, Words("Wins"), Words("Forfeits"), Words("Mean ms"), Words("Max ms"))]
    for row in standings:
        (elo, low, high), totals = map(_signed, row.rating), row.totals
        bounds = Words("{low} to {high}", low=low, high=high)
        counts = f"{totals.games:,}", f"{totals.wins:,}", f"{totals.forfeits:,}"
        times = f"{row.mean_ms:,.2f}", f"{row.slowest_ms:,.0f}"
        rows.append((str(row.rank), row.name, elo, bounds, *counts, *times))
    return rows


def cross_table_rows(standings: Sequence[Standing]) -> Rows:
    """Set each entry against each other. Columns go by number, since names would not fit."""
    rows: Rows = [("", "", *(str(number) for number in range(1, len(standings) + 1)))]
    for number, row in enumerate(standings, 1):
        shares = map(row.share_against, standings)
        rows.append((str(number), row.name, *("-" if s is None else f"{s:.0%}" for s in shares)))
    return rows


def cross_table_caption() -> Words:
    return Words("How often each row was placed ahead of each column; a tie counts half:")


def _signed(elo: float) -> str:
    return f"{round(elo):+d}"


def unhashed_note(tournament: Tournament) -> Iterator[Words]:
    """Say so if an older release played some games, and so their code is not known."""
    if tournament.unhashed_games and any(entry.code for entry in tournament.plan.entries):
        yield Words(
            "An older p2pcards played the first {count} games, and kept no hashes of the code. "
            "Any edit to an entry since then cannot be detected.",
            count=tournament.unhashed_games,
        )


def report_page(tournament: Tournament, ranked: Sequence[Standing], language: Language) -> str:
    say = language.say
    title = say(Words("{game} tournament", game=rulebook_of(tournament.plan.game).title))
    head = _tag(
        "head",
        _tag("meta", charset="utf-8"),
        _tag("meta", http_equiv="Content-Security-Policy", content=_POLICY),
        _tag("meta", name="viewport", content="width=device-width, initial-scale=1"),
        _tag("title", text=title),
        _tag("style", text=_STYLE),
    )
    explained = Words(
        "Ratings are on Elo's scale, with the mean at 0. The bars are 95% bounds. "
        "A game in which an entry was at fault is a forfeit: it takes the last place."
    )
    body = _tag(
        "body",
        _tag("h1", text=title),
        _tag("p", text=" ".join(map(say, run_in_words(tournament.totals, None)))),
        _table(standings_rows(ranked), language),
        _tag("h2", text=say(Words("Ratings"))),
        _tag("p", text=say(explained)),
        _chart(ranked, say(Words("Ratings"))),
        _tag("h2", text=say(Words("Head to head"))),
        _tag("p", text=say(cross_table_caption())),
        _table(cross_table_rows(ranked), language),
        _tag("h2", text=say(Words("The code that played"))),
        *_code(tournament, language),
        _tag("h2", text=say(Words("To play it again"))),
        *_rounds(tournament, language),
    )
    page = _tag("html", head, body, lang=language.code)
    return f"<!doctype html>\n{tostring(page, encoding='unicode', method='html')}\n"


def _tag(tag: str, /, *children: Element, text: str | None = None, **attributes: object) -> Element:
    """Make an element. An `_` in an attribute's name becomes `-`, or at its end nothing."""
    named = {key.rstrip("_").replace("_", "-"): str(value) for key, value in attributes.items()}
    element = Element(tag, named)
    element.text = text
    element.extend(children)
    return element


def _table(rows: Rows, language: Language) -> Element:
    lines = (
        _tag("tr", *(_tag("td" if number else "th", text=language.say(cell)) for cell in row))
        for number, row in enumerate(rows)
    )
    return _tag("div", _tag("table", *lines))


def _chart(ranked: Sequence[Standing], label: str) -> Element:
    """Draw the ratings and their bounds, in percentages so that text keeps its size on a phone."""
    least = min(row.rating.low for row in ranked)
    span = max(row.rating.high for row in ranked) - least or 1

    def x(elo: float) -> str:
        return f"{2 + 96 * (elo - least) / span:.2f}%"

    height = _ROW_PX * len(ranked)
    marks = [
        _tag("line", class_="zero", x1=x(0), x2=x(0), y1=0, y2=height),
        _tag("text", text="0", x=x(0), y=height + 16, text_anchor="middle"),
    ]
    for number, (name, (elo, low, high)) in enumerate((row.name, row.rating) for row in ranked):
        y = _ROW_PX * number + 30
        start, anchor = (high, "end") if elo - least > span / 2 else (low, "start")
        caption = _tag("text", x=x(start), y=y - 11, text_anchor=anchor, text=name)
        caption.append(_tag("tspan", text=f"\u200e {_signed(elo)}", font_weight="bold"))
        marks += caption, _tag("line", class_="bounds", x1=x(low), x2=x(high), y1=y, y2=y)
        marks.append(_tag("circle", cx=x(elo), cy=y, r=5))
    return _tag("svg", *marks, height=height + 22, role="img", aria_label=label)


def _code(tournament: Tournament, language: Language) -> Iterator[Element]:
    """List each entry's strategy, and the hash of each of its files."""
    header = tournament.rounds[-1].header
    lines = []
    for entry, (name, strategy) in enumerate(header.entries):
        hashes = header.code[entry] if header.code else {}
        lines.append((name, strategy))
        lines += [("", f"{file}: SHA-256 {sha256}") for file, sha256 in hashes.items()]
    yield _terms(lines, language)
    for words in unhashed_note(tournament):
        yield _tag("p", text=language.say(words))


def _rounds(tournament: Tournament, language: Language) -> Iterator[Element]:
    """List the options of each round, which play it again when they are given in this order."""
    for number, (header, _) in enumerate(tournament.rounds, 1):
        if len(tournament.rounds) > 1:
            yield _tag("h3", text=language.say(Words("Round {number}", number=number)))
        yield _terms(_options(header), language)


def _options(header: RoundHeader) -> Iterator[tuple[str, object]]:
    for name, strategy in header.entries:
        yield "--entry", f"{name}={strategy}"
    if header.gauntlet is not None:
        yield "--gauntlet", header.entries[header.gauntlet][0]
    for key, value in header.rules.items():
        yield "--rule", f"{key}={value}".lower()
    yield "--players", header.players
    yield "--games", header.games
    yield "--seed", header.seed
    yield "--max-moves", header.max_moves
    yield "--batch", header.batch
    yield "--start-time", header.start_time
    yield "--move-time", header.move_time
    yield "--game-time", header.game_time


def _terms(pairs: Iterable[tuple[str, object]], language: Language) -> Element:
    terms = _tag("dl")
    for term, value in pairs:
        terms.append(_tag("dt", _tag("code", text=language.say(term))))
        terms.append(_tag("dd", text=language.say(str(value))))
    return terms
