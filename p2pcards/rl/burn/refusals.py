"""The settings that `batch_env` does not play."""

from p2pcards.base.words import Words
from p2pcards.games.game import Rules
from p2pcards.games.settings import BadRules

NOT_IN_BATCHES = ("two_hands", "jump_in")


def check_batch_rules(rules: Rules) -> None:
    """Raise BadRules unless `batch_env` plays these settled rules."""
    for key in NOT_IN_BATCHES:
        if rules[key]:
            raise BadRules(
                Words("{key} is not played in batches. Set it to false, or use env.", key=key)
            )


def rules_to_train(rules: Rules) -> tuple[Rules, Words | None]:
    """Return the settled rules to train by, and what to say if they differ. Raises BadRules."""
    if rules["two_hands"]:
        raise BadRules(
            Words("Train without two_hands. The network that you get plays two hands as well.")
        )
    note = Words("It trains without jump_in. At a table it jumps in whenever it can.")
    return rules | {"jump_in": False}, note if rules["jump_in"] else None
