"""Sets up and ships p2pcards. None of this is in the wheel.

Each tool is run as `python -m tools.NAME`, so an old Python stops here, before newer syntax.
"""

import sys

if sys.version_info < (3, 11):
    sys.exit(
        f"p2pcards needs Python 3.11 or newer, and {sys.executable} is {sys.version.split()[0]}.\n"
        "Install a newer one. If make does not find it, name it: make play PYTHON=/path/to/python"
    )
