"""Draws crowded scenes at each size of screen. Set P2PCARDS_PICTURES to a folder to keep them."""

import json
import os
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import pytest

from p2pcards.web.routes import page_files
from tests.web import crowded

pytestmark = pytest.mark.xdist_group("layout")

FIND_FAULTS = Path(__file__).with_name("layout_faults.js").read_text(encoding="utf-8")
# The page's own drawing, in place of the script that connects it to a table.
DRAW_ONLY = """
import { Table } from "./table.js";
import { defineCards } from "./views/cards.js";
defineCards();
starting.hidden = true;
const table = new Table();
window.redraw = (json) => table.draw(JSON.parse(json));
window.draw = (json) => (table.clear(), redraw(json));
"""
FONT_PX = "(one) => Number.parseFloat(getComputedStyle(one).fontSize)"
CARDS = "(all) => all.map((card) => card.dataset.card)"
COUNT_MOVING = """(json) => {
  redraw(json);
  const frames = document.getAnimations().flatMap((one) => one.effect.getKeyframes());
  return frames.filter((frame) => frame.transform).length;
}"""
LEFT_OF = """({firstChild: text}, part) => {
  const [range, at] = [new Range(), text.data.indexOf(part)];
  range.setStart(text, at);
  range.setEnd(text, at + part.length);
  return range.getBoundingClientRect().left;
}"""
# Each is a width, a height, and the size of the browser's text.
SCREENS = {
    "small": (320, 568, 16),
    "usual": (390, 844, 16),
    "sideways": (844, 390, 16),
    "small sideways": (568, 320, 16),
    "double text": (390, 844, 32),
    "double zoom": (195, 422, 16),
    "720p": (1280, 720, 16),
    "1080p": (1920, 1080, 16),
}


@cache
def scenes(*, is_shared=False):
    viewers = crowded.on_a_shared_screen() if is_shared else crowded.on_a_phone()
    return {name: json.dumps(viewer.json()) for name, viewer in viewers.items()}


@contextmanager
def blank_table(browser):
    """Open the page with no laptop behind it."""
    files = page_files() | {"/main.js": (DRAW_ONLY, "text/javascript")}

    def answer(route):
        body, kind = files[route.request.url.removeprefix("http://127.0.0.1")]
        route.fulfill(body=body, content_type=kind)

    with browser.new_context(has_touch=True, reduced_motion="reduce") as context:
        page = context.new_page()
        page.route("**/*", answer)
        page.goto("http://127.0.0.1/")
        yield page


@pytest.fixture(scope="module")
def page(browser):
    with blank_table(browser) as page:
        yield page


def show(page, screen, scene=None, *, is_shared=False):
    width, height, text_px = SCREENS[screen]
    page.set_viewport_size({"width": width, "height": height})
    page.evaluate(f"document.documentElement.style.fontSize = {text_px} == 16 ? '' : '{text_px}px'")
    if scene:
        page.evaluate("draw", scenes(is_shared=is_shared)[scene])


def faults_at(page, screen, *, is_shared=False):
    show(page, screen)
    found = {}
    for name, scene in scenes(is_shared=is_shared).items():
        page.evaluate("draw", scene)
        if folder := os.environ.get("P2PCARDS_PICTURES"):
            page.screenshot(path=Path(folder, "shared " * is_shared + screen, f"{name}.png"))
        is_a_room_s = is_shared and screen.endswith("0p")
        if faults := page.evaluate(FIND_FAULTS, {"isShared": is_a_room_s}):
            found[name] = faults
    return found


@pytest.mark.parametrize("screen", SCREENS)
def test_a_player_can_read_and_reach_everything(page, screen):
    assert faults_at(page, screen) == {}


@pytest.mark.parametrize("screen", ["small", "sideways", "720p", "1080p"])
def test_a_watcher_can_read_everything_and_a_room_need_not_scroll(page, screen):
    assert faults_at(page, screen, is_shared=True) == {}


@pytest.mark.parametrize(
    ("selector", "style", "fault"),
    [
        (".name", "width: 2em; flex: none; overflow: hidden; white-space: nowrap", "is clipped"),
        (".log", "mask-image: none", "is clipped"),
        (".last", "margin-left: -5em", "overlaps"),
        (".moves", "transform: translateY(30px)", "is off the screen"),
        (".fan button", "width: 32px", "is too small"),
        ("header", "position: fixed; inset: 0; z-index: 3", "is covered"),
    ],
)
def test_a_planted_fault_is_found(page, selector, style, fault):
    show(page, "small", "burn for 8")
    page.eval_on_selector(selector, "(one, style) => { one.style.cssText += style }", style)
    assert fault in str(page.evaluate(FIND_FAULTS, {"isShared": False}))


