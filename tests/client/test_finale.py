"""The loser, the finale and the league, as every frontend is given them."""

import pytest
from msgspec.structs import replace

from p2pcards.client.evening.finale import podium_of
from p2pcards.client.evening.scores import Finale
from p2pcards.client.interaction.scene import Input
from p2pcards.table.core.events import Award, AwardsGiven, EveningWon, LeagueShown, Standing
from p2pcards.table.deal.terms import evening_id
from p2pcards_protocol.lobby import Evening, Score
from tests.cli.tables import NAMES, Player, deal, end_of, key_of, lobby_of, start_of, turn_of
from tests.client.buttons import Buttons
from tests.client.test_evening import changed, told

TONIGHT = Evening(bytes(16), 0)
ID = evening_id(TONIGHT)
SCORES = tuple(Score(n, 4, 1, p, key_of(n)) for n, p in zip(NAMES, (7, 12, 4, 1, 0), strict=False))
AWARDS = (
    Award("quickest tap", "Cy", 211.6),
    Award("closest race", "Ann", 0.4, "Bo"),
    Award("biggest pile", "Bo", 19),
    Award("biggest pick-up", "Eli", 23),
    Award("comeback", "Bo", 14),
)
LEAGUE = LeagueShown(
    (
        Standing("Bo", 31, 12, 4, 58, 2, 27.9, 243.0, ID.hex(), 25.5),
        Standing("Zed", 9, 3, 1, 12, 1, 26.0, None),
        Standing("ann", 30, 8, 9, 41, 0, 24.96, 301.2, ID.hex(), 27.0),
        Standing("Cy", 2, 0, 1, 1, 0, 22.0, None, ID.hex()),
    )
)


def text(screen):
    return " ".join(screen.split())


def tonight(names=NAMES[:3]):
    return changed(lobby_of(names), evening=TONIGHT)


def won():
    shown = changed(lobby_of(NAMES[:5], scores=SCORES), evening=replace(TONIGHT, number=1))
    shown = replace(changed(shown, winner=SCORES[1]), winner=SCORES[1])
    return EveningWon(SCORES[1], ID, SCORES), shown


def ended(*places):
    game = deal("burn", len(places))
    return start_of(game, pace_ms=0), turn_of(game), replace(end_of(game), places=places)


@pytest.mark.parametrize(("places", "loser"), [((1, 3, 2), "☹ Bo came last."), ((1, 2, 2), None)])
def test_whoever_comes_last_alone_is_named(places, loser):
    shown = Buttons(*ended(*places)).scene.body.loser
    assert (shown and str(shown)) == loser
    assert ("came last" in Player().hear(*ended(*places))) == bool(loser)


@pytest.mark.parametrize("game", ["burn", "egyptian"])
def test_the_loser_wears_the_mark_through_the_next_game(game):
    game, ann = deal(game, 3), Player()
    screen = ann.hear(replace(start_of(game), loser=2), turn_of(game))
    assert ("☹ Cy" in screen, screen.count("☹")) == (True, 1)
    assert "L Cy" in ann.look(ascii_only=True)


def test_those_who_are_level_share_a_step_of_the_podium():
    scores = [Score(name, points=points) for name, points in zip(NAMES, (5, 9, 5, 1), strict=False)]
    assert [(step.rank, step.names) for step in podium_of(scores)] == [
        (1, ["Bo"]),
        (2, ["Ann", "Cy"]),
    ]


def test_a_won_evening_has_a_podium_and_its_awards_at_80_by_24_until_it_is_closed():
    ann = Player()
    screen = text(ann.hear(*ended(2, 1, 3), *won(), AwardsGiven(ID, AWARDS)))
    for part in ("Bo won the evening!", "1st · 12 points", "Then: Dee 1, Eli 0.", "Last game:"):
        assert part in screen
    for award in ("Quickest tap Cy 212 ms", "Ann beat Bo by a hair", "Bo won from 14 cards behind"):
        assert award in screen
    assert "Bo won the evening! Points: 12." in (lobby := ann.press("c"))
    assert "What we play" in lobby


@pytest.mark.parametrize("size", [(20, 5), (40, 12), (200, 60)])
def test_the_finale_names_the_winner_in_any_window(size):
    assert "Bo won the" in Player(size=size).hear(tonight(), *won(), AwardsGiven(ID, AWARDS))


def test_awards_may_come_first_and_those_of_another_evening_are_not_shown():
    early = Buttons(tonight(), AwardsGiven(ID, AWARDS), *won()).scene.body
    stale = Buttons(tonight(), AwardsGiven(bytes(16), AWARDS), *won()).scene.body
    assert (type(early), len(early.awards), stale.awards) == (Finale, 5, [])


def test_awards_are_told_in_words():
    buttons = Buttons(tonight(), *won(), way=Input.LINES)
    assert told(buttons, AwardsGiven(ID, AWARDS[3:4])) == ["Biggest pick-up: Eli, 23 cards."]


def test_only_those_who_are_here_are_in_the_league_with_what_tonight_changed():
    rows = Buttons(LEAGUE, tonight(), way=Input.TOUCH).scene.body.league.rows
    assert [(str(row.place), row.name, row.is_you, str(row.change)) for row in rows] == [
        ("1st", "Bo", False, "+2.4 ↑2"),
        ("3rd", "ann", True, "-2.0 ↓2"),
        ("4th", "Cy", False, "new"),
    ]
    assert Buttons(LEAGUE, tonight(["Ann"])).scene.body.league.rows[0].change == "-2.0 ↓2"
    assert Buttons(LEAGUE, lobby_of(["Dee"], "Dee")).scene.body.league is None


def test_what_tonight_changed_stays_through_the_finale_and_not_into_another_evening():
    assert Buttons(LEAGUE, tonight(), *won()).scene.body.league.rows[0].change == "+2.4 ↑2"
    later = changed(lobby_of(), evening=replace(TONIGHT, number=1))
    assert Buttons(LEAGUE, later).scene.body.league.rows[0].change == ""


def test_the_terminal_has_the_league_in_the_lobby_and_whole_on_a_page():
    ann = Player()
    assert "1st Bo 27.9 +2.4 ↑2" in text(ann.hear(LEAGUE, tonight()))
    assert "1st Bo 27.9 +2.4 ↑2 31 12 4 58 2 243 ms" in text(ann.press("L"))
    result = Player().hear(LEAGUE, *ended(2, 1, 3), tonight())
    assert "In the league you are 3rd, on 25.0 (-2.0 tonight)." in result
    said = Buttons(LEAGUE, tonight(), way=Input.LINES).press("league")
    assert said.startswith("1st Bo: rating 27.9 (+2.4 tonight), games 31, wins 12, last 4,")
