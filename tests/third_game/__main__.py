"""`python -m tests.third_game ARGS...` is `p2pcards ARGS...` with Tricks among the games."""

from p2pcards.games.catalog import register
from p2pcards_cli.main import main
from tests.third_game.game import Tricks

if __name__ == "__main__":
    register(Tricks)
    main()
