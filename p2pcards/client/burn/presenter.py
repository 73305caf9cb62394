"""Presents Burn: its table as plain data, and its moves as they are made from a selection."""

from collections.abc import Hashable, Iterator, Mapping, Sequence

from msgspec import Struct
from msgspec.structs import replace

from p2pcards.base.words import Text, Words
from p2pcards.client.burn.last_moves import LastMove, cards_shown_by, last_moves
from p2pcards.client.burn.selection import BlindSelection, LaySelection, PlaySelection, Selection
from p2pcards.client.burn.specials import Special, which_must_fit
from p2pcards.client.burn.unaided import UnaidedSelection
from p2pcards.client.burn.words import (
    BurnWords,
    cards_to_choose_from,
    hand_in_use,
    jump_in,
    size_of,
)
from p2pcards.client.game.presenter import GamePresenter, MakeMove, Motion
from p2pcards.client.game.so_far import GameSoFar
from p2pcards.client.interaction.scene import ENTER, SPACE, Action, KeyHelp, Outcome
from p2pcards.client.naming import by_rank, place_named
from p2pcards.games.game import Json
from p2pcards.table.core.events import TurnShown

_FINISHED = Words("finished")
_NO_JUMP_WHEN_DUE = Words("It is your turn, so play as usual.")
_NOTHING_TO_JUMP_WITH = Words("You cannot complete four of a kind on this pile.")


class PublicHand(Struct, frozen=True):
    """What anyone may see of one hand."""

    player: int
    name: Text
    due: bool
    held: int
    up: list[str]
    blind: int
    finish: Words | None
    """Set once it has no cards."""
    last: LastMove | None
    """What it did since your own last move."""


class FanCard(Struct, frozen=True):
    card: str | None
    """None if it lies face down."""
    chosen: bool = False
    playable: bool | None = None
    """None when fitting is not in question."""
    under_cursor: bool = False
    special: Words | None = None
    """What the card does, in a word or so, if it is a special."""


class IdleHand(Struct, frozen=True):
    """With two hands each: the one of yours that is not in use."""

    name: Text
    held: list[str]
    public: PublicHand


class OwnCards(Struct, frozen=True):
    label: Words
    fan: list[FanCard]
    """The cards that you choose from. "point" takes a position among them."""
    plays_one_rank: bool
    """False while cards of any ranks are chosen together, to be laid out."""
    is_out: bool
    on_table: tuple[list[str], int] | None
    """The face-up cards and the number face down that are not in the fan, if any."""
    idle: IdleHand | None


class BurnTable(Struct, frozen=True):
    names: list[Text]
    hands: list[PublicHand]
    """In the order of play: all the right hands, and then any left hands."""
    others: list[int]
    """Where in `hands` those are that are not yours, from the next after your seat."""
    due: int | None
    dealt_blind: int
    stock: int
    pile: list[str]
    prompt: Words
    short_prompt: Words
    can_jump: bool
    """The prompt calls on the player to jump in."""
    offer: Words | None
    """What "move" would do."""
    effect: Words | None
    """What would come of that."""
    specials: list[Words]
    """Each special rank with what it does."""
    must_fit: Words | None
    """Names the specials that do not go on anything."""
    direction: int | None
    """1 in the order of `hands`, or -1. None unless play can turn round, and that matters."""
    own: OwnCards | None


