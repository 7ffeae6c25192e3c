"""A command line as this system's own shell reads it."""

import json
import subprocess
import sys


def typed(line):
    """The words that a program gets when `line`, which starts with its name, is typed."""
    echo = f'"{sys.executable}" -c "import json, sys; print(json.dumps(sys.argv[2:]))"'
    return json.loads(subprocess.check_output(f"{echo} {line.strip()}", shell=True))
