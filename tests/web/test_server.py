"""Who gets in, and the limits."""

import re
import socket
import subprocess
import sys
from contextlib import ExitStack, closing
from http.client import HTTPConnection
from urllib.parse import urlsplit

import pytest

from p2pcards.web import limits
from p2pcards.web.routes import page_files
from tests.web.pages import Connection, Page, ask_for_seat, refusal, request, serve, token_in
from tests.whole.peers import until

# One at a time, or another test could take the usual port while a server restarts.
pytestmark = pytest.mark.xdist_group("web")


def test_the_server_is_not_even_imported_until_it_is_asked_for():
    code = "import sys, p2pcards_cli.web, p2pcards_cli.headless, p2pcards_cli.screens.full_screen;"
    code += "print([m for m in sys.modules if m.startswith(('h11', 'segno', 'p2pcards.web'))])"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "[]"


def test_the_page_is_light_and_fetches_nothing_from_elsewhere():
    bodies = [body for body, _ in page_files().values()]
    assert sum(map(len, bodies)) < 175_000
    addresses = {each for body in bodies for each in re.findall(rb"https?://[^\"'\s]+", body)}
    typed_by_the_guest = b"http://${host}:${port"
    assert addresses == {b"http://www.w3.org/2000/svg", typed_by_the_guest}


def test_every_answer_has_the_strict_policy(url):
    for path, status in {"/": 200, "/main.js": 200, "/../routes.py": 404, "/events": 410}.items():
        answer = request(url, "GET", path)
        assert answer.status == status
        policy = answer.headers["content-security-policy"]
        assert "default-src 'none'" in policy
        assert "unsafe" not in policy


@pytest.mark.parametrize(
    "headers",
    [{"Host": "cards.example"}, {"Origin": "http://cards.example"}, {"Origin": "null"}],
)
def test_another_site_is_refused(url, headers):
    for method, path in (("GET", "/"), ("POST", "/hello"), ("GET", "/events")):
        answer = request(url, method, path, headers=headers)
        assert (answer.status, answer.text[:17]) == (403, "Open the table at")


@pytest.mark.parametrize(
    ("path", "body", "status"),
    [
        ("/hello", b"", 400),
        ("/hello", bytes(32), 400),  # a key that would make every shared secret zero
        ("/hello", b" " * (limits.MAX_BODY_BYTES + 1), 413),
        ("/say", b"", 410),
    ],
    ids=range(4),
)
def test_a_bad_request_is_refused_in_the_page_s_language(url, path, body, status):
    answer = request(url, "POST", path, body, {"Accept-Language": "zh-CN,zh;q=0.9"})
    assert answer.status == status
    assert not answer.text.isascii()


@pytest.mark.parametrize(
    "asked",
    [
        b"\xff{",
        b'{"x":' + b"[" * 5_000,
        b'{"secret": "short", "name": "Pat"}',
        b'{"secret": "%s", "name": "\\ud800"}' % (b"a" * 32),
    ],
    ids=range(4),
)
def test_a_request_for_a_seat_that_cannot_be_read_is_refused(url, asked):
    encrypted = Connection(url).encrypt(asked)
    assert request(url, "GET", f"/events?request={encrypted.hex()}").status == 400


def test_a_name_that_cannot_be_seen_is_refused(url):
    assert refusal(url, " \u200b") == "Type your name first."


def test_a_seat_obeys_only_its_own_page_and_each_message_once(url):
    page = Page(url, "Mei")
    page.wait_for_body("lobby")
    add_bot = {"type": "pressed", "key": "b", "scene": page.scene["number"], "at": 0}
    batch, name = {"first": 0, "messages": [add_bot]}, page.connection.name
    of_another = Connection(url).encrypt(batch)
    assert request(url, "POST", "/say", of_another).status == 410
    assert request(url, "POST", "/say", name + of_another[len(name) :]).status == 400
    page.say(add_bot)
    assert request(url, "POST", "/say", page.connection.encrypt(batch)).status == 200
    page.do("ready")
    page.wait_for(lambda _: page.offers("unready"))
    assert sum(row["is_bot"] for row in page.scene["body"]["players"]) == 1
    page.do("unready")


def test_a_stream_ends_in_good_order_since_a_browser_may_drop_the_last_words_of_a_broken_one(url):
    asked = Connection(url).encrypt({"secret": "b" * 32, "name": "Pat", "watching": True})
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=30)) as old:
        old.request("GET", f"/events?request={asked.hex()}")
        events = old.getresponse()
        events.readline()
        ask_for_seat(url, secret="b" * 32, tab="new")
        assert events.read().endswith(b"\n\n")  # it raises if the last chunk is missing


def test_a_page_that_says_too_much_is_refused(url):
    page = Page(url, "Chatty", watching=True)
    statuses = {page.say(*[{"type": "answered", "text": ""}] * 100).status for _ in range(15)}
    assert statuses == {200, 429}


def test_a_page_does_not_sit_down_by_itself_at_a_table_that_is_new_to_it(url):
    assert "has closed" in refusal(url, token="of last week", returning=True)


def test_a_connection_past_the_limit_is_refused_at_once(url):
    address = urlsplit(url).hostname, urlsplit(url).port
    with ExitStack() as held:
        for _ in range(limits.MAX_CONNECTIONS_PER_ADDRESS + 1):
            last = held.enter_context(socket.create_connection(address, timeout=30))
        assert b"Too many connections" in last.recv(1000)

    def is_served():
        try:
            return request(url, "GET", "/").status == 200
        except ConnectionError:
            return False

    until(is_served)


def test_a_seat_past_the_limit_is_refused(party):
    _, url = serve(party, command="watch")
    answers = [ask_for_seat(url, watching=True) for _ in range(limits.MAX_SEATS + 1)]
    assert all("seated" in answer for answer in answers[:-1])
    assert "Ask another" in answers[-1]["ended"]["why"]["en"]


def test_a_locked_table_takes_the_token_or_the_pin_and_slows_guesses(party):
    server, url = serve(party, "--code", "purple monkey", command="watch")
    pin = server.wait_for("web")["pin"]
    until(lambda: "change the page" in server.errors)
    assert "purple" not in url
    assert token_in(url) not in request(url, "GET", "/").text + request(url, "GET", "/labels").text
    assert "locked" in refusal(url)
    full_width = "".join(chr(ord(digit) + 0xFEE0) for digit in pin)
    assert ask_for_seat(url, pin=f" {full_width} ")["seated"]["token"] == token_in(url)
    guesses = [refusal(url, pin="no") for _ in range(15)]
    assert guesses[0].startswith("That is not the PIN")
    assert guesses[-1].startswith("Too many wrong PINs")
    Page(url, "Mei").wait_for_body("lobby")


def test_at_a_locked_table_only_the_opener_can_let_browsers_in(party):
    opener = party.start("Ann", "--code", "kiwi", "--players", 3, "--no-discovery", "--port", 0)
    opener.wait_for("host")
    guest = party.start("Bo", "--code", "kiwi", "--web", "--connect", opener.address, "--port", 0)
    until(lambda: "until its opener invites them" in guest.errors, describe=guest.describe)
    assert guest.seen("web") == []


def test_a_laptop_says_so_if_its_phones_cannot_come_back_and_serves_all_the_same(party):
    server, url = serve(party, command="watch")
    server.kill()
    next(server.home.glob("keys/*/web.json")).write_bytes(b"")  # as a power cut may leave it
    again = party.restart(server)
    assert token_in(again.wait_for("web")["url"]) != token_in(url)
    until(lambda: "web.json is damaged" in again.errors, patience_s=10, describe=again.describe)
