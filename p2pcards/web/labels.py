"""The page's few fixed words, and the sentences that it must put another way than a terminal."""

from functools import cache

from p2pcards.base import advice
from p2pcards.base.words import Text, Words
from p2pcards.client.evening.scores import SCORE_HEADINGS, THE_EVENING, THIS_GAME
from p2pcards.client.language import LANGUAGE_NAMES, LANGUAGES, Language, language_named
from p2pcards.client.naming import RANKS, SUIT_SIGNS, in_full
from p2pcards.games.game import Json

_TEXT: dict[str, Text] = {
    "your_name": Words("What is your name?"),
    "pin": Words("The PIN, which is shown beside the QR code"),
    "sit_down": Words("sit down"),
    "just_watch": Words("just watch"),
    "screen": Words("Screen"),
    "cut_off": Words(
        "Cannot reach the table. Trying again… Is this device on the party's Wi-Fi? "
        "If the laptop that invited you has left or stopped serving, ask for a new QR code."
    ),
    "move_offer": Words("Does a laptop show another address?"),
    "move_address": Words("Type it here, to keep your cards and points."),
    "move_go": Words("go there"),
    "move_not_an_address": Words("Type the address with its numbers, as the laptop shows it."),
    "no_site_data": Words(
        "This browser keeps no site data, so keep this tab open. A new tab would be a new player."
    ),
    "menu": Words("Menu"),
    "scan_or_open": Words("Scan this with your camera, or open:"),
    "qr_code": Words("QR code"),
    "sound_on": Words("sound: on"),
    "sound_off": Words("sound: off"),
    "vibration_on": Words("vibration: on"),
    "vibration_off": Words("vibration: off"),
    "full_screen": Words("full screen"),
    "what_we_play": Words("What we play"),
    "previous_value": Words("previous"),
    "next_value": Words("next"),
    "this_game": THIS_GAME,
    "the_evening": THE_EVENING,
    "clockwise": Words("clockwise"),
    "anticlockwise": Words("anticlockwise"),
    "played": Words("played"),
    "stock": Words("Stock"),
    "pile": Words("Pile"),
    "tap_here": Words("Tap here!"),
    "buried": Words("Buried"),
    "first_card": Words("First card"),
    "in_hand": Words("cards held"),
    "face_down": Words("face down"),
}
_REWORDINGS = {
    original.template: reworded.template
    for original, reworded in (
        (advice.OPEN_ANOTHER, Words("Ask whoever runs it to let you in.")),
        (
            Words("It must be {count} cards. Enter accepts these."),
            Words("It must be {count} cards. You can accept these."),
        ),
    )
}
_LANGUAGES = {code: Language(code, _REWORDINGS) for code in LANGUAGES}


def language_for_page(name: str) -> Language:
    """Find a page's language from a name such as a browser gives: en-GB, zh-CN."""
    return _LANGUAGES[language_named(name) or "en"]


@cache
def describe_labels(code: str) -> Json:
    say = language_for_page(code).say
    other = next(one for one in LANGUAGES if one != code)
    cards = (rank + suit for rank in RANKS for suit in SUIT_SIGNS)
    text = _TEXT | {"other_language_name": LANGUAGE_NAMES[other]}
    return {
        "code": code,
        "other_code": other,
        "text": {name: say(words) for name, words in text.items()},
        "cards": {card: say(in_full([card])) for card in cards},
        "score_headings": list(map(say, SCORE_HEADINGS)),
    }
