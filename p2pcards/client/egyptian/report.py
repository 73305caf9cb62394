"""A review of Egyptian World in words."""

from collections import Counter
from collections.abc import Iterator

from p2pcards.base.words import Words
from p2pcards.client.egyptian.patterns import PATTERNS
from p2pcards.client.game.report import Mark, Report, Section, chart_of
from p2pcards.client.game.words import GameWords
from p2pcards.client.naming import Spelling, cards_counted, listed, sentences
from p2pcards.games.records import Record
from p2pcards.review.egyptian.review import EgyptianFindings, Missed

_BIGGEST_MISSES = 3


def report(findings: EgyptianFindings, record: Record, spelling: Spelling) -> Report:
    words = GameWords(record.players, record.rules, findings.player, spelling)
    biggest = sorted(findings.missed, key=lambda miss: -miss.pile)[:_BIGGEST_MISSES]
    marks = (Mark(miss.seq, str(number)) for number, miss in enumerate(biggest, 1))
    misses = (_miss(number, miss, words) for number, miss in enumerate(biggest, 1))
    return Report(
        chart_of(Words("Your share of the cards"), findings.chart, *marks),
        [
            Section(Words("Reactions"), list(_reactions(findings, words))),
            Section(Words("Patterns"), [*_patterns(findings), *misses]),
            Section(Words("Fouls"), [_fouls(findings)]),
        ],
    )


def _reactions(findings: EgyptianFindings, words: GameWords) -> Iterator[Words]:
    for each in findings.reactions:
        yield Words(
            "{who}: usually {median} ms, and at best {best} ms. Taps: {taps}.",
            who=words.subject(each.player),
            median=round(each.median_ms),
            best=round(each.best_ms),
            taps=each.taps,
        )
    if all(each.player != findings.player for each in findings.reactions):
        yield Words("The record has no timed tap of yours.")


def _patterns(findings: EgyptianFindings) -> Iterator[Words]:
    yield Words(
        "You won {won}, were too slow for {lost}, and did not tap {missed}.",
        won=findings.won,
        lost=findings.lost,
        missed=len(findings.missed),
    )
    if kinds := Counter(miss.pattern for miss in findings.missed).most_common():
        counts = (Words("{name}: {value}", name=PATTERNS[kind].name, value=n) for kind, n in kinds)
        yield Words("Not tapped, by kind: {list}.", list=listed(counts))


def _miss(number: int, miss: Missed, words: GameWords) -> Words:
    shown = Words(
        "{number}. Move {seq} made {pattern}, {cards}, on a pile of {pile}.",
        number=number,
        seq=miss.seq,
        pattern=PATTERNS[miss.pattern].one,
        cards=words.cards(miss.cards),
        pile=cards_counted(miss.pile),
    )
    if miss.taken_by is None:
        return sentences(shown, Words("Nobody tapped it."))
    return sentences(shown, Words("{name} took it.", name=words.names[miss.taken_by]))


def _fouls(findings: EgyptianFindings) -> Words:
    if not findings.fouls:
        return Words("You made none.")
    cost = Words(
        "You made {count}, which cost you {cards}.",
        count=len(findings.fouls),
        cards=cards_counted(sum(foul.cards for foul in findings.fouls)),
    )
    barred = sum(not foul.cards for foul in findings.fouls)
    missed = Words("Times that you had no card to pay, and missed the next: {count}.", count=barred)
    return sentences(cost, missed if barred else None)
