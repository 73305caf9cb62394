"""Whether a finished game's record is the game that this peer signed for, and was shown."""

from p2pcards.base.words import Words
from p2pcards.games.moves import STOP, IllegalMove
from p2pcards.games.records import Record
from p2pcards.games.table_notes import is_time_up
from p2pcards.table.deal import proof
from p2pcards.table.deal.terms import BadProof, SignedGame
from p2pcards.table.player.view_check import ViewCheck


def check_record(
    record: Record, signed: SignedGame, views: ViewCheck
) -> tuple[tuple[int | None, ...], Words | None]:
    """The places, and any way in which the record is not the game that was shown."""
    game = record.start()
    mismatch: Words | None = None
    try:
        if not signed.saved:
            proof.check_deal(record)
    except BadProof as bad:
        mismatch = bad.words
    for seq, move in enumerate((None, *record.moves)):
        try:
            if move:
                game.apply(move)
        except IllegalMove as illegal:
            why = Words("Move {seq} was illegal. {why}", seq=seq, why=illegal.words)
            return tuple(game.places), mismatch or why
        if not mismatch and not views.agrees_with(game, seq):
            mismatch = Words(
                "The cards that you were shown after move {seq} are not those of the deal.", seq=seq
            )
    if not mismatch and (not game.over or _is_stopped_early(record, signed)):
        mismatch = Words("The host ended the game before its time.")
    return tuple(game.places), mismatch


def is_record_of(record: Record, signed: SignedGame) -> bool:
    """Whether a record from another peer is of this deal, played to its end."""
    if signed.saved:
        deal = signed.terms.game, signed.rules, signed.saved.deck
        is_this_deal = (record.game, record.rules, record.deck) == deal
        is_this_deal &= proof.has_players_of(record, signed)
    else:
        try:
            is_this_deal = proof.check_deal(record).text == signed.text
        except BadProof:
            return False
    return is_this_deal and record.replay().over


def _is_stopped_early(record: Record, signed: SignedGame) -> bool:
    moves, options = record.moves, signed.options
    is_by_clock = bool(options.minutes) and is_time_up(record)
    return moves[-1:] == (STOP,) and len(moves) <= (options.max_moves or 0) and not is_by_clock
