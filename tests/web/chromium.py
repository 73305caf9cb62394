"""The real page, in Chromium."""

from p2pcards.client.interaction.slips import SEEN_S
from tests.whole.peers import until

FLAGS = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-sync",
    "--disable-background-networking",
    "--disable-component-update",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1",
]
PHONE = {"viewport": {"width": 360, "height": 640}, "has_touch": True, "is_mobile": True}
LAPTOP = {"viewport": {"width": 1280, "height": 720}, "has_touch": False, "is_mobile": False}
PATIENCE_MS = 60_000
DUE = ".prompt[data-due], main[data-kind=results]"
STATE = "document.querySelector('.felt, .columns').innerHTML + spoken.textContent"


class Phone:
    def __init__(self, context, url):
        self.errors = []
        self.page = page = context.new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("console", self._note_breach)
        page.goto(url)

    def _note_breach(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def sit(self, name):
        self.page.keyboard.type(name)
        self.page.keyboard.press("Enter")
        self.page.wait_for_selector("main:not([data-kind=message])")
        return self

    def wait_for(self, kind):
        self.page.wait_for_selector(f"main[data-kind={kind}]")

    def tap(self, action, target=None):
        """Touch a control of whatever is in front, once there has been time to see it."""
        which = "" if target is None else f"[data-target='{target}']"
        control = self.page.locator(
            f":is(.box, .frame:not([inert])) [data-action={action}]{which}"
        ).first
        if not control.get_attribute("data-instant"):
            self.look()
        control.tap()

    def look(self):
        self.page.wait_for_timeout(1000 * SEEN_S + 50)

    def hand(self):
        return self.page.eval_on_selector_all(".fan .card", "all => all.map(c => c.dataset.card)")


def play_to_the_end(page, move):
    """Moves once in each turn of the page's."""
    is_over = "Boolean(document.querySelector('main[data-kind=results]'))"
    is_new = f"document.querySelector('{DUE}') && window.before !== {STATE}"
    while until(
        lambda: page.evaluate(f"Boolean({is_new})"),
        describe=lambda: page.evaluate("document.body.innerText"),
    ):
        if page.evaluate(f"(window.before = {STATE}, {is_over})"):
            return
        move()
