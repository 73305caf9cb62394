"""Decks for a simulated table that are not left to chance."""

from random import Random
from unittest.mock import patch

from p2pcards.games.cards import fresh_deck
from p2pcards.table.deal import shuffle
from p2pcards.table.deal.shuffle import shuffled


def clumped_decks():
    """Keep each two ranks together in every deck, so that four of a kind is common."""

    def clumped(*seeds):
        return sorted(shuffled(*seeds), key=lambda card: card // 8)

    return patch.object(shuffle, "shuffled", clumped)


def decks_from(seed):
    """Deal the same deck whatever the players' seeds, and so whatever they were sent before."""

    def fixed(decks, *_):
        Random(seed).shuffle(deck := fresh_deck(decks))
        return deck

    return patch.object(shuffle, "shuffled", fixed)
