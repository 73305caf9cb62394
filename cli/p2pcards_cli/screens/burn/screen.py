"""Burn's screen: the others above, the pile and the last moves between, your cards below."""

from collections.abc import Sequence

from p2pcards.base.words import Words
from p2pcards.client.burn.story import (
    BurnStory,
    cards_to_choose_from,
    demand,
    hand_in_use,
    size_of,
)
from p2pcards.client.evening import Round
from p2pcards.client.naming import by_rank, card_sign, place_named, rank_sign, said
from p2pcards.games.game import Json
from p2pcards.table.core.events import TurnShown
from p2pcards_cli.screens.burn.choices import BlindChoice, Choice, LayChoice, PlayChoice
from p2pcards_cli.screens.burn.hand import FAN_HEIGHT, paint_fan, paint_in_brief
from p2pcards_cli.screens.burn.seats import paint_seats, paint_table_cards
from p2pcards_cli.screens.cards import CARD_HEIGHT, CARD_WIDTH, paint_card, paint_with_chips
from p2pcards_cli.screens.chrome import ENTER, SPACE, Key, paint_log, paint_prompt
from p2pcards_cli.screens.game_screen import GameScreen, situation
from p2pcards_cli.screens.sheet import Sheet, Text
from p2pcards_cli.wrapping import width_of

_FULL_WIDTH, _FULL_HEIGHT = 68, 17
_MIDDLE_HEIGHT, _LOG_HEIGHT = CARD_HEIGHT + 1, 8
_PILE_X, _PILE_SHOWN, _LOG_X = 10, 5, 30