class BurnPresenter(GamePresenter):
    key_help: tuple[KeyHelp, ...] = (
        KeyHelp(ENTER, Words("play the raised cards, or accept them for the table")),
        KeyHelp("← →", Words("choose among the cards that fit, which have a dot beneath")),
        KeyHelp("↑ ↓", Words("more or fewer cards of that rank")),
        KeyHelp("2-9 t j Q k a", Words("choose by rank; again for one more. The queen is Shift+q")),
        KeyHelp(SPACE, Words("other suits of that rank; when laying out, raise or lower a card")),
        KeyHelp("x", Words("choose to take the pile, where the rules allow")),
    )

    def __init__(self, game: GameSoFar) -> None:
        super().__init__(game)
        assert isinstance(game.words, BurnWords)
        self._words = game.words
        self._specials = [special.named() for special in game.words.specials.values()]
        self._must_fit = which_must_fit(game.words.specials.values())
        self._selection: Selection | None = None
        self._selecting_for: Hashable = None
        self._last_effect: tuple[int, Json, Words | None] | None = None
        if not game.has_hints:
            enter, _, *others = self.key_help
            self.key_help = (enter, KeyHelp("← →", Words("choose among your cards")), *others)
        if self._words.has_jumps:
            self.key_help += (KeyHelp("f", Words("jump in, to complete four of a kind")),)

    def actions(self, turn: TurnShown, make: MakeMove) -> Iterator[Action]:
        yield from self._jumping(turn, make)
        if (selection := self._selection_for(turn)) is None:
            return

        def moving(name: str, label: Words, move: Json | None) -> Action:
            def do(_: str) -> Outcome:
                return make(move) if move else selection.complete()

            action = Action(name, label, do, is_button=True, occasion=self._selecting_for)
            return replace(action, timing="may race") if turn.contested else action

        move = moving("move", self._offer(selection, turn), selection.move())
        yield replace(move, keys=("enter",), key_name=ENTER)
        yield from selection.actions()
        if pickup := selection.voluntary_pickup():
            yield moving("take_pile", Words("take the pile"), pickup)

    def typed_actions(self, turn: TurnShown, make: MakeMove) -> Iterator[Action]:
        yield from self._jumping(turn, make)
        yield from super().typed_actions(turn, make)

    def _jumping(self, turn: TurnShown, make: MakeMove) -> Iterator[Action]:
        """Offer the jump for as long as the player has cards, so that its button never moves."""
        if not self._words.has_jumps or turn.seat is None or turn.view["places"][turn.seat]:
            return
        jump, why_not = jump_in(turn), _NO_JUMP_WHEN_DUE if turn.due else _NOTHING_TO_JUMP_WITH
        yield Action(
            "jump",
            Words("jump in"),
            lambda _: make(jump) if jump else why_not,
            ("f",),
            refusal=None if jump or not (turn.due or self.game.has_hints) else why_not,
            key_name="f",
            is_button=True,
            timing="out of turn",
        )

    def motion(self, last: Json) -> Motion | None:
        player, cards = last.get("player"), cards_shown_by(last)
        if player is not None and "took" in last:
            return Motion(player, cards, "taken", last["took"])
        if player is None or not cards:
            return None
        is_raced = bool(self._words.rules["jump_in"])
        return Motion(player, cards, "burned" if last.get("burned") else None, is_raced=is_raced)

    def tip_on_leaving(self, turn: TurnShown) -> Words | None:
        return Words("To choose a queen, press Shift+q.") if turn.due else None

    def describe(self, turn: TurnShown) -> BurnTable:
        view, seat, selection = turn.view, turn.seat, self._selection_for(turn)
        size = len(view["hands"])
        lasts = last_moves(self.game.moves_since_yours(turn, most=2 * size))
        names = list(map(self.game.seat_name, range(len(self._words.names))))
        hands = [
            self._public(view, at, names[at % len(names)], lasts.get(at)) for at in range(size)
        ]
        in_turn = (*range(seat or 0, size), *range(seat or 0))
        move = selection.move() if selection and self.game.has_hints else None
        return BurnTable(
            names=names,
            hands=hands,
            others=[at for at in in_turn if hands[at].player != seat],
            due=view["turn"],
            dealt_blind=self._words.rules["blind"],
            stock=len(view["stock"]),
            pile=view["pile"],
            prompt=self._prompt(turn),
            short_prompt=self._short_prompt(turn, selection),
            can_jump=self.game.jump_call(turn) is not None,
            offer=self._offer(selection, turn) if selection else None,
            effect=self._effect(move, turn) if move else None,
            specials=self._specials,
            must_fit=self._must_fit,
            direction=view["direction"] if self._words.has_direction(view) else None,
            own=None if seat is None else self._own(view, seat, selection),
        )

    def _selection_for(self, turn: TurnShown) -> Selection | None:
        """Give the player's picks. Others lay out while they do, and must not undo them."""
        if turn.seat is None or not turn.legal or jump_in(turn) or self.game.has_resigned:
            return None
        view, cards = turn.view, cards_to_choose_from(turn.view, turn.seat)
        occasion = (hand_in_use(view, turn.seat), *cards) if view["laying_out"] else turn.seq

        def suggest(legal: Sequence[Json]) -> Json:
            return self._words.suggestion(view, legal) or legal[0]

        if occasion != self._selecting_for:
            self._selecting_for = occasion
            has_hints = self.game.has_hints
            if view["laying_out"]:
                self._selection = LaySelection(cards, suggest(turn.legal), has_hints=has_hints)
            elif not cards:
                self._selection = BlindSelection(turn.legal, has_hints=has_hints)
            elif has_hints:
                self._selection = PlaySelection(cards, turn.legal, suggest)
            else:
                self._selection = UnaidedSelection(cards, turn.legal)
        return self._selection

    def _effect(self, move: Json, turn: TurnShown) -> Words | None:
        """Say what would come of the move. That takes the engine, so the last answer is kept."""
        if self._last_effect is None or self._last_effect[:2] != (turn.seq, move):
            effect = self._words.effect(move, turn.view, even_if_plain=True)
            self._last_effect = turn.seq, move, effect
        return self._last_effect[2]

    def _offer(self, selection: Selection, turn: TurnShown) -> Words:
        """Say what Enter would do."""
        return selection.enter_does() or self._words.offer(selection.move() or {}, turn.view)

    def _prompt(self, turn: TurnShown) -> Words:
        if [move["do"] for move in turn.legal] == ["pickup"] and not self.game.has_resigned:
            return Words(
                "{turn}: you need {demand}. Nothing fits: take the pile.",
                turn=self._words.sided(Words("Your turn"), turn.view["due_hand"]),
                demand=self._words.whole_demand(turn.view),
            )
        return self.game.situation(turn)

    def _short_prompt(self, turn: TurnShown, selection: Selection | None) -> Words:
        view = turn.view
        if view["turn"] is not None and not self.game.jump_call(turn):
            who = self._words.sided(self._words.subject(view["turn"]), view["due_hand"])
            return Words("{demand}: {who}", demand=self._words.demand(view), who=who)
        if isinstance(selection, LaySelection):
            chosen = len(selection.chosen)
            return Words("Choose {needed}: {chosen} so far", needed=selection.needed, chosen=chosen)
        return self._prompt(turn)

    def _public(self, view: Json, at: int, name: Text, last: LastMove | None = None) -> PublicHand:
        hand = view["hands"][at]
        place = view["places"][hand["player"]]
        finish = place_named(place) if place else _FINISHED
        return PublicHand(
            player=hand["player"],
            name=self._words.sided(name, at),
            due=at == view["due_hand"] or at in view["laying_out"],
            held=len(hand["hand"]),
            up=hand["up"],
            blind=len(hand["blind"]),
            finish=None if size_of(hand) else finish,
            last=last,
        )

    def _own(self, view: Json, seat: int, selection: Selection | None) -> OwnCards:
        at = hand_in_use(view, seat)
        hand, fan = view["hands"][at], _fan(view, seat, selection, self._words.specials)
        on_table = idle = None
        if seat not in view["splitting"]:
            if hand["hand"] or hand["up"]:
                on_table = hand["up"] if hand["hand"] else [], len(hand["blind"])
            if self._words.rules["two_hands"]:
                other = (at + len(self._words.names)) % len(view["hands"])
                held = sorted(view["hands"][other]["hand"], key=by_rank)
                public = self._public(view, other, self.game.seat_name(seat))
                idle = IdleHand(self._words.hand_name(other), held, public)
        label = self._label(view, seat, selection, len(fan))
        return OwnCards(label, fan, not view["laying_out"], not size_of(hand), on_table, idle)

    def _label(self, view: Json, seat: int, selection: Selection | None, count: int) -> Words:
        if isinstance(selection, LaySelection):
            chosen, needed = len(selection.chosen), selection.needed
            if seat in view["splitting"]:
                return Words(
                    "Raised for the right: {chosen} of {needed}", chosen=chosen, needed=needed
                )
            return Words("Raised to go face up: {chosen} of {needed}", chosen=chosen, needed=needed)
        at = hand_in_use(view, seat)
        hand, name = view["hands"][at], self._words.hand_name(at)
        if hand["hand"]:
            return Words("{hand} ({count})", hand=name, count=count)
        if hand["up"]:
            return Words("{hand}: the face-up cards", hand=name)
        if hand["blind"]:
            return Words("{hand}: the face-down cards", hand=name)
        place = place_named(view["places"][seat])
        return Words("{who} went out: {place}.", who=self._words.subject(seat), place=place)


def _fan(
    view: Json, seat: int, selection: Selection | None, specials: Mapping[str, Special]
) -> list[FanCard]:
    def mark(card: str | None) -> Words | None:
        return specials[card[0]].mark if card and card[0] in specials else None

    if selection is None:
        cards = sorted(cards_to_choose_from(view, seat), key=by_rank)
        blind = view["hands"][hand_in_use(view, seat)]["blind"]
        return [FanCard(card, special=mark(card)) for card in cards or blind]
    playable = selection.playable
    return [
        FanCard(
            card,
            chosen=at in selection.chosen,
            playable=None if playable is None else at in playable,
            under_cursor=at == selection.cursor,
            special=mark(card),
        )
        for at, card in enumerate(selection.cards)
    ]
