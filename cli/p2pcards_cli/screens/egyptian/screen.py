"""Egyptian World's screen. Nothing moves the three cards, so the eye can rest on them."""

from p2pcards.base.words import Words
from p2pcards.client.naming import card_sign, cards_counted, place_named
from p2pcards.games.game import Json
from p2pcards.table.core.events import RaceJudged, TurnShown
from p2pcards_cli.screens.cards import (
    CARD_WIDTH,
    LARGE_HEIGHT,
    LARGE_WIDTH,
    paint_card,
    paint_large,
    paint_small,
    paint_with_chips,
)
from p2pcards_cli.screens.chrome import ENTER, SPACE, Key, paint_log, paint_prompt, window
from p2pcards_cli.screens.game_screen import GameScreen, seat_name, situation
from p2pcards_cli.screens.sheet import Sheet, Text
from p2pcards_cli.screens.styles import Style
from p2pcards_cli.wrapping import wrap

_STEP = LARGE_WIDTH + 2
_CARDS_WIDTH = 3 * _STEP - 2
_SEATS_HEIGHT = 4
_FULL_HEIGHT = _SEATS_HEIGHT + LARGE_HEIGHT + 4
_PANEL_WIDTH, _ENTRY_WIDTH = 19, 13


class EgyptianScreen(GameScreen):
    key_help = (
        Key(ENTER, Words("flip, on your turn")),
        Key(SPACE, Words("tap: a double or a sandwich, or on your turn to bury a card")),
    )

    def press(self, key: str, turn: TurnShown) -> Json | None:
        if key == " " and turn.seat is not None:
            return {"player": turn.seat, "do": "tap"}  # the table says what it comes to
        return self.game.story.suggestion(turn.view, turn.legal) if key == "enter" else None

    def keys(self, turn: TurnShown) -> list[Key]:
        if turn.seat is None or turn.view["places"][turn.seat]:
            return []
        return [Key(ENTER, Words("flip")), Key(SPACE, Words("tap a double or a sandwich"))]

    def paint(self, sheet: Sheet, turn: TurnShown) -> None:
        if sheet.width < _CARDS_WIDTH or sheet.height < _FULL_HEIGHT:
            self._paint_small_window(sheet, turn)
            return
        self._paint_seats(sheet.area(0, 0, height=_SEATS_HEIGHT), turn.view)
        y = _SEATS_HEIGHT + (sheet.height - _FULL_HEIGHT) // 4
        side = (sheet.width - _CARDS_WIDTH) // 2
        self._paint_cards(sheet.area(side, y, _CARDS_WIDTH, LARGE_HEIGHT + 1), turn)
        if side > 2 * CARD_WIDTH:
            _paint_counts(sheet.area(0, y + 3, side - 1), turn.view)
            _paint_debt(sheet.area(side + _CARDS_WIDTH + 2, y + 2), turn.view)
        y += LARGE_HEIGHT + 1
        self._paint_prompt(sheet, y, turn)
        if self.game.race:
            sheet.centre(y + 1, self.game.verdict(self.game.race), "accent")
        paint_log(sheet.area(0, y + 2), self.game)

    def _paint_prompt(self, sheet: Sheet, y: int, turn: TurnShown) -> None:
        if call := self.game.practice_call():
            sheet.area(0, y, height=1).fill("warning").centre(0, call, "warning")
        else:
            paint_prompt(sheet, y, situation(self.game, turn), yours=turn.due)

    def _paint_cards(self, sheet: Sheet, turn: TurnShown) -> None:
        top = turn.view["pile"][-3:]
        if not top and turn.seq and self.game.last_take:
            self._paint_take(sheet.area(0, 0, height=LARGE_HEIGHT).frame("faint"), turn)
            return
        for slot, card in enumerate([None] * (3 - len(top)) + top):
            if card:
                paint_large(sheet, slot * _STEP, 0, card)
            else:
                sheet.area(slot * _STEP, 0, LARGE_WIDTH, LARGE_HEIGHT).frame("faint")
        sheet.area(2 * _STEP, 0).centre(LARGE_HEIGHT, Words("▲ top card"), "faint")

    def _paint_take(self, sheet: Sheet, turn: TurnShown) -> None:
        """Where the pile lay: who took it, and by how much."""
        assert self.game.last_take
        seq, told = self.game.last_take
        race = self.game.race if self.game.race and self.game.race.seq == seq else None
        lines = wrap(told, sheet.width - 2)
        top = max(0, (sheet.height - len(lines) - (len(race.taps) + 1 if race else 0)) // 2)
        for y, line in enumerate(lines, top):
            paint_with_chips(sheet, y, line, "strong", centred=True)
        if race:
            self._paint_race(sheet.area(1, top + len(lines) + 1, sheet.width - 2), race)

    def _paint_race(self, sheet: Sheet, race: RaceJudged) -> None:
        taps = race.taps[: sheet.height]
        slowest = max((tap.ms for tap in taps), default=0) or 1
        for y, tap in enumerate(taps):
            style: Style = "plain" if y else "accent"
            sheet.put(0, y, self.game.story.subject(tap.player), style, 10)
            sheet.put(11, y, "■" * max(1, round((sheet.width - 20) * tap.ms / slowest)), style)
            sheet.right(y, Words("{ms} ms", ms=round(tap.ms)), style)

    def _paint_seats(self, sheet: Sheet, view: Json) -> int:
        """Returns the rows taken."""
        players = len(view["stacks"])
        if sheet.height >= _SEATS_HEIGHT and players * _PANEL_WIDTH <= sheet.width:
            width = sheet.width // players
            for player in range(players):
                panel = sheet.area(player * width + (width - _PANEL_WIDTH) // 2, 1, _PANEL_WIDTH)
                self._paint_panel(panel, view, player)
            return _SEATS_HEIGHT
        if not sheet.height:
            return 0
        fewest = max(-(-players // sheet.height), sheet.width // _PANEL_WIDTH)
        across = max(1, min(fewest, sheet.width // _ENTRY_WIDTH, players))
        width = sheet.width // across
        shown = window(players, across * sheet.height, view["turn"] or view["collector"] or 0)
        for number, player in enumerate(shown):
            y, column = divmod(number, across)
            entry = sheet.area(column * width, y, min(width, _PANEL_WIDTH) - 1, 1)
            place = view["places"][player]
            self._paint_name(entry.area(0, 0, entry.width - 4), view, player)
            count = place_named(place) if place else str(len(view["stacks"][player]))
            entry.right(0, count, "faint" if place else "plain")
        return -(-len(shown) // across)

    def _paint_name(self, row: Sheet, view: Json, player: int) -> None:
        due = player == view["turn"]
        row.put(0, 0, "►" if due else "", "accent")
        style: Style = "accent" if due else "faint" if view["places"][player] else "strong"
        row.put(2, 0, seat_name(self.game, player), style)

    def _paint_panel(self, sheet: Sheet, view: Json, player: int) -> None:
        count, place = len(view["stacks"][player]), view["places"][player]
        if count:
            paint_small(sheet, 0, 0, None)
        else:
            sheet.area(0, 0, CARD_WIDTH, 3).frame("faint")
        beside = sheet.area(CARD_WIDTH, 0)
        self._paint_name(beside, view, player)
        beside.put(2, 1, place_named(place) if place else cards_counted(count))
        state: Text = Words("may not tap") if player in view["barred"] else ""
        if not (count or place or state):
            state = Words("may tap in")
        everyones = sum(map(len, view["stacks"])) or 1
        beside.put(2, 2, state or "■" * -(-(beside.width - 3) * count // everyones), "faint")

    def _paint_small_window(self, sheet: Sheet, turn: TurnShown) -> None:
        top = turn.view["pile"][-3:]
        cards = [None] * (3 - len(top)) + top
        if sheet.height < 9:
            line = " ".join(f"{card_sign(card) if card else '·':>3}" for card in cards)
            paint_with_chips(sheet, 0, line, "faint", centred=True)
        else:
            for slot, card in enumerate(cards):
                if card:
                    paint_small(sheet, (sheet.width - 17) // 2 + 6 * slot, 0, card)
        y = 1 if sheet.height < 9 else 3
        self._paint_prompt(sheet, y, turn)
        rest = sheet.area(0, y + 1)
        y = self._paint_seats(
            rest.area(0, 0, height=min(rest.height - 1, _SEATS_HEIGHT - 1)), turn.view
        )
        if self.game.race and rest.height - y > 1:
            rest.put(0, y, self.game.verdict(self.game.race), "accent")
            y += 1
        paint_log(rest.area(0, y), self.game)


def _paint_counts(sheet: Sheet, view: Json) -> None:
    sheet.centre(0, Words("Pile"), "faint")
    sheet.centre(1, cards_counted(len(view["pile"]) + len(view["buried"])), "strong")
    if view["buried"]:
        sheet.centre(2, Words("{count} buried", count=len(view["buried"])), "faint")


def _paint_debt(sheet: Sheet, view: Json) -> None:
    if challenge := view["challenge"]:
        sheet.put(0, 0, Words("{count} to pay", count=challenge["owed"]), "accent")
        for number in range(challenge["owed"]):
            paint_card(sheet, 2 * number, 1, None)