class BurnScreen(GameScreen):
    key_help = (
        Key(ENTER, Words("play the raised cards, or accept them for the table")),
        Key("← →", Words("choose among the cards that fit, which have a dot beneath")),
        Key("↑ ↓", Words("more or fewer cards of that rank")),
        Key("2-9 t j Q k a", Words("choose by rank; again for one more. The queen is Shift+q")),
        Key(SPACE, Words("other suits of that rank; when laying out, raise or lower a card")),
        Key("x", Words("choose to take the pile, where the rules allow")),
    )

    def __init__(self, game: Round) -> None:
        super().__init__(game)
        assert isinstance(game.story, BurnStory)
        self._story = game.story
        self._choice: Choice | None = None
        self._question: object = None

    def _choice_for(self, turn: TurnShown) -> Choice | None:
        """Others lay out while you do, and their moves must not undo your picks."""
        if turn.seat is None or not turn.legal:
            return None
        view, cards = turn.view, cards_to_choose_from(turn.view, turn.seat)
        question = (hand_in_use(view, turn.seat), cards) if view["laying_out"] else turn.seq

        def suggest(legal: Sequence[Json]) -> Json:
            return self._story.suggestion(view, legal) or legal[0]

        if question != self._question:
            self._question = question
            if view["laying_out"]:
                self._choice = LayChoice(cards, suggest(turn.legal))
            else:
                self._choice = (
                    PlayChoice(cards, turn.legal, suggest) if cards else BlindChoice(turn.legal)
                )
        return self._choice

    def wants(self, key: str, turn: TurnShown) -> bool:
        return key == "Q" and bool(turn.legal)

    def press(self, key: str, turn: TurnShown) -> Json | Words | None:
        choice = self._choice_for(turn)
        if choice is None:
            return None
        if key != "enter":
            return choice.press(key)
        if isinstance(choice, LayChoice) and choice.move() is None:
            choice.complete()
            return Words("It must be {count} cards. Enter accepts these.", count=choice.needed)
        return choice.move()

    def keys(self, turn: TurnShown) -> list[Key]:
        choice = self._choice_for(turn)
        return [Key(ENTER, self._offer(choice, turn)), *choice.keys()] if choice else []

    def _offer(self, choice: Choice, turn: TurnShown) -> Words:
        move = choice.move()
        if move is None or isinstance(choice, LayChoice):
            return Words("accept") if move else Words("make up the number")
        return self._story.offer(move, turn.view)

    def paint(self, sheet: Sheet, turn: TurnShown) -> None:
        if sheet.width < _FULL_WIDTH or sheet.height < _FULL_HEIGHT:
            self._paint_small_window(sheet, turn)
            return
        own_height = 0 if turn.seat is None else 1 + FAN_HEIGHT + self._story.rules["two_hands"]
        prompt_y = sheet.height - own_height - 1
        seats = sheet.area(0, 0, height=prompt_y - _MIDDLE_HEIGHT)
        used = paint_seats(seats, self.game, self._story, turn.view, turn.seat)
        top = used + (used < seats.height)
        middle = sheet.area(0, top, height=prompt_y - top).middle(sheet.width, _LOG_HEIGHT)
        _paint_stock_and_pile(middle, turn.view)
        paint_log(middle.area(_LOG_X, 0), self.game)
        paint_prompt(sheet, prompt_y, self._prompt(turn), yours=turn.due)
        if turn.seat is not None:
            self._paint_own(sheet.area(0, prompt_y + 1), turn, turn.seat)

    def _prompt(self, turn: TurnShown) -> Words:
        if [move["do"] for move in turn.legal] == ["pickup"]:
            return Words(
                "{turn}: you need {demand}, or a special. Nothing fits: take the pile.",
                turn=self._story.sided(Words("Your turn"), turn.view["due_hand"]),
                demand=demand(turn.view),
            )
        return situation(self.game, turn)

    def _paint_own(self, sheet: Sheet, turn: TurnShown, seat: int) -> None:
        view, choice = turn.view, self._choice_for(turn)
        at = hand_in_use(view, seat)
        hand = view["hands"][at]
        if not size_of(hand):
            place = place_named(view["places"][seat])
            out = Words("{who} went out: {place}.", who=self._story.subject(seat), place=place)
            sheet.centre(sheet.height // 2, out, "accent")
            return
        cards = _fanned(view, seat, choice)
        splitting = seat in view["splitting"]
        beside = not splitting and bool(hand["hand"] or hand["up"])
        table_width = max(self._story.rules["blind"] * 4 + 1, 3 * CARD_WIDTH + 2)
        fan = sheet.area(1, 0, sheet.width - 1 - (table_width + 2) * beside)
        fan.put(0, 0, self._label(turn, seat, at, len(cards)), "strong")
        paint_fan(fan.area(0, 1), cards, choice)
        if beside:
            table = sheet.area(sheet.width - table_width, 0)
            table.put(0, 1, Words("On the table"), "faint")
            paint_table_cards(
                table.area(0, 2), hand["up"] if hand["hand"] else [], len(hand["blind"])
            )
            table.put(0, 5, Words("{count} face down", count=len(hand["blind"])), "faint")
        if self._story.rules["two_hands"] and not splitting:
            other = (at + len(self._story.names)) % len(view["hands"])
            self._paint_other_hand(sheet.area(1, FAN_HEIGHT + 1), view["hands"][other], other)

    def _label(self, turn: TurnShown, seat: int, at: int, count: int) -> Text:
        hand, choice = turn.view["hands"][at], self._choice_for(turn)
        if isinstance(choice, LayChoice):
            chosen, needed = len(choice.chosen), choice.needed
            if seat in turn.view["splitting"]:
                return Words(
                    "Raised for the right: {chosen} of {needed}", chosen=chosen, needed=needed
                )
            return Words("Raised to go face up: {chosen} of {needed}", chosen=chosen, needed=needed)
        name = self._story.hand_name(at)
        if hand["hand"]:
            return Words("{hand} ({count})", hand=name, count=count)
        if hand["up"]:
            return Words("{hand}: the face-up cards", hand=name)
        return Words("{hand}: the face-down cards", hand=name)

    def _paint_other_hand(self, row: Sheet, hand: Json, at: int) -> None:
        held = sorted(hand["hand"], key=by_rank)
        ranks = dict.fromkeys(rank_sign(card[0]) for card in held)
        for cards in (" ".join(map(card_sign, held)), f"{' '.join(ranks)} ({len(held)})"):
            line = Words(
                "{hand}: {held} · up {up} · down {blind}",
                hand=self._story.hand_name(at),
                held=cards or Words("none"),
                up=" ".join(map(card_sign, hand["up"])) or Words("none"),
                blind=len(hand["blind"]),
            )
            if width_of(line) <= row.width:
                break
        if not size_of(hand):
            line = Words("{who}: finished.", who=self._story.hand_name(at))
        paint_with_chips(row, 0, said(line), "faint")

    def _paint_small_window(self, sheet: Sheet, turn: TurnShown) -> None:
        view, choice = turn.view, self._choice_for(turn)
        prompt: Text = self._prompt(turn)
        if width_of(prompt) > sheet.width and view["turn"] is not None:
            who = self._story.sided(self._story.subject(view["turn"]), view["due_hand"])
            prompt = Words("{demand}: {who}", demand=demand(view), who=who)
        elif (
            width_of(prompt) > sheet.width
            and isinstance(choice, LayChoice)
            and turn.seat is not None
        ):
            prompt = Words(
                "Choose {needed}: {chosen} so far", needed=choice.needed, chosen=len(choice.chosen)
            )
        paint_prompt(sheet, 0, prompt, yours=turn.due)
        y = 1
        if turn.seat is not None:
            room = sheet.area(0, 1, height=min(max(sheet.height - 2, 1), 4))
            y += paint_in_brief(room, _fanned(view, turn.seat, choice), choice)
        if choice:
            offer = Words("Enter: {move}.", move=self._offer(choice, turn))
            paint_with_chips(sheet, y, said(offer), "plain")
            y += 1
        pile = " ".join(map(card_sign, view["pile"][-3:]))
        line = Words("Pile {count} {top}", count=len(view["pile"]), top=pile)
        paint_with_chips(sheet, y, said(line), "plain")
        rest = sheet.area(0, y + 1)
        seats = rest.area(0, 0, height=rest.height - 2)
        paint_log(
            rest.area(0, paint_seats(seats, self.game, self._story, view, turn.seat)), self.game
        )


def _fanned(view: Json, seat: int, choice: Choice | None) -> Sequence[str | None]:
    if choice:
        return choice.cards
    cards = sorted(cards_to_choose_from(view, seat), key=by_rank)
    return cards or list(view["hands"][hand_in_use(view, seat)]["blind"])


def _paint_stock_and_pile(sheet: Sheet, view: Json) -> None:
    stock, pile = view["stock"], view["pile"]
    if stock:
        paint_card(sheet, 1, 0, None)
    else:
        sheet.area(1, 0, CARD_WIDTH, CARD_HEIGHT).frame("faint")
    sheet.area(_PILE_X, 0, CARD_WIDTH, CARD_HEIGHT).frame("faint")
    for number, card in enumerate(pile[-_PILE_SHOWN:]):
        paint_card(sheet, _PILE_X + 3 * number, 0, card)
    sheet.put(0, CARD_HEIGHT, Words("Stock {count}", count=len(stock)), "faint")
    sheet.put(_PILE_X, CARD_HEIGHT, Words("Pile {count}", count=len(pile)), "faint")
