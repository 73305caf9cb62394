"""What somebody who records a phone's traffic can learn or do, and the page's own ciphers."""

import json
import random
import re
import select
import socket
import threading
from base64 import b64decode
from collections import defaultdict
from contextlib import suppress
from urllib.parse import urlsplit

import h11
import pytest
import trio
from cryptography.hazmat.primitives.asymmetric.x25519 import X25519PrivateKey, X25519PublicKey
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305

from p2pcards import read_record
from p2pcards.games.cards import card_texts, fresh_deck
from p2pcards.web.encryption import KEY_BYTES, Cipher, Unreadable
from p2pcards.web.labels import language_for_page
from p2pcards.web.page_link import EventSender
from p2pcards.web.routes import page_files
from tests.cli.tables import deal, lobby_of, sound_move, start_of, turn_of
from tests.web.chromium import play_to_the_end
from tests.web.deals import short_burn
from tests.web.pages import (
    BYTES_PER_MESSAGE,
    Page,
    as_a_page_reads,
    lone_seat,
    play_on,
    request,
    serve,
    token_in,
)
from tests.whole.peers import until

pytestmark = pytest.mark.xdist_group("web")

# Calls a function of encryption.js on each list of arguments, with bytes spelled in hex.
CALL = """async ([name, calls]) => {
  const module = await import("/connection/encryption.js");
  const bytes = (hex) => Uint8Array.from(hex.match(/../g) ?? [], (pair) => parseInt(pair, 16));
  return calls.map((call) => {
    try {
      return module.hexOf(module[name](...call.map((one) => one.match ? bytes(one) : one)));
    } catch {
      return null;
    }
  });
}"""


class Recorder:
    """Passes TCP on to a server, and keeps each connection's bytes: those up, and those down."""

    def __init__(self, url):
        self._server = urlsplit(url).hostname, urlsplit(url).port
        self._door = socket.create_server(("127.0.0.1", 0))
        self.url = url.replace(f":{self._server[1]}/", f":{self._door.getsockname()[1]}/")
        self.connections = []
        threading.Thread(target=self._accept, daemon=True).start()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self._door.close()

    def _accept(self):
        with suppress(OSError):
            while True:
                threading.Thread(
                    target=self._pass_on, args=self._door.accept(), daemon=True
                ).start()

    def _pass_on(self, near, _):
        with suppress(OSError), near, socket.create_connection(self._server) as far:
            kept = {near: bytearray(), far: bytearray()}
            self.connections.append((kept[near], kept[far]))
            while data := (end := select.select([near, far], [], [])[0][0]).recv(1 << 16):
                kept[end] += data
                (far if end is near else near).sendall(data)

    def exchanges(self):
        """Yield each request's method, target and body, and the body of its answer."""
        for up, down in list(self.connections):
            server, browser = h11.Connection(h11.SERVER), h11.Connection(h11.CLIENT)
            server.receive_data(bytes(up))
            browser.receive_data(bytes(down))
            while isinstance(head := server.next_event(), h11.Request):
                browser.send(h11.Request(method="GET", target="/", headers=[("host", "")]))
                browser.send(h11.EndOfMessage())
                browser.next_event()
                yield head.method.decode(), head.target.decode(), body_of(server), body_of(browser)
                if not server.their_state is browser.their_state is h11.DONE:
                    break
                server.send(h11.Response(status_code=204, headers=[]))
                server.send(h11.EndOfMessage())
                server.start_next_cycle()
                browser.start_next_cycle()

    def events(self):
        """The encrypted events, in the order of their streams."""
        answers = (answer for _, path, _, answer in self.exchanges() if path.startswith("/events"))
        return [b64decode(one) for answer in answers for one in re.findall(rb" (.*)\n\n", answer)]


def body_of(connection):
    body = b""
    while isinstance(event := connection.next_event(), h11.Data):
        body += event.data
    return body


