"""Makes the picture of phones: `python -m docs.pictures.phones`. It needs Chromium.

Each screen is the real page at 360 by 640, served by a real peer on loopback.
"""

import base64
import shutil
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import Browser, sync_playwright

from p2pcards import write_record
from p2pcards.games.cards import fresh_deck, parse_cards
from p2pcards.games.records import Record
from tests.web.chromium import FLAGS, PHONE, Phone
from tests.web.deals import NEVER_TAPS, big_hand
from tests.web.pages import serve
from tests.whole.peers import Party

PICTURE = Path(__file__).with_name("phones.png")


def sandwich(folder: Path) -> tuple[object, ...]:
    top = parse_cards(["9C", "7S", "4D", "7H"])
    deck = (*top, *(card for card in fresh_deck(1) if card not in top))
    record = Record("egyptian", ("Mei", "Ann"), {"decks": 1}, deck)
    flips = [{"player": number % 2, "do": "flip"} for number in range(len(top))]
    write_record(record.with_moves(flips), path := folder / "sandwich.jsonl")
    return "--from", path, "--players", 2, "--practice", "--strategy", NEVER_TAPS


def screen(browser: Browser, prepare, shows: str) -> bytes:
    with TemporaryDirectory() as folder, Party(folder) as party:
        party.table = "party"
        url = serve(party, *prepare(party.folder))[1]
        page = Phone(browser.new_context(**PHONE), url).sit("Mei").page
        page.wait_for_selector(shows)
        page.wait_for_selector(".note", state="detached")  # that the deal is a prepared one
        return page.screenshot()


def main() -> None:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=FLAGS)
        screens = (
            screen(browser, big_hand, ".prompt[data-due]"),
            screen(browser, sandwich, ".call[data-due]"),
            screen(browser, lambda _: ("egyptian", "--players", 4, "--bots", 1), ".rows"),
        )
        images = (
            f'<img style="border-radius:18px" src="data:image/png;base64,{encoded.decode()}">'
            for encoded in map(base64.b64encode, screens)
        )
        page = browser.new_page(viewport={"width": 3 * 360 + 2 * 24, "height": 640})
        page.set_content(f'<body style="margin:0;display:flex;gap:24px">{"".join(images)}')
        page.screenshot(path=PICTURE, omit_background=True)


if __name__ == "__main__":
    main()
