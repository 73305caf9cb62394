"""Browsers' seats at real tables, worked through the page's protocol."""

import json
import re
import time

import pytest

from p2pcards import new_record, read_record, write_record
from p2pcards.client.naming import SUIT_SIGNS
from tests.web.deals import short_egyptian
from tests.web.pages import Page, play_on, refusal, serve, token_in
from tests.whole.peers import until

# One at a time, or another test could take the usual port while a server restarts.
pytestmark = pytest.mark.xdist_group("web")

SUITS = {sign: suit for suit, sign in SUIT_SIGNS.items()}


def cards_in(data):
    """In any spelling that a page is sent."""
    text = json.dumps(data, ensure_ascii=False)
    signed = re.findall(r"(10|[2-9JQKA])([♠♥♦♣])", text)
    coded = re.findall(r"\b[2-9TJQKA][SHDC]\b", text)
    return {*coded, *(rank.replace("10", "T") + SUITS[sign] for rank, sign in signed)}


def fan_of(page):
    return [each["card"] for each in page.wait_for_body("burn")["table"]["own"]["fan"]]


def seen_by(record, seat):
    """After each move, every card that the seat has been shown so far."""
    game = record.start()
    seen = [cards_in(game.view(seat))]
    for move in record.moves:
        game.apply(move)
        seen.append(seen[-1] | cards_in([game.view(seat), game.last()]))
    return seen


def test_a_page_is_sent_only_what_its_seat_may_see_and_nothing_of_it_is_stored(party):
    server, url = serve(party, "--games", 1, command="watch")
    mei = Page(url, "Mei")
    mei.wait_for_body("lobby")
    pages = {"Mei": mei, "Bo": Page(url, "Bo"), "TV": Page(url, "TV", watching=True)}
    mei.wait_for(lambda scene: len(scene["body"]["players"]) == 4)
    mei.do("settings")
    mei.wait_for_body("settings")
    while '"0 ms"' not in (before := json.dumps(mei.scene["body"])):
        mei.do("previous_value", "pace_ms")
        mei.wait_for(lambda scene, before=before: json.dumps(scene["body"]) != before)
    mei.do("close")
    for page in (mei, pages["Bo"]):
        page.wait_for(lambda scene: '"0 ms"' in json.dumps(scene["body"].get("plays")))
        page.do("ready")
    play_on(pages.values(), lambda: server.seen("result"))
    assert server.finish() == 0, server.describe()

    record = read_record(server.record)
    assert record.rules["decks"] == 1, "so that a card names itself"
    for name, page in pages.items():
        page.wait_for_body("results")
        seen = seen_by(record, record.players.index(name) if name != "TV" else None)
        seq, sent = 0, set()
        for at, (turn, parts) in enumerate(page.traffic):
            seq = turn["seq"] if turn else seq
            if parts.get("body", {}).get("ending"):  # it turns up the cards that were left
                # The result may overtake the last moves, but no move may come after it.
                assert not any(later for later, _ in page.traffic[at:])
                break
            sent |= cards_in({key: part for key, part in parts.items() if key != "labels"})
            assert sent <= seen[seq], (name, seq)
        assert len(sent) > 20
        others = [other for other in pages.values() if other is not page]
        assert not any(one.secret in json.dumps(page.traffic) for one in others)
    assert len(list(server.home.glob("keys/*"))) == len(list(server.home.glob("games/*"))) == 1


def test_seats_link_to_machines_and_not_to_each_other(party, tmp_path):
    log = tmp_path / "log.txt"
    _, url = serve(party, "--players", 4, "--pace", 0, "--log", log)
    for page in [Page(url, name) for name in ("Mei", "Bo", "Cy")]:
        page.wait_for_body("burn")
    time.sleep(1)  # peers are introduced to each other twice a second
    lines = log.read_text(encoding="utf-8")
    ends = lines.count("handshake -> up") - len(re.findall("(up|doubted) -> closed", lines))
    assert ends == 2 * 3


def test_a_page_that_stays_away_gets_a_stand_in_and_then_its_seat_back(party):
    server, url = serve(party, "--players", 3, "--pace", 0, "--stand-in", 0.2)
    mei, bo = Page(url, "Mei"), Page(url, "Bo")
    fan_of(mei), fan_of(bo)
    seat = server.wait_for("start")["players"].index("Mei")
    mei.hang_up()
    until(lambda: any(each["stood_in"] == [seat] for each in server.seen("seats")))
    play_on([bo], lambda: "(stand-in)" in str(bo.scene["body"]))
    back = Page(url, "Mei", mei.secret, returning=True)
    until(lambda: server.seen("seats")[-1]["stood_in"] == [])
    assert back.wait_for(lambda _: back.game)["seat"] == seat


def test_a_page_that_falls_silent_holds_up_no_race_and_is_cut_off_until_it_asks_again(party):
    server, url = serve(party, *short_egyptian(party.folder, "Bo"), "--stand-in", 0.2)
    mei, bo = Page(url, "Mei"), Page(url, "Bo")
    play_on([mei], lambda: all(p.scene.get("seq") == 2 for p in (mei, bo)))
    bo.is_silent = True
    mei.say({"type": "drew", "scene": mei.scene["number"], "at": time.perf_counter()})
    mei.act("tap")
    assert [tap["player"] for tap in server.wait_for("race")["taps"]] == [1]
    assert not any(each["stood_in"] for each in server.seen("seats"))
    until(lambda: any(each["stood_in"] == [2] for each in server.seen("seats")))
    until(lambda: bo.is_cut_off, patience_s=20)
    assert not bo.ending, "or it would not ask again"
    back = Page(url, "Bo", bo.secret, returning=True)
    until(lambda: server.seen("seats")[-1]["stood_in"] == [])
    assert back.wait_for(lambda _: back.game)["seat"] == 2


