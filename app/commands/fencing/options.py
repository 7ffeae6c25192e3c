"""The flags that every fencing command takes."""

import functools
from typing import Any

import click

from swordmaster.commands.options import Callback
from swordmaster.engine.fencing.options import read_options
from swordmaster.files.documents import shipped_table

RULES_FILE = "fencing.rules_file"
BOT_NAMES = "attack, quick, cautious, random or optimal"

_SWITCHES = {"riposte": "Allow ripostes.", "corps": "Allow corps-à-corps."}
_NUMBERS = {
    "hitpoints": ("N", "Hit points at the start"),
    "guard": ("N", "Guard at the start"),
    "max_guard": ("N", "The highest guard"),
    "attack": ("CHANCE", "Chance of !attack, 0 to 1"),
    "quick": ("CHANCE", "Chance of !quick"),
    "hold": ("CHANCE", "Chance of !hold"),
    "escape": ("CHANCE", "Chance of !escape"),
    "reverse": ("CHANCE", "Chance of !reverse"),
    "attack_damage": ("DICE", "Damage of !attack"),
    "quick_damage": ("DICE", "Damage of !quick"),
    "riposte_damage": ("DICE", "Damage of a riposte"),
    "recovery": ("DICE", "Guard that !recover gives"),
    "actions": ("N", "Actions in a turn"),
    "corps_actions": ("N", "Actions after winning a corps-à-corps"),
    "turn_limit": ("N", "Turns until a simulated duel is a draw"),
}


def fencing_options(callback: Callback) -> Callback:
    """Add a flag for every rule and number. They reach the command as `options`."""

    @functools.wraps(callback)
    def with_options(rules: str | None, **others: Any) -> Any:
        flags = {key: others.pop(key) for key in (*_SWITCHES, *_NUMBERS)}
        given = {key: value for key, value in flags.items() if value is not None}
        click.get_current_context().meta[RULES_FILE] = rules
        return callback(options=read_options(rules, **given), **others)

    standard = shipped_table("fencing.toml")
    command: Callback = with_options
    for key, (metavar, text) in reversed(_NUMBERS.items()):
        flag = "--" + key.replace("_", "-")
        command = click.option(flag, metavar=metavar, help=f"{text} ({standard[key]}).")(command)
    for key, text in reversed(_SWITCHES.items()):
        command = click.option(f"--{key}/--no-{key}", default=None, help=text)(command)
    return click.option("--rules", metavar="FILE", help="A file of house rules.")(command)


def input_files() -> list[str]:
    """The files that the running command has read, and so must not write over."""
    rules = click.get_current_context().meta.get(RULES_FILE)
    return [rules] if rules else []
