"""How the page loads, connects and keeps its seat. Chromium imitates the other devices."""

import time
from urllib.parse import urlsplit

import pytest

from tests.web.deals import short_egyptian
from tests.web.pages import serve, token_in
from tests.whole.peers import until

pytestmark = pytest.mark.xdist_group("web")

SET_HIDDEN = """hidden => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange"));
}"""
BLOCK_SITE_DATA = """Object.defineProperty(window, "localStorage", {
  get() { throw new DOMException("Access is denied", "SecurityError"); }
})"""
# What Chromium asks of a video before it keeps the screen on, and that it makes no sound.
KEEPS_SCREEN_ON = """() => {
  const video = document.querySelector("video");
  if (!video) return false;
  const {top, left, bottom, right} = video.getBoundingClientRect();
  const isInView = top >= 0 && left >= 0 && top < bottom && bottom <= innerHeight && left < right;
  const isSilent = video.srcObject.getAudioTracks().length === 0;
  return !video.paused && !video.loop && video.videoWidth > 0 && isInView && isSilent;
}"""


def test_a_page_comes_back_by_itself_when_the_wi_fi_or_its_laptop_does(party, phone):
    server, url = serve(party, "--players", 2, "--pace", 0)
    mei = phone(url).sit("Mei")
    mei.wait_for("burn")
    server.wait_for("move")
    hand = mei.hand()
    for is_offline, banner in ((True, ".cut-off:not(:empty)"), (False, ".cut-off:empty")):
        mei.page.context.set_offline(is_offline)
        mei.page.wait_for_selector(banner, state="attached")
    server.kill()
    mei.page.wait_for_selector(".cut-off:has-text('Cannot reach the table')")
    again = party.restart(server)
    mei.page.wait_for_selector(".cut-off:empty", state="attached")
    mei.page.wait_for_selector(".prompt[data-due]")
    assert mei.hand() == hand
    mei.tap("move")
    until(lambda: len(again.moves) >= 2, describe=again.describe)


def test_a_page_whose_laptop_has_left_for_good_offers_a_way_on(party, phone):
    server, url = serve(party, command="watch")
    mei = phone(url).sit("Mei")
    server.kill()
    mei.page.wait_for_selector(".cut-off:not(:empty)")
    assert "has left or stopped serving, ask for a new QR code" in mei.page.inner_text(".cut-off")


def test_the_result_stays_when_the_laptop_ends_and_the_page_stops_asking(party, phone):
    server, url = serve(party, *short_egyptian(party.folder), "--max-moves", 2, "--pace", 100)
    mei = phone(url).sit("Mei")
    mei.page.wait_for_selector(".prompt[data-due]")
    mei.tap("move")
    mei.page.wait_for_selector(".felt[data-moment=ending]")
    server.finish()
    mei.page.wait_for_selector(".closed:has-text('The table has closed')")
    mei.page.evaluate("const later = Date.now() + 660_000; Date.now = () => later; 0")
    mei.page.wait_for_timeout(1500)
    asked = []
    mei.page.on("request", asked.append)
    mei.page.wait_for_timeout(1500)
    assert asked == []
    assert mei.page.is_visible(".outcome")
    assert mei.page.is_hidden(".cut-off")


@pytest.mark.parametrize("stamp", ["0", "Date.now()", "performance.now() - 3_600_000"])
def test_a_key_or_a_touch_with_a_wild_time_is_timed_as_it_is_handled(party, phone, stamp):
    server, url = serve(party, *short_egyptian(party.folder))
    mei = phone(url).sit("Mei")
    mei.page.evaluate(
        f"Object.defineProperty(Event.prototype, 'timeStamp', {{get: () => {stamp}}}), 0"
    )
    mei.page.wait_for_selector(".prompt[data-due]")
    before = time.perf_counter()
    mei.page.keyboard.press("Enter")
    mei.page.wait_for_selector(".slot:nth-child(2) .card")
    mei.page.wait_for_timeout(100)
    mei.tap("tap")
    (tap,) = server.wait_for("race")["taps"]
    assert 100 <= tap["ms"] <= 1000 * (time.perf_counter() - before)


def test_a_forgotten_tab_does_not_take_the_seat_from_the_one_in_sight(party, phone):
    _, url = serve(party, command="watch")
    old = phone(url).sit("Mei").page
    old.evaluate(SET_HIDDEN, True)
    old.context.set_offline(True)
    old.wait_for_selector(".cut-off:not(:empty)")
    old.context.set_offline(False)
    new = old.context.new_page()
    new.goto(url)
    new.wait_for_selector("main[data-kind=lobby]")
    new.wait_for_timeout(1000)  # three tries' time
    assert old.is_visible(".cut-off")
    assert new.is_hidden("#entry")
    old.evaluate(SET_HIDDEN, False)
    new.wait_for_selector("text=Your seat is open in another tab")


def test_a_typed_address_at_a_locked_table_leads_from_the_name_to_the_pin(party, phone):
    server, url = serve(party, "--code", "kiwi", command="watch")
    mei = phone(url.partition("#")[0])
    mei.page.wait_for_selector("#pin")
    mei.page.keyboard.type("Mei\n")
    mei.page.wait_for_selector("#pin:focus", timeout=10_000)
    mei.page.keyboard.type(server.wait_for("web")["pin"] + "\n")
    mei.wait_for("lobby")
    assert mei.page.locator("[data-action=player]").count() == 1, "none for the laptop's row"


