"""`swordmaster examples`: the shipped sheets, copied to where they can be used and edited."""

import os
from importlib import resources
from importlib.resources.abc import Traversable
from pathlib import Path

import click

from swordmaster import terminal
from swordmaster.files.writing import replace_files


@click.command("examples")
@click.option(
    "-o", "--output", metavar="DIR", default="sheets", show_default=True, help="Where they go."
)
def command(output: str) -> None:
    """Copy the example sheets into a folder, with sample homebrew cards and house rules.

    A file that is already there is left as it is.
    """
    shipped = _copies(resources.files("swordmaster.data") / "examples", Path(output))
    new = {path: content for path, content in shipped.items() if not os.path.lexists(path)}
    replace_files(new.items())
    for path in shipped:
        terminal.say(f"Wrote {path}" if path in new else f"Kept {path}, which was already there")
    terminal.say(f"\nNext: swordmaster build {Path(output, 'mara-voss.toml')}")


def _copies(folder: Traversable, target: Path) -> dict[Path, bytes]:
    copies: dict[Path, bytes] = {}
    for entry in sorted(folder.iterdir(), key=lambda each: (each.is_dir(), each.name)):
        if entry.is_dir():
            copies |= _copies(entry, target / entry.name)
        else:
            copies[target / entry.name] = entry.read_bytes()
    return copies
