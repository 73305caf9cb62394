"""Reviews one player's game: the network names the suspects, and playouts give the verdicts.

Work is counted in rounds of playouts, never in time, so a record always gives the same review.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence

from msgspec.structs import replace

from p2pcards.bots.burn.expert.judge import Judge
from p2pcards.bots.burn.expert.playouts import share_beaten
from p2pcards.bots.burn.expert.weights import shipped_layers
from p2pcards.games.burn.game import Burn
from p2pcards.games.records import Record
from p2pcards.games.table_notes import stand_in_moves
from p2pcards.review.burn.findings import DOUBTFUL, BurnFindings, JudgedMove
from p2pcards.review.burn.first_look import Opinion, opinions
from p2pcards.review.burn.reasons import reason_for
from p2pcards.review.burn.trial import UNCONFIRMED, Trial, memories

CHECKED_TABLES = tuple((players, Burn.settle_rules(players, {})) for players in (2, 4))
"""The sizes and rules at which the benchmark `coach` has checked the verdicts."""
_SUSPECT_LOSS = 0.75 * DOUBTFUL
_MOST_SUSPECTS = 30
_ROUNDS = 90
_CARDS_AT_FULL_ROUNDS = 104  # with more, each move is dearer
_GUESSES_FOR_A_REASON = 200
_DIGITS = 4


def review(record: Record, you: int) -> Iterator[BurnFindings]:
    """Yield the findings as they grow: first with the chart, and last with the verdicts."""
    end, players = record.replay(), len(record.players)
    judge = Judge(shipped_layers(), players, end.rules)
    own = opinions(record, judge, {you})
    chart = [(opinion.seq - 1, round(opinion.chance, _DIGITS)) for opinion in own]
    if end.places[you] is not None:
        chart.append((len(record.moves), share_beaten(end.places, you)))
    findings = BurnFindings(you, 0, chart, [], 0, (players, end.rules) in CHECKED_TABLES)
    yield findings

    by_a_bot = stand_in_moves(record)
    chosen = [opinion for opinion in own if opinion.seq not in by_a_bot and opinion.had_choice]
    others = [opinion for opinion in own if opinion.seq in by_a_bot]
    others += opinions(record, judge, set(range(players)) - {you})
    # Each has a budget of its own, so that the verdicts do not depend on what the others held.
    own_trials, other_trials = _suspects(record, chosen), _suspects(record, others)
    for half, trials in enumerate((own_trials, other_trials)):
        for share in _play_rounds(trials.values(), judge, len(record.deck)):
            findings = replace(findings, progress=max(findings.progress, (half + share) / 2))
            yield findings

    trials = own_trials | other_trials
    losses = [(opinion, _loss(opinion, trials.get(opinion.seq))) for opinion in chosen + others]
    yield replace(
        findings,
        progress=1,
        moves=[_judged(opinion, trials.get(opinion.seq)) for opinion in chosen],
        luck=round(_luck(chart[-1][1] if chart else 0.5, you, losses), _DIGITS),
    )


def _suspects(record: Record, made: Sequence[Opinion]) -> dict[int, Trial]:
    worst = sorted(made, key=lambda opinion: -opinion.loss)[:_MOST_SUSPECTS]
    suspects = {opinion.seq: opinion for opinion in worst if opinion.loss >= _SUSPECT_LOSS}
    seqs_of = defaultdict(set)
    for seq, opinion in suspects.items():
        seqs_of[opinion.move.player or 0].add(seq)
    return {
        seq: Trial(suspects[seq], memory)
        for player, seqs in seqs_of.items()
        for seq, memory in memories(record, player, seqs)
    }


def _play_rounds(trials: Collection[Trial], judge: Judge, cards: int) -> Iterator[float]:
    """Spend one budget on the worst suspects first. Yield how far that is, always short of 1."""
    rounds = _ROUNDS * _CARDS_AT_FULL_ROUNDS // max(cards, _CARDS_AT_FULL_ROUNDS)
    for done in range(1, rounds + 1):
        still_open = [trial for trial in trials if trial.is_open]
        if not still_open:
            return
        max(still_open, key=lambda trial: trial.estimate).play_a_round(judge)
        yield max(done / (rounds + 1), 1 - len(still_open) / len(trials))


def _loss(opinion: Opinion, trial: Trial | None) -> float:
    loss = trial.loss if trial else min(opinion.loss, UNCONFIRMED)
    return round(min(loss, opinion.chance), _DIGITS)


def _judged(opinion: Opinion, trial: Trial | None) -> JudgedMove:
    loss = _loss(opinion, trial)
    best, reason = opinion.best if loss else opinion.move, None
    if trial and loss >= DOUBTFUL:
        guesses = [position.game for position in trial.guesses(_GUESSES_FOR_A_REASON)]
        reason = reason_for(best, opinion.move, guesses)
    chance = round(opinion.chance, _DIGITS)
    return JudgedMove(opinion.seq, chance, opinion.move.to_json(), best.to_json(), loss, reason)


def _luck(result: float, you: int, losses: Sequence[tuple[Opinion, float]]) -> float:
    """Return the part of the result that nobody's errors account for.

    Equals start at a half. Each error moves some chance from its maker to the others still in.
    """
    luck = result - 0.5
    for opinion, loss in losses:
        if opinion.move.player == you:
            luck += loss
        elif you in opinion.still_in:
            luck -= loss / (len(opinion.still_in) - 1)
    return luck
