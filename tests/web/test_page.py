"""Whole games in Chromium, by touch and by keyboard."""

import pytest

from p2pcards import read_record
from tests.web.chromium import LAPTOP, play_to_the_end
from tests.web.deals import HAND, badly_played, big_hand, jump_in_sight, short_burn, short_egyptian
from tests.web.pages import serve
from tests.whole.peers import until

pytestmark = pytest.mark.xdist_group("web")

RAISED = ".fan [aria-pressed=true] .card"
CAN_BE_TOUCHED = """all => all.map((button) => {
  const {x, y, width, height} = button.getBoundingClientRect();
  return document.elementFromPoint(x + width / 2, y + height / 2)?.closest("button") === button;
})"""
IS_RAISED_FROM_STACK = """([count, stack]) => stack.ariaPressed === "true" &&
  document.querySelectorAll("[data-size=spread] [aria-pressed=true]").length === count"""
TOUCH_AS_SOON_AS_IT_COMES = """() => {
  const before = document.querySelector(".log").textContent;
  const watcher = new MutationObserver(() => {
    const button = document.querySelector("[data-action=move]");
    if (!button || document.querySelector(".log").textContent === before) return;
    watcher.disconnect();
    button.click();
  });
  watcher.observe(table, {childList: true, subtree: true});
}"""
TOUCH_ON_A_PATTERN = """() => {
  const ranks = [...document.querySelectorAll(".slot .card")].map((one) => one.dataset.card[0]);
  const landing = new PointerEvent("pointerdown", {bubbles: true});
  const pile = document.querySelector("[data-action=tap]");
  return ranks.slice(0, -1).includes(ranks.at(-1)) && pile.dispatchEvent(landing);
}"""
NOTE_FOOTERS = """() => {
  window.footers = new Set();
  const offered = () => [...document.querySelectorAll("footer button")].map(b => b.dataset.action);
  const note = () => footers.add(offered().join());
  new MutationObserver(note).observe(table, {childList: true, subtree: true});
}"""


def moves_of(server, name):
    """Those that no stand-in made."""
    server.finish()
    seat = read_record(server.record).players.index(name)
    moves = server.seen("move")
    return [move for move in moves if move["player"] == seat and "stand_in" not in move]


def test_a_game_of_burn_by_touch_with_a_reload_in_the_middle(party, phone):
    server, url = serve(party, *short_burn(party.folder))
    mei = phone(url).sit("Mei")
    mei.page.wait_for_selector(".prompt[data-due]")
    hand = mei.hand()
    mei.page.reload()
    mei.page.wait_for_selector(".prompt[data-due]")
    assert mei.hand() == hand

    laid = mei.page.eval_on_selector_all(RAISED, "all => all.map(c => c.dataset.card)")
    mei.look()
    for count in (2, 3):
        mei.page.tap(f".fan [data-card='{laid[0]}']", position={"x": 10, "y": 20})
        until(lambda count=count: mei.page.locator(RAISED).count() == count)
    play_to_the_end(mei.page, lambda: mei.tap("move"))
    assert sorted(moves_of(server, "Mei")[0]["cards"]) == sorted(laid)
    assert "won" in mei.page.inner_text(".outcome")


def test_a_game_is_reviewed_by_touch_and_a_move_is_tried_again(party, phone):
    _, url = serve(party, *badly_played(party.folder), "--games", 2)
    mei = phone(url).sit("Mei")
    mei.wait_for("results")
    mei.tap("review")
    mei.page.wait_for_selector(".review svg.chart")
    mei.page.wait_for_selector("[data-action=retry]", timeout=90_000)
    assert "It was better to" in mei.page.inner_text(".review")
    mei.tap("retry")
    mei.page.wait_for_selector("text=Last time you chose")
    mei.tap("move")
    mei.page.wait_for_selector("text=Last time you chose", state="detached")
    mei.page.wait_for_selector(".prompt[data-due]")
    mei.tap("menu")
    mei.tap("end")
    mei.page.wait_for_selector(".review svg.chart")