def test_a_second_tab_takes_the_seat_and_the_first_is_told(party):
    _, url = serve(party, "--players", 2, "--pace", 0)
    first = Page(url, "Mei")
    cards = fan_of(first)
    assert fan_of(Page(url, "Mei", first.secret)) == cards
    assert first.wait_for_ending()["kind"] == "moved"


def test_a_page_that_left_comes_back_only_when_asked_to(party):
    _, url = serve(party, command="watch")
    mei = Page(url, "Mei")
    mei.wait_for_body("lobby")
    offered = {(one["id"], one["target"]) for one in mei.scene["actions"]}
    assert offered.isdisjoint({("remove", "Ann"), ("open_table", ""), ("stop_serving", "")})
    mei.do("leave")
    mei.do("yes")
    assert mei.wait_for_ending()["why"]["en"] == "You left the table."
    assert "You left" in refusal(url, secret=mei.secret, token=token_in(url), returning=True)
    Page(url, "Mei", mei.secret).wait_for_body("lobby")


@pytest.mark.parametrize("has_left", [True, False])
def test_just_watch_on_the_first_screen_gives_a_seat_s_cards_to_a_bot(party, has_left):
    _, url = serve(party, "--players", 3, "--pace", 0)
    mei, _ = Page(url, "Mei"), Page(url, "Bo")
    fan_of(mei)
    if has_left:
        mei.do("leave")
        mei.do("yes")
        mei.wait_for_ending()
    mei = Page(url, "Mei", mei.secret, watching=True)
    mei.wait_for(lambda scene: mei.offers("take_seat_back") and scene["you"]["is_watching"])
    mei = Page(url, "Mei", mei.secret)
    mei.wait_for(lambda scene: mei.offers("resign") and not scene["you"]["is_watching"])


def test_a_new_name_on_the_first_screen_is_taken_by_a_browser_that_has_a_seat(party):
    _, url = serve(party, command="watch")
    mei = Page(url, "Mei")
    mei.wait_for_body("lobby")
    Page(url, "Lu", mei.secret).wait_for(lambda scene: scene["you"]["name"] == "Lu")
    assert refusal(url, " ", secret=mei.secret) == "Type your name first."


def test_three_laptops_outlive_the_one_that_serves_and_its_phones_come_back(party):
    deal = party.folder / "deal.jsonl"
    write_record(new_record("burn", ["Ann", "Bo", "Cy", "Mei", "Lu"], seed=3), deal)
    server, url = serve(party, "--from", deal, "--players", 5, "--pace", 0)
    server.wait_for("host")
    bo, _ = (party.start(n, "--connect", server.address, "--port", 0) for n in ("Bo", "Cy"))
    server.arguments += ["--connect", bo.address]
    pages = [Page(url, name) for name in ("Mei", "Lu")]
    hands = list(map(fan_of, pages))
    bo.wait_for("move", 3)
    server.kill()
    until(lambda: bo.host in ("Bo", "Cy"), describe=bo.describe)

    server.arguments.remove("--web")  # as if it had been switched on in the lobby
    assert party.restart(server).wait_for("web")["url"] == url
    pages = [Page(url, "?", page.secret, returning=True) for page in pages]
    assert list(map(fan_of, pages)) == hands
    play_on(pages, lambda: len(bo.seen("move")) > 12)


def test_a_race_goes_by_the_pages_stamps_and_waits_for_their_answers(party):
    server, url = serve(party, *short_egyptian(party.folder, "Bo"))
    mei, bo = Page(url, "Mei"), Page(url, "Bo")
    play_on([mei], lambda: all(p.scene.get("seq") == 2 for p in (mei, bo)))
    drawn_at = time.perf_counter()
    bo.polled = lambda poll: bo.act("tap", at=drawn_at + 0.49)  # made first, and sent last
    for page in (mei, bo):
        page.say({"type": "drew", "scene": page.scene["number"], "at": drawn_at})
    time.sleep(max(0, drawn_at + 0.5 - time.perf_counter()))
    mei.act("tap", at=drawn_at + 0.5)
    assert [tap["player"] for tap in server.wait_for("race")["taps"]] == [2, 1]


def test_a_page_can_take_a_lesson_and_see_the_last_game_again(party):
    _, url = serve(party, "--players", 2, "--pace", 0, "--max-moves", 4, "--games", 2)
    mei = Page(url, "Mei")
    play_on([mei], lambda: mei.offers("replay"))
    mei.do("replay")
    mei.do("leap_on")
    mei.wait_for(lambda scene: scene["bar"]["status"] == ["move 5 of 5", "Mei"])
    mei.do("end")
    mei.do("learn", "burn")
    mei.wait_for(lambda scene: "lay three" in (scene["guide"] or ""))
    mei.do("move")
    mei.wait_for(lambda scene: "An empty pile" in scene["guide"])
    mei.do("end")
    mei.wait_for_body("results")
