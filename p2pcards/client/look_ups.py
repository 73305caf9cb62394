"""What a player may open at a table: the help, the score, the moves, a replay and the lessons."""

from collections.abc import Iterator, Sequence

from p2pcards.base.words import Text, Words
from p2pcards.client.catalog import DRILL, coach_of, rulebook_of
from p2pcards.client.evening.evening import Evening
from p2pcards.client.evening.league import LEAGUE, NO_LEAGUE_YET, tell_league
from p2pcards.client.evening.narrator import Narrator, tell_lobby
from p2pcards.client.evening.other_tables import describe_table
from p2pcards.client.evening.scores import describe_scores, tell_standings
from p2pcards.client.game.personal_best import PersonalBest
from p2pcards.client.game.reading import help_actions, history_action
from p2pcards.client.interaction.pages import OpenPage, Paragraph, Reading
from p2pcards.client.interaction.scene import (
    ENTER,
    Action,
    Body,
    Input,
    KeyHelp,
    Note,
    Outcome,
    Told,
)
from p2pcards.client.interaction.typed_lines import HELP, LOBBY_HELP, SET_UP_HELP
from p2pcards.client.lesson import Lesson
from p2pcards.client.naming import in_full, listed
from p2pcards.client.replay import Replay, ReplayViewer
from p2pcards.client.review.page import review_actions
from p2pcards.client.set_up.options import option_rows
from p2pcards.games.catalog import GAMES
from p2pcards.store.drills import PersonalBests
from p2pcards.table.core.events import GameEnded, LobbyShown

_LOBBY_KEYS = (
    KeyHelp(ENTER, Words("ready to play; r takes it back")),
    KeyHelp("b", Words("add a bot")),
    KeyHelp("↑ ↓ Tab", Words("point at a player, or at what to play, which Enter then chooses")),
    KeyHelp("← →", Words("change the game, or that bot's level")),
    KeyHelp("c", Words("all the settings: powers, house rules and the table's options")),
    KeyHelp("k", Words("save this set-up under a name")),
    KeyHelp("x", Words("remove that player or saved set-up, or else the last bot")),
    KeyHelp("u", Words("let the last one removed come back")),
    KeyHelp("g", Words("let that player run the table")),
    KeyHelp("v", Words("watch instead of playing, or the other way")),
    KeyHelp("d", Words("deal without those who are not ready")),
    KeyHelp("e", Words("end the evening, and start a new one")),
    KeyHelp("w", Words("invite phones, with a QR code")),
    KeyHelp("n", Words("change your name")),
    KeyHelp("1-9", Words("go to another table, if there are any")),
    KeyHelp("t", Words("open a new table, locked or not")),
    KeyHelp("0", Words("go back to the table that you came from")),
    KeyHelp("l", Words("learn this game in two minutes")),
    KeyHelp("f", Words("a one-minute tapping drill")),
    KeyHelp("a", Words("replay the last game")),
    KeyHelp("i", Words("review it: your chances, your luck and your errors")),
    KeyHelp("c", Words("close its result, to change the game or the players")),
)
_IN_GAME_KEYS = (
    KeyHelp("p", Words("pause the game for everyone, or resume it")),
    KeyHelp("v", Words("give your seat to a bot, or take it back")),
    KeyHelp("g", Words("ask to call the game off, or stop asking")),
    KeyHelp("e", Words("stop waiting for an absent player, so that a bot steps in")),
)
_KEYS_ANYWHERE = (
    KeyHelp("o", Words("a menu of everything else that you can do now")),
    KeyHelp("s", Words("the evening's score")),
    KeyHelp("L", Words("the league: everyone's rating, over all your evenings")),
    KeyHelp("h", Words("the moves so far")),
    KeyHelp("z", Words("English or Chinese")),
    KeyHelp("m", Words("the bell for your turn: off or on")),
    KeyHelp("q", Words("leave the table")),
)


def help_at_the_table(evening: Evening, way: Input, game_keys: Sequence[KeyHelp]) -> list[Action]:
    keys = (*game_keys, *_IN_GAME_KEYS) if evening.playing else _LOBBY_KEYS
    commands = HELP, LOBBY_HELP, SET_UP_HELP
    return list(help_actions(evening.rulebook, way, (*keys, *_KEYS_ANYWHERE), commands))


