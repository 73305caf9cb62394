"""Makes the pictures of the page: `python -m docs.pictures.phones`. It needs Chromium.

Each screen is the real page, drawing a real client's scene of a game between built-in bots. The
evening's score is made up. The type is Roboto, as on Android, if that is installed.
"""

import json
import shutil
from base64 import b64encode
from pathlib import Path

from playwright.sync_api import Page, sync_playwright

from tests.web.chromium import FLAGS
from tests.web.crowded import Viewer
from tests.web.test_layout import blank_table

HERE = Path(__file__).parent
NAMES = ("Mei", "Ann", "Omar", "Priya", "Bo", "Zoë")
PHONE, TELEVISION, GAP = (360, 700), (1280, 720), 24


def screenshot(page: Page, viewer: Viewer, size: tuple[int, int]) -> bytes:
    page.set_viewport_size({"width": size[0], "height": size[1]})
    page.evaluate("document.body.style.fontFamily = 'Roboto, sans-serif'")
    page.evaluate("draw", json.dumps(viewer.json()))
    return page.screenshot()


def side_by_side(page: Page, screens: list[bytes]) -> bytes:
    images = "".join(
        f'<img style="border-radius:18px" src="data:image/png;base64,{b64encode(one).decode()}">'
        for one in screens
    )
    page.set_viewport_size({"width": len(screens) * (PHONE[0] + GAP) - GAP, "height": PHONE[1]})
    page.set_content(f'<body style="margin:0;display:flex;gap:{GAP}px">{images}')
    return page.screenshot(omit_background=True)


def main() -> None:
    phones = [
        Viewer(NAMES).dealt("burn").to_your_turn(24).later(),
        Viewer(NAMES).dealt("egyptian").raced().play(lambda game: game.contested()).later(),
        Viewer(NAMES).dealt("burn").finished(),
    ]
    room = Viewer(NAMES, watching=True).dealt("burn", pace_ms=700).to_your_turn(24).later()
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        with blank_table(browser) as page:
            screens = [screenshot(page, viewer, PHONE) for viewer in phones]
            (HERE / "shared-screen.png").write_bytes(screenshot(page, room, TELEVISION))
        (HERE / "phones.png").write_bytes(side_by_side(browser.new_page(), screens))


if __name__ == "__main__":
    main()
