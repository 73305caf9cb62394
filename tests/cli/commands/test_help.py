import pytest
from typer.testing import CliRunner

from p2pcards_cli.main import COMMANDS, build_app


@pytest.mark.parametrize("command", COMMANDS)
def test_help_has_examples(command):
    shown = CliRunner().invoke(build_app(), [command, "--help"]).stdout
    assert f"p2pcards {command}" in shown.partition("\n")[2]  # beyond the line on usage


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("rep", "replay"),
        ("rules e", "egyptian"),
        ("play --lang z", "zh"),
        ("play --pla", "--plain"),
    ],
)
def test_shell_completion(typed, completed):
    env = {
        "_P2PCARDS_COMPLETE": "complete_bash",
        "COMP_WORDS": f"p2pcards {typed}",
        "COMP_CWORD": str(len(typed.split())),
    }
    offered = CliRunner().invoke(build_app(), env=env, prog_name="p2pcards").stdout
    assert completed in offered.split()