def look_up_actions(evening: Evening, way: Input, now: float, *, is_idle: bool) -> Iterator[Action]:
    """List them. A player who `is_idle` has no move to make, so has room for one more key."""
    game, finished = evening.playing, evening.finished
    if game or evening.lobby:
        yield _scores(evening, way)
        yield _league(evening, way)
        yield history_action(evening.last_game, way, is_listed=bool(game and is_idle))
    if finished and finished.end:
        yield _replay(finished.end, way)
        if finished.end.you is not None:
            yield from review_actions(finished.end.record, finished.end.you, way)
    if evening.lobby and not game:
        yield from _lessons(evening.lobby, way, now)


def _scores(evening: Evening, way: Input) -> Action:
    def show(_: str) -> Outcome:
        if way.is_typed:
            return Told(list(tell_standings(evening)) or [Words("No game has been scored yet.")])
        return OpenPage("scores", label, lambda: describe_scores(evening))

    label = Words("the evening's score")
    return Action("scores", label, show, ("s",))


def _league(evening: Evening, way: Input) -> Action:
    def describe() -> Body:
        return evening.league_table() or Reading([Paragraph(NO_LEAGUE_YET)])

    def show(_: str) -> Outcome:
        if way.is_typed:
            return Told(list(tell_league(evening.league_table())))
        return OpenPage("league", LEAGUE, describe)

    return Action("league", Words("the league"), show, ("L",))


def _replay(end: GameEnded, way: Input) -> Action:
    def show(_: str) -> Outcome:
        if way.is_typed:
            return Told(list(Replay(end.record).lines(Narrator(Evening(in_full)))))
        return ReplayViewer(Replay(end.record), way, end.you or 0)

    return Action("replay", Words("replay"), show, ("a",), key_name="a")


def _lessons(shown: LobbyShown, way: Input, now: float) -> Iterator[Action]:
    """Offer each game's lesson by this table's rules, the game that it plays first."""
    tables_game, rules = (
        shown.game,
        shown.lobby.other_rules | {shown.game: shown.lobby.options.rules},
    )

    def lesson(game: str) -> Action:
        farewell = Words("You are back in the lobby.")
        return Action(
            "learn",
            Words("learn {game} in two minutes", game=rulebook_of(game, rules.get(game)).title),
            lambda _: Lesson(game, way, now, rules.get(game), farewell=farewell),
            keys=("l",) if game == tables_game else (),
            target=game,
        )

    taught = filter(coach_of, GAMES)
    return map(lesson, sorted(taught, key=lambda game: game != tables_game))


def drill_actions(evening: Evening, way: Input, bests: PersonalBests | None) -> Iterator[Action]:
    """Offer the drill between games. It needs a screen that draws by itself."""
    if (me := evening.me) and not (evening.playing or way.is_typed):
        guest = me.name if me.via else None
        label = Words("a one-minute tapping drill")
        yield Action("drill", label, lambda _: DRILL(PersonalBest(bests, guest), way), ("f",))


def typed_look_ups(
    evening: Evening, status: Sequence[Text], notes: Sequence[Note]
) -> Iterator[Action]:
    """Offer in words what a screen would have in sight: the whole table, and the options."""
    yield Action("survey", "", lambda _: Told(list(_whole_table(evening, status, notes))))
    if (shown := evening.lobby) and not evening.playing:
        yield Action("options", "", lambda _: Told(list(_numbered_options(shown))))


def _whole_table(
    evening: Evening, status: Sequence[Text], notes: Sequence[Note]
) -> Iterator[Words]:
    yield Words("{list}.", list=listed(status))
    if (game := evening.playing) and game.turn:
        yield from game.words.survey(game.turn.view)
        yield from (note.words for note in notes if note.advice)
        if not game.turn.due:  # or else the prompt says it
            yield game.situation(game.turn)
    elif evening.lobby:
        yield from tell_lobby(evening.lobby)
    if tables := evening.other_tables:
        yield Words("Other tables: {names}.", names=listed(map(describe_table, tables)))


def _numbered_options(shown: LobbyShown) -> Iterator[Words]:
    for number, row in enumerate(option_rows(shown), 1):
        yield Words(
            "{number}. {name}: {value}. {meaning}",
            number=number,
            name=row.label.name,
            value=row.value,
            meaning=row.label.meaning,
        )
    yield Words("Type +1 or -1 to change option 1, and so on.")
