from pathlib import Path
from unicodedata import normalize

import pytest

from p2pcards.games.records import parse_record
from p2pcards.table.deal.proof import check_deal
from p2pcards.table.deal.terms import BadProof

# Zoë's accent was typed as part of its letter, and José's apart from it.
TEXT = (Path(__file__).parents[2] / "samples/proven-1-accents.jsonl").read_text(encoding="utf-8")


@pytest.mark.parametrize("form", ["NFC", "NFD"])
def test_a_proof_holds_however_an_editor_saves_the_accents(form):
    saved = normalize(form, TEXT)
    assert saved != TEXT
    signed = check_deal(parse_record(TEXT.encode())).text
    assert check_deal(parse_record(saved.encode())).text == signed


def test_a_name_without_its_accent_is_another_name():
    with pytest.raises(BadProof, match="did not sign"):
        check_deal(parse_record(TEXT.replace("Zo\u00eb", "Zoe").encode()))