def test_a_recording_of_a_whole_game_holds_no_card_name_token_pin_or_secret(party, phone):
    server, url = serve(party, *short_burn(party.folder), "--code", "kiwi")
    pin = server.wait_for("web")["pin"]
    with Recorder(url) as recorder:
        television = phone(recorder.url.partition("#")[0]).page
        television.fill("#name", "Television")
        television.fill("#pin", pin)
        television.tap("#entry-watch")
        television.wait_for_selector("main[data-kind=lobby]")
        mei = phone(recorder.url).sit("Mei")
        mei.page.reload()
        play_to_the_end(mei.page, lambda: mei.tap("move"))
        secret = json.loads(mei.page.evaluate("localStorage.p2pcards"))["secret"]

    # The page's files and first words are the same for everybody, and name every card.
    public = [body for body, _ in page_files().values()]
    seen = [bytes(up) for up, _ in recorder.connections] + recorder.events()
    for _, path, _, answer in recorder.exchanges():
        if path.startswith("/events"):
            seen.append(bytes.fromhex(path.partition("=")[2]))
        elif answer not in public and not re.fullmatch(r"/|/labels.*", path):
            seen.append(answer)
    assert len(recorder.events()) > len(server.moves) > 20
    # Each is long enough not to turn up by chance in a megabyte of noise.
    words = [token_in(url), f'"{pin}"', secret, "Television", '"Mei"', '"Ann"', '"name"']
    words += [f'"{card}"{end}' for card in card_texts(fresh_deck(1)) for end in (',"', "],", "},")]
    assert [word for word in words if any(word.encode() in data for data in seen)] == []
    assert not any(bytes.fromhex(secret) in data for data in seen)
    assert len({event[12:] for event in recorder.events()}) == len(recorder.events())


def test_a_recorded_request_has_no_effect_when_it_is_sent_again(party):
    _, url = serve(party, "--code", "kiwi", command="watch")
    with Recorder(url) as recorder:
        mei = Page(recorder.url, "Mei")
        mei.do("add_bot")
        mei.wait_for(lambda scene: len(scene["body"]["players"]) == 3)
        recorded = [(method, path, body) for method, path, body, _ in recorder.exchanges()]

        def replay():
            return {path[:4]: request(url, how, path, body).status for how, path, body in recorded}

        assert replay() == {"/hel": 200, "/eve": 410, "/say": 200}
        mei.do("ready")
        mei.do("unready")
        assert len(mei.scene["body"]["players"]) == 3
        assert not mei.is_cut_off
        mei.is_silent = True  # and no replay makes it seem to be there still
        until(lambda: replay()["/say"] == 410, patience_s=20)


def test_each_message_is_taken_once_and_only_unchanged_and_from_the_other_end():
    keys = X25519PrivateKey.generate(), X25519PrivateKey.generate()
    page = Cipher(keys[0], keys[1].public_key().public_bytes_raw(), "page")
    laptop = Cipher(keys[1], keys[0].public_key().public_bytes_raw(), "laptop")
    first, second = page.encrypt(b"1", 4), page.encrypt(b"22222", 4)
    changed = [first[:at] + bytes([first[at] ^ 1]) + first[at + 1 :] for at in range(len(first))]
    for message in (*changed, first[:-1], b"", laptop.encrypt(b"1", 4)):
        with pytest.raises(Unreadable):
            laptop.decrypt(message)
    assert [laptop.decrypt(one) for one in (second, second, first)] == [b"22222   ", None, None]


def test_on_the_wire_a_scene_s_length_follows_only_from_how_many_cards_are_held(party):
    server, url = serve(party, *short_burn(party.folder))
    with Recorder(url) as recorder:
        mei = Page(recorder.url, "Mei")
        play_on([mei], lambda: mei.is_cut_off)
    server.finish()
    record = read_record(server.record)
    game, seat = record.start(), record.players.index("Mei")
    held = [len(game.own_cards(seat)[0])]
    for move in record.moves:
        game.apply(move)
        held.append(len(game.own_cards(seat)[0]))
    sizes, true_sizes = defaultdict(set), defaultdict(set)
    for event, encrypted in zip(mei.events, recorder.events(), strict=True):
        if (seq := event.get("scene", {}).get("seq")) is not None:
            sizes[held[seq]].add(len(encrypted))
            true_sizes[held[seq]].add(len(json.dumps(event)))
    assert len(true_sizes[3]) > 5
    assert all(len(each) == 1 for each in sizes.values()), sizes


