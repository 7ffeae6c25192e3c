"""What the Dirllar commands share: the numbers in force, and who fights."""

import functools
from collections.abc import Sequence
from typing import Any

import click

from swordmaster import terminal
from swordmaster.commands.options import Callback
from swordmaster.deckbuilder.picking import named, picked, some_names
from swordmaster.engine.dirllar.duelist import Duelist, duelist_from
from swordmaster.engine.dirllar.rules import Rules, load_rules
from swordmaster.engine.dirllar.sheets import Entry, read_duelists
from swordmaster.engine.dirllar.table import load_table
from swordmaster.files.errors import InputError, RulesError, SwordmasterError, together

pick_option = click.option(
    "--pick",
    "picks",
    metavar="NAME",
    multiple=True,
    help="Take this one from a roster. Repeatable.",
)


def rules_options(callback: Callback) -> Callback:
    """Add --rules and --table, which reach the command loaded, as `rules` and `table`."""

    @click.option("--rules", metavar="FILE", help="Numbers to use in place of the shipped ones.")
    @click.option("--table", metavar="FILE.csv", help="A combat table in place of the stand-in.")
    @functools.wraps(callback)
    def with_rules(rules: str | None, table: str | None, **others: Any) -> Any:
        return callback(rules=load_rules(rules), table=load_table(table), **others)

    return with_rules


def option_files() -> list[str]:
    """The files that the running command's --rules and --table name: inputs, never outputs."""
    given = click.get_current_context().params
    return [given[key] for key in ("rules", "table") if given[key]]


def entries(paths: Sequence[str], picks: Sequence[str], errors: list[InputError]) -> list[Entry]:
    """All who are picked. Unreadable files are added to `errors`."""
    groups = []
    for path in dict.fromkeys(paths):
        try:
            groups.append(read_duelists(path))
        except InputError as error:
            errors.append(error)
    return picked(() if errors else picks, groups)


def duelists(paths: Sequence[str], picks: Sequence[str], rules: Rules) -> list[Duelist]:
    """All who are picked. If any cannot be used or breaks a rule, every error is raised at once."""
    unread: list[InputError] = []
    return _legal(entries(paths, picks, unread), rules, unread)


def pair(paths: Sequence[str], picks: Sequence[str], rules: Rules) -> tuple[Duelist, Duelist]:
    """A and B: one from each of two files, or both from one. Picks go to rosters in order."""
    groups = {path: read_duelists(path) for path in dict.fromkeys(paths)}
    if len(paths) == 1 and len(groups[paths[0]]) == 1:
        raise click.UsageError("B is missing; name a second sheet.")
    if len(paths) == 1 and len(groups[paths[0]]) == 2 and not picks:
        seated = groups[paths[0]]
    else:
        waiting = list(picks)
        seated = [_one(path, groups[path], waiting) for path in (paths[0], paths[-1])]
        for pick in waiting:
            named(pick, seated)
    a, b = _legal(seated, rules)
    return a, b


def unchecked(entry: Entry, rules: Rules) -> Duelist:
    """The entry's duelist, legal or not."""
    duelist, notes = duelist_from({**entry.fields, "name": entry.name}, rules, entry.where)
    for note in notes:
        terminal.warn(note, label="Note")
    return duelist


def _legal(
    chosen: Sequence[Entry], rules: Rules, unread: Sequence[InputError] = ()
) -> list[Duelist]:
    found: list[Duelist] = []
    errors: list[SwordmasterError] = list(unread)
    for entry in chosen:
        try:
            found.append(duelist := unchecked(entry, rules))
            if problems := duelist.problems(rules):
                raise RulesError(f"{entry.where}: {duelist.name} breaks the rules:", problems)
        except SwordmasterError as error:
            errors.append(error)
    if errors:
        raise together(errors)
    return found


def _one(path: str, group: list[Entry], waiting: list[str]) -> Entry:
    if len(group) > 1 and waiting:
        group = named(waiting.pop(0), group)
        if len(group) > 1:
            raise InputError(f"{path}: several are named {group[0].name}; rename one")
    if len(group) != 1:
        raise InputError(
            f"{path}: holds {len(group)} duelists; add --pick NAME for each one who fights, "
            f"from: {some_names(group)}"
        )
    return group[0]
