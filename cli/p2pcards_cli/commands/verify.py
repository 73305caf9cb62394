"""`p2pcards verify`."""

import sys
from typing import TYPE_CHECKING, Annotated

import typer

from p2pcards_cli.commands.options import Lang, RecordFiles

if TYPE_CHECKING:
    from p2pcards.base.words import Words


def verify(
    files: RecordFiles,
    as_json: Annotated[bool, typer.Option("--json", help="One JSON object a file.")] = False,
    lang: Lang = None,
) -> None:
    """Check that a record's deal was fair, and its moves legal.

    The deck must follow from the seeds that all the peers signed for.
    A file that fails gives exit status 1, after the rest are done.

    \b
    Examples:
      p2pcards verify last.jsonl
      p2pcards verify games/*.jsonl --json
    """
    import json

    from p2pcards.base.words import Words
    from p2pcards.games.records import BadRecord
    from p2pcards.table.deal.terms import BadProof
    from p2pcards_cli.console import language_for

    say = language_for(lang).say
    failed = False
    for file in files:
        report: dict[str, object] = {"file": file, "ok": False}
        try:
            finding = _check(file)
            report["ok"] = True
        except BadRecord as bad:
            finding = Words("{file}, line {line}: {why}", file=file, line=bad.line, why=bad.words)
            report |= {"error": str(bad.words), "line": bad.line}
        except BadProof as bad:
            finding = Words("{file}: {finding}", file=file, finding=bad.words)
            report["error"] = str(bad.words)
        if not report["ok"]:
            failed = True
            print(say(finding), file=sys.stderr)
        if as_json or report["ok"]:
            print(json.dumps(report) if as_json else say(finding), flush=True)
    raise typer.Exit(1 if failed else 0)


def _check(file: str) -> "Words":
    from p2pcards.base.words import Words
    from p2pcards.store.record_files import read_record
    from p2pcards.table.deal.proof import called_off_before, check_deal

    record = read_record(file)
    agreement = check_deal(record)
    finding = Words(
        "Good. The deal came from the seeds of {names}, and all {moves} moves are legal.",
        names=", ".join(map(agreement.name_of, agreement.machines)),
        moves=len(record.moves),
    )
    if not record.replay().over:
        finding = Words("{finding} The game is not finished.", finding=finding)
    if count := called_off_before(agreement):
        finding = Words(
            "{finding} Shuffles called off before it: {count}.", finding=finding, count=count
        )
    return Words("{file}: {finding}", file=file, finding=finding)
