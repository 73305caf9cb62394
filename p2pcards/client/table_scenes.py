"""Describes the scene that lies under all that a player opens: the lobby, a game or its result."""

from collections.abc import Iterator, Sequence

from msgspec.structs import replace

from p2pcards.base.words import Text, Words
from p2pcards.client.catalog import presentation_of
from p2pcards.client.evening.attendance import attendance_actions, attendance_notes
from p2pcards.client.evening.browsers import describe_invitation, invitation_actions
from p2pcards.client.evening.countdowns import Countdowns
from p2pcards.client.evening.evening import Evening
from p2pcards.client.evening.lobby import LobbyBody, describe_lobby, describe_waiting
from p2pcards.client.evening.lobby_actions import LobbyActions, seat_choice
from p2pcards.client.evening.opener_questions import ending_the_evening, goal_notes, wish_dialog
from p2pcards.client.evening.other_tables import table_actions, table_named, why_turned_away
from p2pcards.client.evening.scores import describe_finale, describe_results, describe_scores
from p2pcards.client.game.presenter import GameBody, GamePresenter
from p2pcards.client.game.so_far import GameSoFar
from p2pcards.client.game.timing import GameTiming
from p2pcards.client.interaction.pages import menu_action
from p2pcards.client.interaction.scene import (
    Action,
    Body,
    Dialog,
    Input,
    Message,
    Note,
    Outcome,
    Question,
    Scene,
    Told,
    find_action,
)
from p2pcards.client.interaction.typed_lines import OTHER_LINE, explain_lobby_line, how_to_type
from p2pcards.client.look_ups import (
    drill_actions,
    help_at_the_table,
    look_up_actions,
    typed_look_ups,
)
from p2pcards.games.moves import TAP
from p2pcards.peer.commands import Command
from p2pcards.store.drills import PersonalBests
from p2pcards.table.core import commands, events
from p2pcards_protocol.lobby import Options

_TITLE = "p2pcards"
_LEAVE = Question(Words("Leave the table?"), (Words("leaves"), Words("stays")))
_CHANGES_THE_LOBBY = commands.OptionChange | commands.AddBot | commands.Remove | commands.EndEvening
_WAYS_ON = ("try_again", "go_back", "go_to", "open_table", "leave")
_MENU = menu_action(
    ("end_wait", "deal_now", "let_back", "watch", "take_seat", "resign", "take_seat_back"),
    ("call_off", "play_on", "pause", "resume", "scores", "league", "history", "replay"),
    ("review", "learn", "drill", "rename", "settings", "save_set_up"),
    ("serve", "invitation", "go_back", "go_to", "open_table", "hand_on", "end_evening"),
    ("language", "bell", "next_network", "stop_serving", "help", "leave"),
)


