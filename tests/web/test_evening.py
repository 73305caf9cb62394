"""A whole evening on two phones, at a real laptop that only serves them."""

import pytest

from tests.web.pages import Page, play_on, serve

pytestmark = pytest.mark.xdist_group("web")


def test_phones_see_the_loser_the_finale_and_the_league_and_a_restart_loses_none(party):
    laptop, url = serve(party, command="watch")
    options = "--pace", 0, "--first-to", 2, "--no-discovery", "--port", 0
    chooser = party.start("Cy", *options, "--connect", laptop.address)  # `watch` takes none
    chooser.wait_for("host")
    chooser.quit()
    chooser.finish()
    pages, games = [Page(url, "Mei"), Page(url, "Bo")], 0
    while pages[0].wait_for(lambda scene: scene["body"])["kind"] != "finale":
        for page in pages:
            page.do("ready")
        names = pages[0].wait_for_body("burn")["table"]["names"]
        assert sum(name.startswith("☹") for name in names) == min(games, 1)
        play_on(pages, lambda games=games: len(laptop.seen("result")) > games)
        games += 1
        for page in pages:
            page.wait_for(lambda scene: scene["body"].get("waiting"))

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

    laptop.kill()
    url = serve(party, command="watch")[1]
    stranger = Page(url, "Zed")
    assert stranger.wait_for_body("lobby")["league"] is None
    back = Page(url, winner)
    (row,) = back.wait_for(lambda scene: scene["body"].get("league"))["rows"]
    assert (row["figures"], row["is_you"], row["change"]) == (best["figures"], True, "")
