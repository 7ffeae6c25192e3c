"""Asking a person at the terminal, for every game that can be played there."""

import sys
from collections.abc import Callable
from typing import TypeVar

import click

from swordmaster import terminal
from swordmaster.files.errors import SwordmasterError
from swordmaster.files.names import one_line

T = TypeVar("T")


def ask_line(question: str) -> str:
    """One line, perhaps empty. Raises EOFError when the input has ended."""
    click.echo(terminal.showable(question) + " ", nl=False)
    line = sys.stdin.readline() if sys.stdin else ""
    if not line or not sys.stdin.isatty():  # no Enter key has ended the prompt's line
        terminal.say(one_line(line))
    if not line:
        raise EOFError
    return one_line(line)


def ask(question: str, understand: Callable[[str], T]) -> T:
    """Ask until `understand` takes the answer. Its errors are shown as the reason to ask again."""
    while True:
        try:
            return understand(ask_line(question))
        except SwordmasterError as error:
            terminal.say(str(error), colour="yellow")
