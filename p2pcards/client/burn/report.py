"""A review of Burn in words."""

from collections import Counter
from collections.abc import Iterator

from p2pcards.base.words import Words
from p2pcards.client.burn.words import BurnWords, cards_to_choose_from
from p2pcards.client.game.report import Mark, Report, Section, chart_of, percent
from p2pcards.client.naming import Spelling, by_rank, cards_counted
from p2pcards.games.game import Json
from p2pcards.games.records import Record
from p2pcards.review.burn.findings import BurnFindings, JudgedMove, Reason

_WORST_MOVES = 3
_MOST_CARDS_NAMED = 12
_VERDICTS = {
    "doubtful": Words("doubtful"),
    "mistake": Words("a mistake"),
    "blunder": Words("a blunder"),
}


def report(findings: BurnFindings, record: Record, spelling: Spelling) -> Report:
    words = BurnWords(record.players, record.rules, findings.player, spelling)
    worst = findings.worst(_WORST_MOVES)
    title = Words("Your chance of winning")
    if len(record.players) > 2:
        title = Words("The share of the others that you could expect to beat")
    marks = (Mark(move.seq - 1, str(number)) for number, move in enumerate(worst, 1))
    chart = chart_of(title, findings.chart, *marks)
    if findings.progress < 1:
        return Report(chart, [])
    moves = [_worst_move(number, move, record, words) for number, move in enumerate(worst, 1)]
    summary = Section(Words("Luck and errors"), list(_summary(findings)))
    return Report(chart, [summary, *moves])


def _summary(findings: BurnFindings) -> Iterator[Words]:
    luck, cost = round(100 * findings.luck), round(100 * sum(move.loss for move in findings.moves))
    good = Words("Good luck gave you {luck} points of chance, and your errors cost {cost}.")
    bad = Words("Bad luck cost you {luck} points of chance, and your errors cost {cost}.")
    yield (bad if luck < 0 else good).filled(luck=abs(luck), cost=cost)
    verdicts = Counter(move.verdict for move in findings.moves)
    yield Words(
        "Choices: {all}. Good: {good}. Doubtful: {doubtful}. Mistakes: {mistakes}. "
        "Blunders: {blunders}.",
        all=len(findings.moves),
        good=verdicts["good"],
        doubtful=verdicts["doubtful"],
        mistakes=verdicts["mistake"],
        blunders=verdicts["blunder"],
    )
    if not findings.is_checked:
        yield Words("The review has not been checked for these rules and this many players.")


def _worst_move(number: int, move: JudgedMove, record: Record, words: BurnWords) -> Section:
    view = record.first_moves(move.seq - 1).replay().view(words.you)
    heading = Words(
        "{number}. Move {seq} was {verdict}: your chance fell from {before} to {after}",
        number=number,
        seq=move.seq,
        verdict=_VERDICTS[move.verdict],
        before=percent(move.chance),
        after=percent(move.chance - move.loss),
    )
    choice = Words(
        "You chose to {made}. It was better to {best}.",
        made=words.offer(move.move, view),
        best=words.offer(move.best, view),
    )
    reasons = [_reason(move.reason, words)] if move.reason else []
    return Section(
        heading, [_position(view, move.move["player"], words), choice, *reasons], move.seq
    )


def _position(view: Json, you: int, words: BurnWords) -> Words:
    own = sorted(cards_to_choose_from(view, you), key=by_rank)
    cards = words.cards(own) if len(own) <= _MOST_CARDS_NAMED else cards_counted(len(own))
    if view["laying_out"]:
        return Words("You were dealt {cards}.", cards=cards)
    if not view["pile"]:
        return Words("You had {cards}, and the pile was empty.", cards=cards)
    return Words(
        "You had {cards}. The pile had {pile}, with {top} on top.",
        cards=cards,
        pile=cards_counted(len(view["pile"])),
        top=words.cards(view["pile"][-1:]),
    )


def _reason(reason: Reason, words: BurnWords) -> Words:
    half = len(reason.cards) // 2
    return {
        "goes_out": Words("That plays your last cards."),
        "stops_rival": Words(
            "That cuts {rival}'s chance of going out at once from {worse} to {better}."
        ),
        "traps": Words("That raises {rival}'s risk of taking the pile from {worse} to {better}."),
        "plays_again": Words("That gives you another turn."),
        "spares_the_pile": Words("You did not have to take {counted}."),
        "takes_cheaply": Words("That takes {counted}, and saves {cards}."),
        "burns": Words("That burns a pile of {counted}, which you then never have to take."),
        "keeps_wild": Words("That saves {cards}, which can go on anything."),
        "sheds_more": Words("That gets rid of {counted} at once."),
        "keeps_higher": Words("That gets rid of a lower rank, and saves {cards}."),
        "keeps": Words("That saves {cards} for later."),
        "lays_up": Words("That saves {up} for the end of the game, and leaves {held} in hand."),
        "splits_evenly": Words("That shares the best cards between your hands."),
    }[reason.kind].filled(
        rival=words.names[reason.rival],
        better=percent(reason.shares[0]),
        worse=percent(reason.shares[1]),
        counted=cards_counted(reason.count),
        cards=words.cards(reason.cards),
        up=words.cards(reason.cards[:half]),
        held=words.cards(reason.cards[half:]),
    )