class TableScenes:
    def __init__(
        self, evening: Evening, way: Input, bests: PersonalBests | None, *, is_newcomer: bool
    ) -> None:
        self._bests = bests
        self._evening = evening
        self._way = way
        self._is_newcomer = is_newcomer
        self._countdowns = Countdowns()
        self._lobby = LobbyActions(evening, way)
        self._presenter: GamePresenter | None = None
        self._timing = GameTiming()
        self._result: GameSoFar | None = None
        """The game whose result is up, until the player closes it or the next begins."""
        self._is_finale_up = False
        self._options: Options | None = None
        """Those of the last lobby since that game."""
        self._mismatch: Words | None = None
        """How a game failed its check, until the player dismisses it."""
        self._is_leaving = False

    # What happens

    def hear(self, event: events.Event, now: float) -> None:
        """Follow an event that the evening has just taken in."""
        self._countdowns.hear(event, now)
        match event:
            case events.GameStarted() if self._evening.playing:
                self._begin(self._evening.playing)
            case events.TurnShown(bot=None):
                self._timing.see_turn(event, now)
            case events.RaceJudged():
                self._timing.see_race(event, now)
            case events.MoveRefused(bot=None) if self._evening.playing:
                self._evening.playing.early_move_seq = -1
            case events.GameEnded() if self._evening.finished:
                self._end(self._evening.finished, event.mismatch, now)
            case events.EveningWon():
                self._is_finale_up = True
            case events.SetUpsListed():
                self._lobby.note_kept(event)
            case events.LobbyShown():
                self._see_lobby(event)
            case events.Listening(is_renewal=False) | events.TurnedAway():
                self._close_result()

    def _begin(self, game: GameSoFar) -> None:
        presentation = presentation_of(game.start.game)
        self._presenter = presentation.presenter(game)
        has_show = game.start.options.pace_ms and not self._way.is_typed
        self._timing = GameTiming(presentation.moments(game.words) if has_show else None)
        self._is_newcomer &= game.start.you is None
        self._close_result()

    def _end(self, game: GameSoFar, mismatch: Words | None, now: float) -> None:
        self._result, self._options = game, None
        if not self._way.is_typed:  # a line stays to be read, and a script does not drum
            self._timing.see_end(game.ending, now)
            self._mismatch = mismatch or self._mismatch

    def _see_lobby(self, shown: events.LobbyShown) -> None:
        """Close a result that hides what is next: another game, or for a watcher any change."""
        before, self._options = self._options, shown.lobby.options
        is_changed = self._evening.is_watching and before not in (None, self._options)
        if is_changed or (self._result and shown.game != self._result.start.game):
            self._close_result()

    def see_submitted(self, command: Command, at: float) -> None:
        """Follow a command of this player's, without waiting for the table's answer."""
        if isinstance(command, commands.OptionChange):
            self._lobby.note_asked(command, at)
        if isinstance(command, _CHANGES_THE_LOBBY):
            self._close_result()  # it would hide the change
        elif isinstance(command, commands.SetWatching):
            self._evening.is_watching = command.watching
        elif isinstance(command, commands.SetLearning):
            self._is_newcomer = False
        elif isinstance(command, commands.LeaveTable):
            self._is_leaving = True
        elif isinstance(command, commands.MakeMove) and self._is_early(command, at):
            assert self._evening.playing
            self._evening.playing.early_move_seq = command.turn.seq

    def _is_early(self, made: commands.MakeMove, at: float) -> bool:
        is_paced = self._presenter and self._presenter.is_quick and made.move["do"] != TAP
        return bool(self._evening.playing and is_paced and self._timing.is_early(made.turn, at))

    # The scene

    def describe(
        self, turn: events.TurnShown | None, news: list[Note], switches: list[Action], now: float
    ) -> Scene:
        """Describe the table as of that turn. `switches` are the player's own settings."""
        evening = self._evening
        if held := self._held_scene(now):
            scene = held
        elif evening.playing:
            scene = self._in_a_game(evening.playing, turn, news, now)
        elif evening.lobby or self._result:
            scene = self._between_games(news, now)
        elif evening.turned_away:
            scene = Scene(_TITLE, Message(why_turned_away(evening.turned_away)), notes=news)
        else:
            scene = Scene(_TITLE, Message(Words("Looking for the table…")), notes=news)
        status = list(self._status(now))
        actions = [*scene.actions, *self._anywhere(scene, now), *switches]
        if self._result:
            # The review comes early, since a narrow terminal lists only the first few keys.
            ordered = sorted(actions, key=lambda one: one.id not in ("ready", "unready", "review"))
            actions = _as_buttons(ordered, "review")
        if self._way.is_typed:
            actions += [*typed_look_ups(evening, status, scene.notes), self._other_line(actions)]
        changes = self._timing.next_change(now), self._countdowns.next_tick(now)
        return replace(
            scene,
            actions=actions,
            status=status,
            dialog=self._dialog(actions),
            sidebar=self._sidebar(scene.body),
            stale_at=min((when for when in changes if when and when > now), default=None),
        )

    def _held_scene(self, now: float) -> Scene | None:
        """Describe the table while a card is turned slowly, or the deciding move is held."""
        game, turn = self._evening.playing or self._result, self._timing.held_turn(now)
        if not (game and turn):
            return None
        label, keys = Words("see the result"), ("esc",)
        skip = Action(
            "to_result", label, lambda _: self._timing.skip_ending(), keys, key_name="Esc"
        )
        body = replace(self._game_body(turn, now), is_due=False)
        return Scene(game.rulebook.title, body, [skip] if self._timing.is_ending_held(now) else [])

    def _game_body(self, turn: events.TurnShown, now: float) -> GameBody:
        assert self._presenter
        if self._presenter.game.is_out_at(turn):  # with no cards, a watcher's view shows more
            turn = replace(turn, seat=None)
        body = self._presenter.body(turn, self._way)
        moment = self._timing.moment(now)
        return replace(body, moment=moment) if moment else body

    def _in_a_game(
        self, game: GameSoFar, turn: events.TurnShown | None, news: list[Note], now: float
    ) -> Scene:
        presenter, title, way = self._presenter, game.rulebook.title, self._way
        actions = list(attendance_actions(game, self._countdowns, now))
        if game.start.you is None:
            actions.append(seat_choice(self._evening))
        notes = [*news, *attendance_notes(game, self._countdowns, now)]
        if game.is_yours_to_move and not notes and (time_left := self._turn_time_left(now)):
            notes = [Note("news", time_left)]
        elif game.fact and not notes:
            notes = [Note("news", game.fact)]
        if turn is None or presenter is None:
            return Scene(title, Message(Words("Dealing…")), actions, notes=notes)
        may_move = turn.seat is not None and not (game.paused or game.has_resigned)
        if may_move:
            moves = presenter.typed_actions if way.is_typed else presenter.actions
            actions[:0] = moves(turn, lambda move: commands.MakeMove(turn, move, now))
        return Scene(
            title,
            self._game_body(turn, now),
            actions,
            notes=notes,
            prompt=presenter.prompt(turn) if may_move and way.is_typed else (),
            turn=turn,
            awaits_you=Words("The game is waiting for you.") if game.is_yours_to_move else None,
        )

    def _between_games(self, news: list[Note], now: float) -> Scene:
        evening, shown, result = self._evening, self._evening.lobby, self._result
        deal_in_s = self._countdowns.deal.seconds(now)
        waiting = describe_waiting(evening, shown, deal_in_s) if shown else None
        winner = evening.winner if self._is_finale_up else None
        actions = self._lobby.actions(shown, now, has_rows=not (result or winner)) if shown else []
        if shown:
            actions += ending_the_evening(shown)
            news = [*goal_notes(shown), *news]
        body: Body
        if result or winner:
            label, keys = Words("change game or players"), ("c", "tab", "esc")
            actions.insert(1, Action("close_result", label, self._close_result, keys, key_name="c"))
        if winner and not (result and result.end and result.end.mismatch):
            body = describe_finale(evening, winner, result, waiting)
        elif result:
            body = describe_results(evening, result, waiting)
        else:
            assert shown
            assert waiting
            lobby = self._lobby.with_rows(describe_lobby(evening, shown, waiting), shown, now)
            body = replace(lobby, offers_lesson=self._is_newcomer)
        if self._timing.is_result_held(now):
            actions = [one for one in actions if one.id not in ("ready", "unready")]
        else:
            advised = waiting.advice if waiting else None
            actions = _as_buttons(actions, "ready", "unready", "close_result", advised)
        if trouble := evening.network_trouble:
            news = [Note("warning", trouble), *(note for note in news if note.words != trouble)]
        others_wait = Words("The others are ready, and are waiting for you.")
        return Scene(
            result.rulebook.title if result else _TITLE,
            body,
            actions,
            notes=news,
            prompt=[Words("Press Enter when you are ready.")] if evening.may_get_ready else (),
            awaits_you=others_wait if evening.is_last_to_get_ready else None,
        )

    def _anywhere(self, scene: Scene, now: float) -> Iterator[Action]:
        evening, way, presenter = self._evening, self._way, self._presenter
        is_idle = find_action(scene.actions, "move") is None
        yield from invitation_actions(evening, way)
        yield from look_up_actions(evening, way, now, is_idle=is_idle)
        yield from drill_actions(evening, way, self._bests)
        is_between_games = evening.lobby and not evening.playing
        # A browser's seat stays with the laptop that serves it.
        if way is not Input.TOUCH and (evening.turned_away or is_between_games):
            yield from table_actions(evening)
        yield _MENU
        yield from help_at_the_table(evening, way, presenter.key_help if presenter else ())
        question: Question | None = _LEAVE
        if evening.finished or evening.turned_away:
            question = None
        elif presenter and scene.turn:
            question = replace(_LEAVE, tip=presenter.tip_on_leaving(scene.turn))
        leaving = commands.LeaveTable()
        yield Action("leave", Words("leave"), leaving, ("q",), question=question, key_name="q")

    def _other_line(self, actions: Sequence[Action]) -> Action:
        """Explain a typed line that is neither a command nor a move."""
        evening, game = self._evening, self._evening.playing

        def explain(line: str) -> Outcome:
            if game:
                return game.paused.why if game.paused else Words("You are watching this game.")
            if evening.turned_away:
                return Told([how_to_type(action) for action in ways_on(actions)])
            if evening.lobby:
                return explain_lobby_line(line) if line.strip() else None
            return Words("Still looking for the table. Type that again once it is found.")

        return Action(OTHER_LINE, "", explain)

    def _dialog(self, actions: Sequence[Action]) -> Dialog | None:
        game = self._evening.playing
        if self._is_leaving:
            return Dialog("notice", [Words("Leaving the table…")], ())
        if self._mismatch:
            heading = Words("WARNING: the record does not match the game that you were shown.")
            close = Action("dismiss", Words("close"), self._dismiss, ("esc", "q"), is_button=True)
            return Dialog("warning", [heading, self._mismatch], [close], Words("Esc closes this."))
        if not game and self._evening.lobby and self._way is not Input.SCRIPT:
            return wish_dialog(self._evening.lobby)
        if not (game and game.paused):
            return None
        if game.paused.stuck:
            lines = [game.paused.why, Words("It goes on by itself when they are back.")]
            how = Words("g gives the game up.")
            return Dialog("notice", lines, _as_buttons(actions, "menu", "give_up"), how)
        if game.start.you is None:
            lines = [game.paused.why, Words("Any player can resume it.")]
            return Dialog("notice", lines, _as_buttons(actions, "menu"))
        buttons = _as_buttons(actions, "menu", "resume")
        return Dialog("notice", [game.paused.why], buttons, Words("p resumes."))

    def _sidebar(self, body: Body) -> list[Body] | None:
        evening, game = self._evening, self._evening.playing
        is_spectator = game.start.you is None if game else evening.is_watching
        is_spectator |= isinstance(body, GameBody) and body.seat is None
        if not (is_spectator and self._way is Input.TOUCH):
            return None
        sidebar: list[Body] = []
        if evening.scores and isinstance(body, GameBody | LobbyBody):
            sidebar.append(describe_scores(evening))
        if evening.invitation:
            sidebar.append(describe_invitation(evening.invitation))
        return sidebar

    def _status(self, now: float) -> Iterator[Text]:
        """List the facts that stay in sight: the time left, who you are, the table and its host."""
        evening, game = self._evening, self._evening.playing
        if time_left := self._turn_time_left(now):
            yield time_left
        if seconds := self._countdowns.game.seconds(now):
            yield Words("ends in {time}", time=f"{seconds // 60}:{seconds % 60:02}")
        if game and game.start.you is not None:
            yield game.words.names[game.start.you]
        elif game:
            yield Words("watching") if evening.is_watching else Words("you play the next game")
        if here := evening.listening:
            yield Words("table {table}", table=table_named(here.table, here.is_locked))
        if evening.host:
            yield Words("host {name}", name=evening.host)

    def _turn_time_left(self, now: float) -> Words | None:
        game, seconds = self._evening.playing, self._countdowns.turn.seconds(now)
        is_running = game and seconds and not game.paused
        return Words("{seconds} s left", seconds=seconds) if is_running else None

    def _close_result(self, _: str = "") -> None:
        self._result, self._is_finale_up = None, False

    def _dismiss(self, _: str) -> None:
        self._mismatch = None


def ways_on(actions: Sequence[Action]) -> list[Action]:
    """Pick what one who was turned away may do next."""
    return [one for one in actions if one.id in _WAYS_ON]


def _as_buttons(actions: Sequence[Action], *ids: str | None) -> list[Action]:
    return [
        replace(one, is_button=True) if one.id in ids and not one.target else one for one in actions
    ]
