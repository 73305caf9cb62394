"""Options that several commands share."""

import os
import sys
from glob import glob
from pathlib import Path
from typing import Annotated

import typer


def _check_language(context: typer.Context, lang: str | None) -> str | None:
    from p2pcards.client.language import LANGUAGES, language_named
    from p2pcards_cli.console import replace_what_cannot_be_printed

    if lang is not None and language_named(lang) is None:
        raise typer.BadParameter(f"there is no {lang!r}. Choose {' or '.join(LANGUAGES)}.")
    context.ensure_object(dict)["lang"] = lang  # for the message if the command fails
    replace_what_cannot_be_printed()
    return lang


def _expand_on_windows(patterns: list[str] | None) -> list[str] | None:
    """Elsewhere the shell has done it. A file's own name is never taken for a pattern."""
    if sys.platform != "win32" or patterns is None:
        return patterns
    files = []
    for pattern in map(os.path.expanduser, patterns):
        matches = [] if os.path.lexists(pattern) else glob(pattern, recursive=True)  # noqa: PTH207
        files += sorted(matches) or [pattern]
    return files


def expand_one_file(path: Path | str | None) -> Path | str | None:
    """Expand an argument that is one file to read."""
    if path is None:
        return None
    first, *others = _expand_on_windows([str(path)]) or []
    if others:
        raise typer.BadParameter(f"{path} matches {1 + len(others)} files. Name one of them.")
    return expand_home(type(path)(first))


def expand_home(path: Path | str | None) -> Path | str | None:
    """Expand `~` in a path. No shell does it on Windows, or in `--out=~/games`."""
    return None if path is None else type(path)(os.path.expanduser(path))  # noqa: PTH111


def game_names() -> list[str]:
    """List names to complete. The games are not loaded until then, to keep `--help` quick."""
    from p2pcards.games.catalog import GAMES, PRESETS

    return [*GAMES, *PRESETS]


def _preset_names() -> list[str]:
    from p2pcards.games.catalog import PRESETS

    return [*PRESETS, "last"]


Lang = Annotated[
    str | None,
    typer.Option(
        "--lang",
        metavar="en|zh",
        envvar="P2PCARDS_LANG",
        callback=_check_language,
        autocompletion=lambda: ["en", "zh"],
        help="English or Chinese. Default: the locale's.",
    ),
]
Preset = Annotated[
    str | None,
    typer.Option(
        "--preset",
        metavar="NAME",
        autocompletion=_preset_names,
        help="Start from a preset in `p2pcards rules`, a set-up that you saved, or your last "
        "game's: last. Other options override it.",
    ),
]
RecordFiles = Annotated[
    list[str],
    typer.Argument(metavar="FILE...", callback=_expand_on_windows, help="Records of games."),
]
SomeRecordFiles = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="[FILE...]",
        callback=_expand_on_windows,
        help="Default: your last game.",
        show_default=False,
    ),
]
Plain = Annotated[
    bool, typer.Option("--plain", help="Line by line, in words: for screen readers and pipes.")
]
Ascii = Annotated[
    bool,
    typer.Option(
        "--ascii", envvar="P2PCARDS_ASCII", help="Letters for suits, and no line drawing."
    ),
]
