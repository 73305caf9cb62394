"""Faults to plant in the real code, to show that the simulator would catch them."""

from dataclasses import replace
from unittest.mock import patch

from msgspec import structs

from p2pcards.client import table_scenes
from p2pcards.client.interaction import pages
from p2pcards.games.burn.game import Burn
from p2pcards.table.core.record_transfer import RecordSender
from p2pcards.table.departure import Departure
from p2pcards.table.lobby.presence import OwnMember
from p2pcards.table.lobby.result_exchange import ResultExchange
from p2pcards.table.lobby.scorekeeper import Scorekeeper
from p2pcards.table.other_games import GivenUpGame
from p2pcards.table.player.host_wait import HostWait
from p2pcards.table.raft import election, replication
from p2pcards.table.raft.early_view import EarlyViewReceiver
from p2pcards.table.raft.log import GameLog
from p2pcards.table.referee.arbiter import Arbiter
from p2pcards.table.referee.position import Position
from p2pcards.table.referee.race import Race
from p2pcards.table.referee.sealed_deal import own_share


def commit_one_copy_short():
    return patch.object(replication, "majority", lambda voters: max(1, voters // 2))


def vote_not_saved():
    def promise(log, term, vote):
        log.term, log.vote = term, vote

    return patch.object(GameLog, "promise", promise)


def synced_too_soon():
    real = GameLog.write

    def write(log, after, entries):
        real(log, after, entries)
        log.synced = log.last
        log._ctx._synced = log._ctx._stores

    return patch.object(GameLog, "write", write)


def share_with_vote():
    real = election.Election._answer

    def answer(self, candidate, request):
        real(self, candidate, request)
        log = self._log
        if log.last and (share := own_share(self._ctx.identity, log, log.last)):
            self._ctx.send(candidate, share)

    return patch.object(election.Election, "_answer", answer)


def stale_answers_stand():
    return patch.object(Position, "stands_from", lambda position, seat: max(0, position.seq - 1))


def seeds_before_the_commit():
    real = Arbiter._make

    def make(arbiter, *args, **marks):
        real(arbiter, *args, **marks)
        if arbiter._position.game.over:
            arbiter._play_on()

    return patch.object(Arbiter, "_make", make)


def drawn_card_in_an_early_view():
    return patch.object(Burn, "turns_up", lambda game, move: False)


def early_view_before_the_sync():
    return patch.object(EarlyViewReceiver, "_commit_once_synced", EarlyViewReceiver._commit)


def host_leaves_with_the_result():
    return patch.object(Departure, "note_result", lambda departure, match: None)


def bot_waits_for_ever():
    return patch.object(HostWait, "_why_to_give_up", lambda wait: None)


def disk_not_checked():
    return patch.object(OwnMember, "check_disk", lambda own, then: then())


def record_not_handed_over():
    return patch.object(RecordSender, "answer", lambda sender, to, request: None)


def given_up_for_good():
    return patch.object(GivenUpGame, "result", lambda game: None)


def jump_sets_off_polls():
    real = Race.enter

    def enter(race, entrant):
        real(race, replace(entrant, is_jump=False))
        real(race, entrant)

    return patch.object(Race, "enter", enter)


def stuck_game_offers_no_way_out():
    real = table_scenes.attendance_actions

    def actions(*args):
        return (action for action in real(*args) if action.id != "give_up")

    return patch.object(table_scenes, "attendance_actions", actions)


def page_cannot_be_closed():
    return patch.object(pages, "CLOSE", structs.replace(pages.CLOSE, keys=()))


def results_not_exchanged():
    return patch.object(ResultExchange, "hear_list", lambda exchange, sender, results: None)


def evening_not_stored():
    return patch.object(Scorekeeper, "_store", lambda keeper: None)


EVENING_FAULTS = {fault.__name__: fault for fault in (results_not_exchanged, evening_not_stored)}
"""These show only in an evening of several games."""
FAULTS = {
    fault.__name__: fault
    for fault in (
        commit_one_copy_short,
        vote_not_saved,
        synced_too_soon,
        share_with_vote,
        stale_answers_stand,
        seeds_before_the_commit,
        drawn_card_in_an_early_view,
        early_view_before_the_sync,
        host_leaves_with_the_result,
        bot_waits_for_ever,
        disk_not_checked,
        record_not_handed_over,
        given_up_for_good,
        jump_sets_off_polls,
        stuck_game_offers_no_way_out,
        page_cannot_be_closed,
    )
}
