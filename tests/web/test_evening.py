"""A whole evening on two phones, at a real laptop that only serves them."""

import time

import pytest

from tests.web.pages import Page, play_on, serve

pytestmark = pytest.mark.xdist_group("web")


def restarted(party, laptop, pages):
    """Kill the laptop between games. The opener is the last to come back."""
    laptop.kill()
    laptop, url = serve(party, command="watch")
    bo = Page(url, "Bo", pages[1].secret)
    bo.wait_for(lambda scene: "goes on, with game 2" in (scene["body"].get("evening") or ""))
    mei = Page(url, "Mei", pages[0].secret)
    bo.wait_for(lambda scene: scene["body"]["opener"] == "Mei runs the table.")
    mei.wait_for(lambda scene: scene["body"].get("league"))
    assert [row["figures"][0] for row in mei.scene["body"]["league"]["rows"]] == ["1", "1"]
    return laptop, [mei, bo]


def test_phones_see_the_loser_the_finale_and_the_league_and_a_restart_loses_none(party):
    laptop, url = serve(party, command="watch")
    options = "--pace", 0, "--first-to", 2, "--no-discovery", "--port", 0
    chooser = party.start("Cy", *options, "--connect", laptop.address)  # `watch` takes none
    chooser.wait_for("host")
    chooser.quit()
    chooser.finish()
    pages, games = [Page(url, "Mei"), Page(url, "Bo")], 0
    while pages[0].wait_for(lambda scene: scene["body"])["kind"] != "finale":
        dealt_at = time.perf_counter()
        for page in pages:
            page.do("ready")
        names = pages[0].wait_for_body("burn")["table"]["names"]
        assert sum(name.startswith("☹") for name in names) == min(games, 1)
        play_on(pages, lambda at=dealt_at, laptop=laptop: laptop.seen("result", after=at))
        games += 1
        for page in pages:
            page.wait_for(lambda scene: scene["body"].get("waiting"))
        if games == 1:
            laptop, pages = restarted(party, laptop, pages)

    winner = laptop.wait_for("evening_won")["name"]
    finale = pages[1].wait_for(lambda scene: scene["body"]["awards"] and scene["body"])
    assert finale["podium"][0] == {
        "rank": 1,
        "place": "1st",
        "names": [winner],
        "points": "2 points",
    }
    assert "Biggest pick-up" in [award["title"] for award in finale["awards"]]
    best = finale["league"]["rows"][0]
    assert (best["name"], best["change"]) == (winner, "new")
    assert best["figures"] == [*map(str, (games, 2, games - 2, 2, 1)), "-"]
