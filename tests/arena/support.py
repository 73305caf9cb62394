import sys
from types import SimpleNamespace

from typer.testing import CliRunner

from p2pcards.arena.plan import Entry, Plan, Schedule
from p2pcards.arena.play.live_turn import GameInPlay, LiveSeat, LiveTurn
from p2pcards.arena.play.workers import play_games
from p2pcards.arena.results import GameResult, SeatResult, Thinking
from p2pcards.arena.scores.totals import Totals
from p2pcards.arena.simulation import label_of
from p2pcards.games.records import parse_record
from p2pcards_cli.main import build_app

# A test run in the background inherits an ignored SIGINT.
_MAIN = """import signal; signal.signal(signal.SIGINT, signal.default_int_handler)
from p2pcards_cli.main import main; main()"""
MAIN = [sys.executable, "-c", _MAIN]


def command(name, *arguments, **options):
    return CliRunner().invoke(build_app((name,)), [name, *map(str, arguments)], **options)


def live_turn(game, you, seed):
    """It follows the game as that is changed."""
    return LiveTurn(LiveSeat(GameInPlay(lambda: game), you, seed), due=True)


def plan_of(game, *strategies, games=1, players=None, **options):
    entries = tuple(Entry(label_of(each).rpartition(":")[2][:20], each) for each in strategies)
    return Plan(game, entries, players or len(entries), games, keep_records=True, **options)


def run(plan, **where):
    totals, games = Totals(plan), SimpleNamespace(results=[], reports=[], records={})
    for played in play_games(plan, **where):
        totals.add(played.result)
        games.results.append(played.result)
        games.reports += [str(report.words) for report in totals.new_reports(played)]
        games.records[played.result.number] = parse_record(played.record.encode())
    games.faults = [entry.faults for entry in totals.entries]
    return games


def made_up(entries, players, games, places, **options):
    """Totals of games that nobody plays: `places(deal, seats)` gives each one's."""
    plan = plan_of("burn", *["simple"] * entries, games=games, players=players, **options)
    schedule, totals = Schedule(plan), Totals(plan)
    for number in range(schedule.end):
        seats = schedule.seats(number)
        placed = zip(seats, places(schedule.deal_of(number).start, seats), strict=True)
        results = [SeatResult(entry, place, 0, Thinking()) for entry, place in placed]
        totals.add(GameResult(number, 0, False, results))
    return totals
