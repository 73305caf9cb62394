"""The entry point: finds the command, and turns each kind of failure into its exit status."""

import sys
from importlib import import_module

import typer

COMMANDS = (
    "play",
    "bot",
    "watch",
    "tables",
    "replay",
    "verify",
    "simulate",
    "rules",
    "stats",
    "doctor",
)


def build_app(names: tuple[str, ...] = COMMANDS) -> typer.Typer:
    app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, pretty_exceptions_enable=False)

    @app.callback()
    def p2pcards() -> None:
        """Burn and Egyptian World for people on one LAN, with no server."""

    for name in names:
        app.command(name)(getattr(import_module(f"p2pcards_cli.commands.{name}"), name))
    return app


def main() -> None:
    asked = tuple(name for name in sys.argv[1:2] if name in COMMANDS)
    build_app(asked or COMMANDS)(prog_name="p2pcards")
