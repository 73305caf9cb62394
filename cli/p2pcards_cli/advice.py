"""The library's advice as the command line gives it: with the flag that takes each step."""

from p2pcards.base import advice
from p2pcards.base.words import Words

_STEPS = {
    advice.DROP_TABLE_NAME: Words("Leave out --table, or give that name."),
    advice.GIVE_CODE: Words(
        "Ask its players for it and give it with --code, or open another with --table."
    ),
    advice.DROP_CODE: Words("Leave out --code to join it, or open a locked one with --table."),
    advice.GIVE_RIGHT_CODE: Words(
        "Ask its players for the right --code, or open another with --table."
    ),
    advice.OPEN_ANOTHER: Words("Open another with --table NAME."),
    advice.NAME_NO_GAME: Words("Join it without naming a game, or open another with --table NAME."),
    advice.GET_OWN_KEY: Words("Give another --name to get a key of your own."),
    advice.GIVE_OTHER_NAME: Words("Give another --name."),
    advice.GIVE_THEIR_ADDRESS: Words(
        "Give --connect the address that the other player's lobby shows."
    ),
    advice.GIVE_AN_ADDRESS: Words(
        "Give --connect an IPv4 address or a machine's name, and a port if need be, as in "
        "192.168.1.20:47620."
    ),
    advice.GIVE_OWN_ADDRESS: Words(
        "Give --interface (or P2PCARDS_INTERFACE) one of these: {addresses}."
    ),
    advice.CONNECT_BY_ADDRESS: Words("Use --connect with the address that a lobby shows."),
    advice.GIVE_OTHER_PORT: Words("Give another --port, or none to get a free one."),
    advice.CHECK_PORT: Words("Check --port and --interface."),
    advice.GIVE_SOME_CODE: Words("Give --code some words, or leave it out."),
    advice.GIVE_OTHER_RECORD: Words("Give --record another file."),
    advice.RUN_DOCTOR: Words("Try `p2pcards doctor`."),
    advice.FOR_CONNECT: Words("For --connect, give the port that its lobby shows."),
    advice.USE_CONNECT: Words("use --connect"),
    advice.JOIN_AT: Words("Join it with --connect {address}."),
    advice.CHECK_ADDRESS: Words(
        "If one is open, run `p2pcards doctor --connect ADDRESS` with the address that its "
        "lobby shows, to learn why."
    ),
    advice.ALLOW_LONGER_MOVE: Words("Or raise --move-time (at a table, --stand-in)."),
    advice.ALLOW_LONGER_START: Words("Or raise --start-time (at a table, --stand-in)."),
    advice.ADD_STRATEGY: Words("Add one, as in --strategy simple."),
    advice.USE_FEWER_JOBS: Words("If memory ran out, lower --jobs."),
    advice.GIVE_OTHER_RECORDS: Words("Give --records another folder."),
    advice.GIVE_OTHER_CONTEST: Words("Give --out another folder."),
    advice.GIVE_OTHER_TRANSCRIPT: Words("Give --transcript another file."),
    advice.TELL_FRIENDS: Words("If friends cannot find you: p2pcards play --connect {address}"),
    advice.THE_INTERFACE: Words("--interface or P2PCARDS_INTERFACE"),
    advice.YOUR_RECORD: Words("your --from record"),
    advice.rule_named("{key}"): Words("--rule {key}"),
}
_FLAGS = {
    "players": "--players",
    "bots": "--bots",
    "pace_ms": "--pace",
    "quicken": "--quicken",
    "practice": "--practice",
    "hints": "--hints",
    "stand_in_s": "--stand-in",
    "turn_s": "--turn-timer",
    "max_moves": "--max-moves",
    "minutes": "--minutes",
    "first_to": "--first-to",
}

WITH_FLAGS = {
    **{step.template: with_flag.template for step, with_flag in _STEPS.items()},
    **{advice.option_named(key).template: flag for key, flag in _FLAGS.items()},
}
