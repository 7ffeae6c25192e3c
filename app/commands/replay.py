"""`swordmaster replay`: saved duels, checked against the rules and told again."""

import json
from collections.abc import Iterator

import click

from swordmaster import terminal
from swordmaster.files.documents import parse_json
from swordmaster.files.errors import InputError, RulesError
from swordmaster.files.messages import counted
from swordmaster.files.reading import read_text

MAX_TRANSCRIPT_BYTES = 200_000_000


@click.command("replay")
@click.argument("file")
@click.option("-q", "--quiet", is_flag=True, help="Only check the duels; do not tell them.")
def command(file: str, quiet: bool) -> None:
    """Check the transcripts in FILE, as `duel --json` writes them, and tell them again."""
    text = read_text(file, MAX_TRANSCRIPT_BYTES)
    from swordmaster.commands.telling import tell
    from swordmaster.engine.duel.replay import replay

    faults, total = [], 0
    for source, recorded in _transcripts(text, file):
        total += 1
        try:
            duel = replay(recorded, source)
        except RulesError as error:
            faults.append(str(error))
            continue
        if not quiet:
            tell(duel, f"From {source}; ")
            terminal.say()
    if not total:
        raise InputError(f"{file}: is empty; `swordmaster duel A B --json` writes transcripts")
    if faults:
        raise RulesError(f"{len(faults)} of {counted(total, 'duel')} broke the rules:", faults)
    terminal.say(f"{counted(total, 'duel')} checked: all by the rules.")


def _transcripts(text: str, file: str) -> Iterator[tuple[str, object]]:
    """One transcript a line, or a single one spread over many lines."""
    lines = [(n, line) for n, line in enumerate(text.split("\n"), start=1) if line.strip()]
    if len(lines) > 1 and not _is_json(lines[0][1]):
        yield file, parse_json(text, file)
        return
    for number, line in lines:
        yield f"{file}, line {number}", parse_json(line, f"{file}, line {number}")


def _is_json(line: str) -> bool:
    try:
        json.loads(line)
    except (ValueError, RecursionError):
        return False
    return True