def test_the_drill_times_a_touch_on_its_first_pattern(url, phone):
    mei = phone(url).sit("Drilled")
    mei.tap("menu")
    mei.tap("drill")
    mei.wait_for("egyptian")
    mei.look()
    mei.tap("move")
    mei.page.wait_for_function(TOUCH_ON_A_PATTERN)
    mei.page.wait_for_selector(r"text=/\d+ ms: \+\d+/")


def test_a_jump_counts_as_the_finger_lands_on_a_button_of_its_own(party, phone):
    server, url = serve(party, *jump_in_sight(party.folder))
    bo, mei = (phone(url).sit(name) for name in ("Bo", "Mei"))
    play = bo.page.wait_for_selector("[data-action=move][data-instant]").bounding_box()
    jump = mei.page.wait_for_selector("[data-action=jump][data-due]").bounding_box()
    assert jump["x"] + jump["width"] < play["x"]
    mei.page.dispatch_event("[data-action=jump]", "pointerdown", {"button": 0})
    bo.page.wait_for_selector(".log >> text=Mei jumped in with")
    assert [move["player"] for move in server.seen("move") if "jump_ms" in move] == [2]


@pytest.mark.parametrize("by", ["touch", "keyboard"])
def test_a_game_of_egyptian_world(party, phone, by):
    server, url = serve(party, *short_egyptian(party.folder))
    mei = phone(url, **(LAPTOP if by == "keyboard" else {})).sit("Mei")
    page = mei.page

    def move():
        cards = page.eval_on_selector_all(".slot .card", "all => all.map(c => c.dataset.card[0])")
        is_pattern = cards[-1:] and cards[-1] in cards[:-1]
        if by == "keyboard":
            page.keyboard.press("Space" if is_pattern else "Enter")
        else:
            mei.tap("tap" if is_pattern else "move")

    play_to_the_end(page, move)
    assert {move["do"] for move in moves_of(server, "Mei")} >= {"flip", "tap"}
    assert server.seen("race")


def test_an_evening_in_the_lobby_in_chinese_with_a_name_that_stays_text(party, phone):
    server, url = serve(party, command="watch")
    name = "<img src=x onerror=a()>"
    mei = phone(url, locale="zh-CN").sit(name)
    page = mei.page
    assert name in page.inner_text("main")
    assert page.query_selector("img") is None
    mei.tap("menu")
    mei.tap("language")
    page.wait_for_selector("text=What we play")
    mei.tap("menu")
    mei.tap("rename")
    page.fill("#answer", "Mei")
    page.keyboard.press("Enter")
    page.wait_for_selector("text=Mei (you")
    mei.tap("add_bot")
    mei.tap("choose_set_up", "egyptian")
    page.wait_for_selector("[data-target=egyptian][aria-pressed=true]")
    mei.tap("help")
    assert "sandwich" in page.inner_text(".box")
    mei.tap("close")
    unnamed = "all => all.filter(b => !/\\p{L}/u.test(b.ariaLabel ?? b.textContent)).length"
    assert page.eval_on_selector_all("#table button", unnamed) == 0
    mei.tap("ready")
    mei.wait_for("egyptian")
    assert server.wait_for("start")["players"] == ["Mei", "Bot 1"]
    mei.tap("menu")
    mei.tap("leave")
    mei.tap("yes")
    page.wait_for_selector("#name")


def test_one_thumb_reaches_every_card_of_a_large_hand_at_a_table_of_twelve(party, phone):
    _, url = serve(party, *big_hand(party.folder))
    mei = phone(url).sit("Mei")
    page = mei.page
    page.wait_for_selector(".prompt[data-due]")
    reached = page.eval_on_selector_all(".fan button, [data-action=move]", CAN_BE_TOUCHED)
    assert all(reached)
    stacks = page.locator("[data-size=stacks] button").all_inner_texts()
    assert sum(int(count.strip("×\n") or 1) for count in stacks) >= HAND
    stack = page.query_selector("[aria-pressed=false]:not([aria-disabled]):has(.times)")
    mei.look()
    for count in (1, 2):
        stack.tap()
        page.wait_for_function(IS_RAISED_FROM_STACK, arg=[count, stack])
    assert page.locator(".seat").count() == 11

    television = phone(url, **LAPTOP).page
    television.click("#entry-watch")
    television.wait_for_selector(".sidebar .qr")
    television.wait_for_selector("main[data-kind=burn]")
    assert (television.locator(".seat").count(), television.locator(".fan").count()) == (12, 0)


