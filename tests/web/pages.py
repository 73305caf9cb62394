"""A page with no browser: it speaks the page's protocol, and keeps all that it is sent."""

import json
import secrets
import socket
import threading
import time
from contextlib import closing, suppress
from http.client import HTTPConnection, HTTPException
from urllib.parse import parse_qs, urlsplit

from tests.whole.peers import until


def request(url, method, path, body=None, headers=None):
    """The response, with its text in `text`."""
    data = body if body is None or isinstance(body, bytes) else json.dumps(body).encode()
    with closing(HTTPConnection(urlsplit(url).netloc, timeout=30)) as connection:
        connection.request(method, path, data, headers or {})
        response = connection.getresponse()
        response.text = response.read().decode()
    return response


def token_in(url):
    return parse_qs(urlsplit(url).query)["k"][0]


def ask_for_seat(url, name="Pat", **fields):
    return request(url, "POST", "/sit", {"secret": secrets.token_hex(16), "name": name, **fields})


class Page:
    def __init__(self, url, name, secret=None, **fields):
        self.url, self.secret = url, secret or secrets.token_hex(16)
        self.scene, self.traffic, self._sent = {}, [], 0
        self.is_silent = self.is_cut_off = False
        self._lock = threading.Lock()
        answer = ask_for_seat(
            url, name, secret=self.secret, token=token_in(url), tab=str(id(self)), **fields
        )
        assert answer.status == 200, answer.text
        self.ticket = json.loads(answer.text)["ticket"]
        self.answers = [answer.text]
        stream = HTTPConnection(urlsplit(url).netloc)
        stream.request("GET", f"/events?ticket={self.ticket}")
        self._socket, self._stream = stream.sock, stream
        threading.Thread(target=self._read, args=(stream.getresponse(),), daemon=True).start()

    def _read(self, events):
        said_at = 0
        with suppress(OSError, HTTPException, ValueError), closing(self._stream):
            for line in events:
                if line.startswith(b"data: "):
                    parts = json.loads(line[6:])
                    self.scene = self.scene | parts
                    self.traffic.append((self.scene.get("turn"), parts))
                    if self.is_silent:
                        continue
                    if poll := parts.get("poll"):
                        self.polled(poll)
                    elif time.monotonic() > said_at + 1.5:
                        said_at = time.monotonic()
                        self.say()
        self.is_cut_off = True

    def polled(self, poll):
        self.say({"type": "passed", "seq": poll["seq"], "elapsed_s": poll["best_s"]})

    def hang_up(self):
        with suppress(OSError):
            self._socket.shutdown(socket.SHUT_RDWR)

    def say(self, *messages):
        with self._lock:
            batch = {"ticket": self.ticket, "first": self._sent, "messages": messages}
            self._sent += len(messages)
            answer = request(self.url, "POST", "/say", batch)
        self.answers.append(answer.text)
        return answer

    def offers(self, action):
        return any(one["id"] == action for one in self.scene.get("actions", ()))

    def act(self, action, target="", at=None):
        turn = self.scene["turn"] and self.scene["turn"]["number"]
        at = time.perf_counter() if at is None else at
        self.say({"type": "acted", "id": action, "target": target, "turn": turn, "at": at})

    def do(self, action, target=""):
        """Once it is on offer."""
        self.wait_for(lambda _: self.offers(action))
        self.act(action, target)

    def wait_for(self, find):
        def describe():
            return {name: part for name, part in self.scene.items() if name != "labels"}

        return until(lambda: self.scene and find(self.scene), describe=describe)

    def wait_for_body(self, kind):
        return self.wait_for(lambda scene: scene["body"]["kind"] == kind and scene["body"])


def serve(party, *arguments, command="bot", name="Ann"):
    """A peer that serves browsers, and its link."""
    peer = party.start(name, *arguments, "--web", "--no-discovery", "--port", 0, command=command)
    return peer, peer.wait_for("web")["url"]


def play_on(pages, is_done):
    """Each page makes the move on offer whenever it is due."""
    answered = {}

    def step():
        for page in pages:
            turn = page.scene.get("turn")
            if turn and turn["is_due"] and answered.get(page) != turn["number"]:
                answered[page] = turn["number"]
                page.act("move")
        return is_done()

    until(step, describe=lambda: [page.scene.get("body") for page in pages])
