"""The next steps that errors suggest, in words that hold for any frontend.

One that has its own way to take a step, such as a flag, says that instead.
"""

from p2pcards.base.words import Words

DROP_TABLE_NAME = Words("Name no table, or give that name.")
GIVE_CODE = Words("Ask its players for it, or open another table.")
DROP_CODE = Words("Join it with no code, or open a locked table of another name.")
GIVE_RIGHT_CODE = Words("Ask its players for the right one, or open another table.")
OPEN_ANOTHER = Words("Open another table.")
NAME_NO_GAME = Words("Join it without naming a game, or open another table.")
GET_OWN_KEY = Words("Give another name to get a key of your own.")
GIVE_OTHER_NAME = Words("Give another name.")
GIVE_THEIR_ADDRESS = Words("Connect to the address that the other player's lobby shows.")
GIVE_AN_ADDRESS = Words(
    "Give an IPv4 address or a machine's name, and a port if need be, as in 192.168.1.20:47620."
)
GIVE_OWN_ADDRESS = Words("As the interface, give one of these: {addresses}.")
CONNECT_BY_ADDRESS = Words("Connect to the address that a lobby shows.")
GIVE_OTHER_PORT = Words("Give another port, or none to get a free one.")
CHECK_PORT = Words("Check the port and the interface.")
GIVE_SOME_CODE = Words("Give it some words, or leave it out.")
GIVE_OTHER_RECORD = Words("Give another file.")
RUN_DOCTOR = Words("Check the network.")
FOR_CONNECT = Words("To connect to it, give the port that its lobby shows.")
USE_CONNECT = Words("connect by address")
JOIN_AT = Words("Join it by that address, {address}.")
CHECK_ADDRESS = Words("If one is open, check the way to the address that its lobby shows.")
ALLOW_LONGER_MOVE = Words("Or allow more time for a move.")
ALLOW_LONGER_START = Words("Or allow more time to start.")
ADD_STRATEGY = Words("Add one, such as simple.")
USE_FEWER_JOBS = Words(
    'If memory ran out, use fewer jobs. A script needs `if __name__ == "__main__":` around this.'
)
GIVE_OTHER_RECORDS = Words("Keep the records in another folder.")
GIVE_OTHER_CONTEST = Words("Keep the contest in another folder.")
GIVE_OTHER_TRANSCRIPT = Words("Keep the transcript in another file.")
TELL_FRIENDS = Words("Friends who cannot find you can connect to {address}.")
THE_INTERFACE = Words("the chosen interface")
YOUR_RECORD = Words("your record")


def option_named(key: str) -> Words:
    """Name one of a table's options, by its key."""
    return Words(f"`{key}`")


def rule_named(key: str) -> Words:
    return Words("the rule {key}", key=key)