def test_a_reload_that_cannot_get_its_seat_back_says_so_and_keeps_trying(party, phone):
    _, url = serve(party, command="watch")
    mei = phone(url).sit("Mei")
    mei.page.route("**/hello", lambda route: route.abort())
    mei.page.reload()
    mei.page.wait_for_selector("#entry-why:has-text('Cannot reach the table')", timeout=10_000)
    mei.page.unroute("**/hello")
    mei.wait_for("lobby")
    assert mei.page.is_hidden("#entry")


@pytest.mark.parametrize("file", ["cards.js", "main.js", "base.css"])
def test_a_page_of_which_one_file_did_not_arrive_says_so_and_tries_again(url, phone, file):
    mei = phone("about:blank")
    mei.page.route(f"**/{file}", lambda route: route.abort())
    mei.page.goto(url)
    mei.page.wait_for_selector("text=Part of the page did not arrive")
    mei.page.unroute(f"**/{file}")
    mei.page.wait_for_selector("text=What is your name?")
    assert mei.page.url == url


def test_a_browser_that_is_too_old_is_told_which_are_new_enough(url, phone):
    television = phone("about:blank", locale="zh-CN")
    page = television.page
    page.add_init_script("delete Object.hasOwn")
    page.route(
        "**/table.js", lambda route: route.fulfill(body="?!", content_type="text/javascript")
    )
    page.goto(url)
    assert "Chrome 93" in page.inner_text("body")
    assert "浏览器" in page.inner_text("body")
    assert "Unexpected token" in television.errors.pop()


def test_a_browser_that_runs_no_scripts_is_told_what_to_do(url, phone):
    assert "JavaScript" in phone(url, java_script_enabled=False).page.inner_text("body")


def test_the_first_screen_s_error_changes_language_with_the_rest(url, phone):
    page = phone(url).page
    page.keyboard.press("Enter")
    page.wait_for_selector("text=Type your name first.")
    page.tap("#entry-language")
    page.wait_for_selector("html[lang=zh]")
    assert not page.inner_text("#entry-why").isascii()


def test_the_screen_is_kept_on_for_as_long_as_the_page_has_a_seat(party, phone):
    server, url = serve(party, command="watch")
    mei = phone(url)
    assert not mei.page.evaluate(KEEPS_SCREEN_ON)
    mei.sit("Mei")
    until(lambda: mei.page.evaluate(KEEPS_SCREEN_ON))
    mei.page.reload()  # after which nothing has been touched
    until(lambda: mei.page.evaluate(KEEPS_SCREEN_ON))
    mei.page.tap("header h1")
    assert mei.page.evaluate("document.querySelector('video').muted") is False
    assert mei.page.evaluate(KEEPS_SCREEN_ON)
    server.quit()
    until(lambda: not mei.page.evaluate(KEEPS_SCREEN_ON))


def test_with_site_data_blocked_the_guest_is_warned_and_a_reload_keeps_the_seat(party, phone):
    _, url = serve(party, "--players", 2, "--pace", 0)
    mei = phone("about:blank")
    mei.page.add_init_script(BLOCK_SITE_DATA)
    mei.page.goto(url)
    mei.page.wait_for_selector("text=keep this tab open")
    mei.sit("Mei").page.wait_for_selector(".prompt[data-due]")
    hand = mei.hand()
    mei.page.reload()
    mei.page.wait_for_selector(".prompt[data-due]")
    assert mei.hand() == hand


def test_a_link_with_its_token_in_the_query_still_opens_a_locked_table(party, phone):
    _, url = serve(party, "--code", "kiwi", command="watch")
    mei = phone(url.replace("#", "?")).sit("Mei")
    assert mei.page.url == url, "so that a reload does not send the token again"


def test_a_new_code_that_opens_in_the_same_tab_is_used(party, phone):
    _, url = serve(party, "--code", "kiwi", command="watch")
    mei = phone(url.replace(token_in(url), "of-last-week"))
    mei.page.keyboard.type("Mei\n")
    mei.page.wait_for_selector("#pin")
    with mei.page.expect_event("load"):
        mei.page.goto(url)
    mei.page.keyboard.press("Enter")
    mei.wait_for("lobby")


def test_a_guest_takes_their_cards_to_another_address_when_their_laptop_has_gone(party, phone):
    ann, at_ann = serve(party, "--players", 4, "--pace", 0)
    bo = party.start("Bo", "--connect", ann.address, "--port", 0, "--web", "--no-discovery")
    party.start("Cy", "--connect", ann.address, "--port", 0, "--no-discovery")
    mei = phone(bo.wait_for("web")["url"]).sit("Mei")
    mei.page.clock.install()
    mei.page.wait_for_selector(".prompt[data-due]")
    hand = mei.hand()
    bo.kill()
    mei.page.wait_for_selector(".cut-off:not(:empty)")
    mei.page.clock.fast_forward(10_000)
    mei.page.tap("text=Does a laptop show another address?")
    mei.page.fill("#move-address", "cards.example")
    mei.page.keyboard.press("Enter")
    mei.page.wait_for_selector("text=Type the address with its numbers")
    mei.page.fill("#move-address", urlsplit(at_ann).netloc.replace(":", "："))
    with mei.page.context.expect_page() as opened:
        mei.page.keyboard.press("Enter")
    mei.page = opened.value
    mei.page.tap("#entry [type=submit]")
    mei.page.wait_for_selector(".prompt[data-due]")
    assert (mei.hand(), mei.page.url) == (hand, at_ann)
    mei.tap("move")
    seat = ann.wait_for("start")["players"].index("Mei")
    until(lambda: any(move["player"] == seat for move in ann.moves), describe=ann.describe)