def test_a_thumb_that_is_still_flipping_does_not_close_the_result(party, phone):
    _, url = serve(party, *short_egyptian(party.folder), "--max-moves", 2, "--games", 2)
    mei = phone(url).sit("Mei")
    mei.page.wait_for_selector(".prompt[data-due]")
    mei.page.evaluate(NOTE_FOOTERS)
    flip = mei.page.locator("[data-action=move]").bounding_box()
    finger = mei.page.context.new_cdp_session(mei.page)
    point = {"x": flip["x"] + 20, "y": flip["y"] + flip["height"] - 10}
    finger.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": [point]})
    mei.page.wait_for_selector("[data-action=ready]")
    finger.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    mei.page.wait_for_timeout(300)
    assert mei.page.is_visible(".outcome")
    assert "close_result" not in mei.page.evaluate("[...footers]")


def test_keys_go_to_whatever_lies_on_top_of_a_paused_game(party, phone):
    _, url = serve(party, *short_burn(party.folder))
    page = phone(url, **LAPTOP).sit("Mei").page
    page.wait_for_selector(".prompt[data-due]")
    for key, shown in (("p", "paused"), ("?", "Specials"), ("Escape", "paused"), ("q", "Leave")):
        page.keyboard.press(key)
        page.wait_for_selector(f".box:has-text('{shown}')", timeout=20_000)
    page.keyboard.press("Escape")
    page.wait_for_selector(".box:has-text('paused')")
    page.keyboard.press("p")
    page.wait_for_selector(".box", state="detached")


def test_a_double_touch_plays_one_move_though_the_turn_comes_straight_back(party, phone):
    server, url = serve(party, *short_burn(party.folder))
    mei = phone(url).sit("Mei")
    mei.page.wait_for_selector(".prompt[data-due]")
    mei.tap("move")
    mei.page.wait_for_selector("[data-action=move]:has-text('play')")
    mei.page.evaluate(TOUCH_AS_SOON_AS_IT_COMES)
    mei.tap("move")
    mei.page.wait_for_selector(".note:has-text('only just come up')")
    seat = server.wait_for("start")["players"].index("Mei")
    assert len([move for move in server.seen("move") if move["player"] == seat]) == 2


def test_back_closes_the_rules_and_q_and_enter_stays(party, phone):
    _, url = serve(party, *short_burn(party.folder))
    page = phone(url, **LAPTOP).sit("Mei").page
    page.wait_for_selector(".prompt[data-due]")
    for opening, closing in (("?", page.go_back), ("q", lambda: page.keyboard.press("Enter"))) * 2:
        page.keyboard.press(opening)
        page.wait_for_selector(".box")
        closing()
        page.wait_for_selector(".box", state="detached")
        page.wait_for_function("!history.state?.isOpen")
    assert "Raised to go face up" in page.inner_text(".own")


def test_a_tap_that_cannot_be_sent_gives_no_cue(party, phone):
    _, url = serve(party, *short_egyptian(party.folder))
    mei = phone(url).sit("Mei")
    mei.page.wait_for_selector(".prompt[data-due]")
    mei.page.evaluate("window.buzzes = []; navigator.vibrate = (buzz) => buzzes.push(...buzz); 0")
    mei.tap("tap")
    mei.page.context.set_offline(True)
    mei.page.wait_for_selector(".cut-off:not(:empty)")
    mei.tap("tap")
    assert mei.page.evaluate("buzzes.filter((ms) => ms === 15).length") == 1
