"""A page with no browser: it speaks the page's protocol, and keeps all that it is sent."""

import json
import secrets
import socket
import threading
import time
from base64 import b64decode
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from urllib.parse import urlsplit

from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey

from p2pcards.base.keys import Identity
from p2pcards.client.interaction.slips import SEEN_S
from p2pcards.net.network import Network
from p2pcards.peer.peer import PeerSetup
from p2pcards.table.local_player import LocalPlayer
from p2pcards.web.encryption import KEY_BYTES, Cipher, Unreadable
from p2pcards.web.seat import BrowserSeat
from p2pcards_protocol.lobby import Options
from tests.whole.peers import until

SEAT_REQUEST_BYTES, BYTES_PER_MESSAGE = 512, 128


def request(url, method, path, body=None, headers=None):
    """Make one request. The response has its body in `data`, and in `text`."""
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=30)) as connection:
        connection.request(method, path, body, headers or {})
        response = connection.getresponse()
        response.data = response.read()
        response.text = response.data.decode(errors="replace")
    return response


def token_in(url):
    return urlsplit(url).fragment.removeprefix("k=")


class Connection:
    """The page's end of one encrypted connection."""

    def __init__(self, url):
        self.url, own = url, X25519PrivateKey.generate()
        answer = request(url, "POST", "/hello", own.public_key().public_bytes_raw())
        assert answer.status == 200, answer.text
        self.name = answer.data[:KEY_BYTES]
        self._cipher = Cipher(own, self.name, "page")

    def encrypt(self, value, size=SEAT_REQUEST_BYTES):
        data = value if isinstance(value, bytes) else json.dumps(value, separators=",:").encode()
        return self.name + self._cipher.encrypt(data, size)

    def ask_for_seat(self, **fields):
        """Return an iterator over the events that answer."""
        stream = HTTPConnection(urlsplit(self.url).netloc, timeout=60)
        stream.request("GET", f"/events?request={self.encrypt(fields).hex()}")
        self._socket, response = stream.sock, stream.getresponse()
        assert response.status == 200, response.read()
        return self._events_of(response)

    def _events_of(self, response):
        with closing(response):
            for line in response:
                if line.startswith(b"data: ") and line.endswith(b"\n"):
                    yield json.loads(self._cipher.decrypt(b64decode(line[6:])))

    def hang_up(self):
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)


def ask_for_seat(url, name="Pat", **fields):
    """Return the first event, which has `seated` or `ended`, and hang up."""
    fields = {"secret": secrets.token_hex(16), "name": name, **fields}
    with closing(Connection(url).ask_for_seat(**fields)) as events:
        return next(events)


def refusal(url, name="Pat", **fields):
    return ask_for_seat(url, name, **fields)["ended"]["why"]["en"]


class Page:
    def __init__(self, url, name, secret=None, **fields):
        self.url, self.secret = url, secret or secrets.token_hex(16)
        self.scene, self.traffic, self._sent = {}, [], 0
        self.events, self.ending = [], None
        self.is_silent = self.is_cut_off = False
        self._lock = threading.Lock()
        self.connection = Connection(url)
        usual = {"secret": self.secret, "name": name, "token": token_in(url), "tab": str(id(self))}
        events = self.connection.ask_for_seat(**usual | fields)
        self.events.append(next(events))
        assert "seated" in self.events[0], self.events
        threading.Thread(target=self._read, args=(events,), daemon=True).start()

    def _read(self, events):
        said_at = 0
        with suppress(OSError, HTTPException, Unreadable):
            for event in events:
                self.events.append(event)
                self.ending = event.get("ended")
                if parts := event.get("scene", {}):
                    self.scene = self.scene | parts
                    self.drew(parts)
                if self.is_silent:
                    continue
                if poll := parts.get("poll"):
                    self.polled(poll)
                elif time.monotonic() > said_at + 1.5:
                    said_at = time.monotonic()
                    self.say()
        self.is_cut_off = True

    def drew(self, parts):
        self.traffic.append((self.game, parts))

    def polled(self, poll):
        self.say({"type": "passed", "seq": poll["seq"], "elapsed_s": poll["best_s"]})

    def hang_up(self):
        self.connection.hang_up()

    def say(self, *messages):
        with self._lock:
            batch = {"first": self._sent, "messages": messages}
            self._sent += len(messages)
            body = self.connection.encrypt(batch, BYTES_PER_MESSAGE * (1 + len(messages)))
            return self.post(body)

    def post(self, body):
        return request(self.url, "POST", "/say", body)

    def wait_for_ending(self):
        return until(lambda: self.ending)

    @property
    def game(self):
        """The body, while it is the table's game."""
        return self.scene["body"] if self.scene.get("seq") is not None else None

    def offers(self, action):
        front = self.scene.get("dialog") or self.scene.get("page") or self.scene
        return any(one["id"] == action for one in front.get("actions", ()))

    def act(self, action, target="", at=None):
        """Touch a control, having looked at the scene for long enough."""
        number, at = self.scene["number"], time.perf_counter() if at is None else at
        touch = {"type": "touched", "id": action, "target": target, "scene": number, "at": at}
        self.say({"type": "drew", "scene": number, "at": at - 2 * SEEN_S}, touch)

    def do(self, action, target=""):
        """Once it is on offer."""
        self.wait_for(lambda _: self.offers(action))
        self.act(action, target)

    def wait_for(self, find):
        def describe():
            return {name: part for name, part in self.scene.items() if name != "labels"}

        return until(lambda: self.scene and find(self.scene), describe=describe)

    def wait_for_body(self, kind):
        return self.wait_for(
            lambda scene: (
                kind in (scene["body"]["kind"], scene["body"].get("game")) and scene["body"]
            )
        )


def lone_seat():
    """A browser's seat that is at no table, and hears only what a test tells it."""
    network = Network("test", port=0, discovery=False, interface="127.0.0.1")
    player = LocalPlayer("Ann", "person", Options(), started_at=0, via=b"s" * 32)
    return BrowserSeat(PeerSetup(network, player, identity=Identity(b"k" * 32)))


def as_a_page_reads(parts):
    return {name: json.loads(bytes(part)) for name, part in parts.items()}


def serve(party, *arguments, command="bot", name="Ann"):
    """A peer that serves browsers, and its link."""
    peer = party.start(name, *arguments, "--web", "--no-discovery", "--port", 0, command=command)
    return peer, peer.wait_for("web")["url"]


def play_on(pages, is_done):
    """Each page makes the move on offer whenever it is due."""
    answered = {}

    def step():
        for page in pages:
            game = page.game
            if game and game["is_due"] and answered.get(page) != page.scene["number"]:
                answered[page] = page.scene["number"]
                page.act("move")
        return is_done()

    until(step, describe=lambda: [page.scene.get("body") for page in pages])
