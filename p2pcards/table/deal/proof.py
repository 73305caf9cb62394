"""The note that proves a record's deal, and the check of it."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import chain, islice, product
from unicodedata import normalize

from p2pcards.base.words import Words
from p2pcards.games.game import Json
from p2pcards.games.records import Record
from p2pcards.table.deal.terms import Agreement, BadProof, SignedGame
from p2pcards_protocol.text import name_v1

_MOST_SPELLINGS = 64
"""Enough for six names with accents, whichever way each was typed."""


def deal_note(signed: SignedGame, seeds: Sequence[bytes]) -> Json:
    """Make the last line of a table's record, from which anyone can repeat the shuffle."""
    kind: Json = {"note": "deal"}
    if signed.saved:
        kind = {"note": "known_deal", "moves": len(signed.saved.moves)}
    return kind | {
        "terms": signed.text,
        "signatures": [signature.hex() for signature in signed.charter.signatures],
        "seeds": [seed.hex() for seed in seeds],
    }


def check_deal(record: Record) -> Agreement:
    """Return the terms that the record's deal came from. Raises BadProof if it came from none."""
    return _check_note(record, _find_note(record))


def check_signed(record: Record) -> Agreement:
    """Do as `check_deal`, but allow a game played on from a record, whose deck has no proof."""
    last = record.lines[-1] if record.lines else None
    if isinstance(last, dict) and last["note"] == "known_deal":
        return _check_note(record, last)
    return check_deal(record)


def _check_note(record: Record, note: Json) -> Agreement:
    try:
        signatures = [bytes.fromhex(text) for text in note["signatures"]]
        agreement = _as_signed(note["terms"] + "", signatures)
        seeds = [bytes.fromhex(text) for text in note["seeds"]]
    except (KeyError, TypeError, ValueError):
        raise BadProof(Words("The proof of the deal is damaged.")) from None
    agreement.check_signatures(signatures)
    agreement.check_seeds(seeds)
    terms = agreement.terms
    if (record.game, record.rules) != (terms.game, agreement.rules):
        raise BadProof(Words("The game or its rules are not those that the players signed for."))
    if not has_players_of(record, agreement):
        raise BadProof(Words("The players are not those who signed for the deal."))
    is_known = note["note"] == "known_deal"
    if is_known != bool(terms.saved) or not (is_known or record.deck == agreement.deck(seeds)):
        raise BadProof(Words("The deck is not the one that the players' seeds give."))
    return agreement


def has_players_of(record: Record, agreement: Agreement) -> bool:
    """Check the players' names. The oldest records have them strictly cleaned."""
    seats = agreement.terms.seats
    return len(record.players) == len(seats) and all(
        normalize("NFC", name)
        in (normalize("NFC", seat.name), normalize("NFC", name_v1(seat.name)))
        for name, seat in zip(record.players, seats, strict=True)
    )


def called_off_before(agreement: Agreement) -> int:
    """Count the shuffles that were called off just before this one, after seeds were shown."""
    return len({game for machine in agreement.terms.machines for game in machine.called_off})


def _as_signed(text: str, signatures: Sequence[bytes]) -> Agreement:
    """Read the terms as they were signed, though an editor has joined or split their accents."""
    spellings = [
        dict.fromkeys((part, normalize("NFC", part), normalize("NFD", part)))
        for part in text.split('"')
    ]
    mixed = islice(map('"'.join, product(*spellings)), _MOST_SPELLINGS)
    for spelt in chain((text, normalize("NFC", text), normalize("NFD", text)), mixed):
        with suppress(BadProof):
            agreement = Agreement(spelt)
            agreement.check_signatures(signatures)
            return agreement
    return Agreement(text)


def _find_note(record: Record) -> Json:
    notes = [line for line in record.lines if isinstance(line, dict)]
    proofs = [note for note in notes if note["note"] == "deal"]
    if len(proofs) == 1:
        return proofs[0]
    if proofs:
        raise BadProof(Words("The record has more than one proof of the deal."))
    if any(note["note"] == "known_deal" for note in notes):
        raise BadProof(
            Words("The game was played on from a record, so its deal was known and has no proof.")
        )
    raise BadProof(Words("The record has no proof of the deal. Only games at a table have one."))