def test_a_small_phone_shows_what_each_of_seven_rivals_did_with_no_scrolling(page):
    show(page, "small", "burn for 8")
    assert page.get_attribute(".seats", "data-more") == ""
    moves = page.locator(".seat .last").all_text_contents()
    assert len(moves) == 7
    assert all(moves)
    assert page.eval_on_selector(".seat .spot .chip", FONT_PX) > 13


def test_a_note_moves_neither_the_pile_that_is_raced_for_nor_a_hand(page):
    for name, selector in (("egyptian for 6", "#pile"), ("burn for 6", ".fan")):
        show(page, "small", name)
        before = page.locator(selector).bounding_box()
        note = {"kind": "hint", "words": "It is not your turn.", "advice": None}
        page.evaluate("redraw", json.dumps(json.loads(scenes()[name]) | {"notes": [note]}))
        assert page.is_visible(".note")
        assert page.locator(selector).bounding_box() == before


def test_a_right_to_left_name_stays_before_the_number_that_follows_it(page):
    scene = json.loads(scenes()["burn for 2"])
    scene["body"]["log"] = [["verdict", "Taps: שרה 243 ms."]]
    show(page, "usual")
    page.evaluate("draw", json.dumps(scene))
    name, number = (page.eval_on_selector(".log li", LEFT_OF, part) for part in ("שרה", "243"))
    assert name < number


def test_forced_dark_mode_leaves_the_yellow_button_and_a_raised_card_s_outline(page):
    show(page, "usual", "burn for 6")
    card = page.locator("[aria-pressed=true] .card").bounding_box()
    button = page.locator(".moves .primary").bounding_box()
    parts = [
        {"x": card["x"] + 20, "y": card["y"] - 2, "width": 10, "height": 1},
        button | {"x": button["x"] + 20, "width": button["width"] - 40},
    ]
    before = [page.screenshot(clip=part) for part in parts]
    whole, device = page.screenshot(), page.context.new_cdp_session(page)
    device.send("Emulation.setAutoDarkModeOverride", {"enabled": True})
    forced = [page.screenshot(clip=part) for part in parts]
    is_forced = page.screenshot() != whole
    device.detach()
    assert is_forced
    assert forced == before


@pytest.mark.parametrize("scene", ["burn for 6", "burn for 12", "egyptian for 12"])
def test_a_room_sees_every_player_s_points_with_the_leader_in_gold_and_the_way_in(page, scene):
    show(page, "720p", scene, is_shared=True)
    points = [int(text) for text in page.locator(".points li b").all_inner_texts()]
    assert len(points) == page.locator(".seat").count()
    assert page.locator(".points [data-leads] b").all_inner_texts() == [str(max(points))]
    address, pin = page.locator(".address").all()
    assert "803814" in pin.inner_text()
    assert min(address.evaluate(FONT_PX), pin.evaluate(FONT_PX)) > 720 / 32
    assert page.eval_on_selector(".seat .name", FONT_PX) > 720 / 40


def test_a_shared_screen_shows_its_menu_to_somebody_who_comes_up_to_it(browser):
    with blank_table(browser) as page:
        show(page, "720p", "burn for 6", is_shared=True)
        assert page.is_hidden("[data-action=menu]")
        page.mouse.move(100, 100)
        assert page.is_visible("[data-action=menu]")


def test_the_jump_keeps_a_place_that_play_never_takes(page):
    scene = json.loads(scenes()["burn with every rule"])
    waiting = scene | {"actions": [one for one in scene["actions"] if one["id"] == "jump"]}
    for screen in ("small", "double zoom"):
        show(page, screen, "burn with every rule")
        play = page.locator("[data-action=move]").bounding_box()
        page.evaluate("redraw", json.dumps(waiting))
        jump = page.locator("[data-action=jump]").bounding_box()
        assert jump["x"] + jump["width"] < play["x"]


@pytest.mark.parametrize("motion", ["reduce", "no-preference"])
def test_a_burn_is_an_event_that_moves_only_if_motion_is_welcome(page, motion):
    show(page, "usual", "burn for 6")
    page.emulate_media(reduced_motion=motion)
    moving = page.evaluate(COUNT_MOVING, scenes()["moment of a burn"])
    page.emulate_media(reduced_motion="reduce")
    page.evaluate("flights.replaceChildren()")
    assert page.inner_text(".shout strong") == "Burn!"
    assert (moving > 0) == (motion == "no-preference")


def test_an_ending_shows_the_deciding_card_and_turns_up_those_that_were_left(page):
    show(page, "usual", "moment of an ending")
    moment = json.loads(scenes()["moment of an ending"])["body"]["moment"]
    assert page.eval_on_selector_all(".deciding .card", CARDS) == moment["cards"]
    assert page.eval_on_selector_all(".left-over .card", CARDS) == moment["left"][0]["cards"]