@pytest.mark.parametrize(
    ("name", "players", "rules"),
    [
        ("burn", 2, {"voluntary_pickup": True}),
        ("burn", 3, {"two_hands": True}),
        ("burn", 48, {}),
        ("egyptian", 2, {"top_bottom": True, "runs": True}),
        ("egyptian", 48, {}),
    ],
)
async def test_whatever_is_dealt_even_a_whole_scene_has_the_one_length(name, players, rules):
    lines, sizes = [], defaultdict(set)

    async def send(line):
        lines.append(line)

    key = X25519PrivateKey.generate()
    sender = EventSender(Cipher(key, key.public_key().public_bytes_raw(), "laptop"), send)
    names = [f"{number:02}" + "林" * 10 for number in range(players)]
    for seed, language in enumerate(["en", "zh"] * 2):
        seat, game, rng = lone_seat(), deal(name, players, seed, **rules), random.Random(seed)
        seat.client.language = language_for_page(language)
        seat.hear(lobby_of())
        seat.hear(start_of(game, names=names))
        for seq in range(100):
            seat.hear(turn := turn_of(game, seq))
            scene = seat.scene(trio.current_time())
            del scene["labels"]
            await sender.send_scene(scene, seat.latest_turn)
            sizes[turn.held].add(len(lines.pop()))
            actions = as_a_page_reads(scene)["actions"]
            longest = max(len(one["id"] + one["target"]) for one in actions)
            assert longest < BYTES_PER_MESSAGE / 4, "or the page's answer could overflow"
            if game.over:
                break
            legal = game.legal(0) if 0 in game.waiting_for() else ()
            game.apply(rng.choice(legal) if legal and not game.table_move() else sound_move(game))
    assert all(len(each) == 1 for each in sizes.values()), sizes


@pytest.fixture
def call(url, phone):
    page = phone(url).page
    return lambda name, calls: page.evaluate(CALL, [name, calls])


def test_the_page_s_ciphers_agree_with_the_rfcs_and_with_cryptography(call):
    alice = "77076d0a7318a57d3c16c17251b26645df4c2f87ebc0992ab177fba51db92c2a"  # RFC 7748, 6.1
    bob_public = "de9edb7d7b7dc1b4d35b61c2ece435373f8343c85b78674dadfc7e146f882b4f"
    assert call("x25519", [[alice, "09" + "00" * 31], [alice, bob_public]]) == [
        "8520f0098930a754748b7ddcb43ef75a0dbf3a0d26381af4eba4a98eaa9b4e6a",
        "4a5d9d5ba4ce2de1728e3bf480350f25e07e21c947d19e3376f09b3c1e161742",
    ]
    block = [bytes(range(32)).hex(), "000000090000004a00000000", 1, "00" * 64]  # RFC 8439, 2.3.2
    assert call("chacha20", [block]) == [
        "10f1e7e4d13b5915500fdd1fa32071c4c7d1f4c733c068030422aa9ac3d46c4e"
        "d2826446079faa0914c2d705d98b02a2b5129cd1de164eb9cbd083e8a2503c4e"
    ]

    rng = random.Random(0)
    pairs = [(rng.randbytes(KEY_BYTES), rng.randbytes(KEY_BYTES)) for _ in range(40)]
    pairs += [(b"\xff" * KEY_BYTES, b"\xff" * KEY_BYTES), (bytes(KEY_BYTES), pairs[0][1])]
    assert call("x25519", [[own.hex(), other.hex()] for own, other in pairs]) == [
        X25519PrivateKey.from_private_bytes(own)
        .exchange(X25519PublicKey.from_public_bytes(other))
        .hex()
        for own, other in pairs
    ]
    cases = [
        (rng.randbytes(32), rng.randbytes(12), rng.randbytes(n)) for n in (*range(200), 20_000)
    ]
    plain = [[part.hex() for part in case] for case in cases]
    sealed = [
        [key.hex(), nonce.hex(), ChaCha20Poly1305(key).encrypt(nonce, data, None).hex()]
        for key, nonce, data in cases
    ]
    assert call("seal", plain) == [each[2] for each in sealed]
    assert call("unseal", sealed) == [each[2] for each in plain]
    key, nonce, good = sealed[20]
    spoilt = [f"{good[:n]}{int(good[n], 16) ^ 1:x}{good[n + 1 :]}" for n in range(len(good))]
    assert set(call("unseal", [[key, nonce, one] for one in (*spoilt, good[:-2], "")])) == {None}
