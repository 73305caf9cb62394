"""Options that several commands share."""

from typing import Annotated

import typer


def _choose_language(lang: str | None) -> str | None:
    from p2pcards.client.language import LANGUAGES, language_named, use_language

    if lang is not None and language_named(lang) is None:
        raise typer.BadParameter(f"there is no {lang!r}. Choose {' or '.join(LANGUAGES)}.")
    use_language(lang)
    return lang


Lang = Annotated[
    str | None,
    typer.Option(
        "--lang",
        metavar="en|zh",
        envvar="P2PCARDS_LANG",
        callback=_choose_language,
        autocompletion=lambda: ["en", "zh"],
        help="English or Chinese. Default: the locale's.",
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
