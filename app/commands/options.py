"""The options and arguments that several commands share."""

import functools
import glob
import os
from collections.abc import Callable, Iterable
from typing import Any

import click

from swordmaster import terminal
from swordmaster.cards.catalog import load_cards, load_rules
from swordmaster.cards.rules import DEFAULT_RULES, RULE_SETS
from swordmaster.deckbuilder.builder import BuildOptions
from swordmaster.deckbuilder.fighters import Fighter, load_fighters
from swordmaster.deckbuilder.styles import DEFAULT_STYLE, styles
from swordmaster.files.errors import InputError, RulesError, SwordmasterError

Callback = Callable[..., Any]

_RULES_OPTIONS = (
    click.option(
        "--rules",
        metavar="NAME_OR_FILE",
        default=DEFAULT_RULES,
        show_default=True,
        help=f"The rule set: {', '.join(RULE_SETS)}, or a file of house rules.",
    ),
    click.option(
        "--cards", "card_files", metavar="FILE", multiple=True, help="Add homebrew cards."
    ),
)
_DECK_OPTIONS = (
    click.option("--sets", type=int, metavar="N", help="Build N sets, not the fewest that do."),
    click.option(
        "--style",
        metavar="STYLE",
        default=DEFAULT_STYLE,
        show_default=True,
        help=f"Which dodges and maneuvers to pick: {', '.join(styles())}.",
    ),
    click.option(
        "--allow",
        metavar="SKILL",
        multiple=True,
        help="Approve a skill's cards, such as subterfuge. Repeat it, or use commas.",
    ),
)


def rules_options(callback: Callback) -> Callback:
    """Add --rules and --cards, which reach the command as `options`."""
    return _gathered(callback, _RULES_OPTIONS)


def build_options(callback: Callback) -> Callback:
    """Add those, --sets, --style and --allow, which reach the command as `options`."""
    return _gathered(callback, (*_DECK_OPTIONS, *_RULES_OPTIONS))


def _gathered(callback: Callback, flags: tuple[Callback, ...]) -> Callback:
    @functools.wraps(callback)
    def with_options(
        *arguments: Any,
        rules: str,
        card_files: tuple[str, ...],
        sets: int | None = None,
        style: str = DEFAULT_STYLE,
        allow: tuple[str, ...] = (),
        **others: Any,
    ) -> Any:
        options = BuildOptions(
            rules=load_rules(rules),
            homebrew=tuple(card for path in expand(card_files) for card in load_cards(path)),
            style=style.strip().lower(),
            sets=sets,
            allow=tuple(skill for given in allow for skill in given.split(",") if skill.strip()),
        )
        return callback(*arguments, options=options, **others)

    decorated: Callback = with_options
    for flag in reversed(flags):
        decorated = flag(decorated)
    return decorated


def option_files() -> list[str]:
    """The files that the running command's --rules and --cards name: inputs, never outputs."""
    given = click.get_current_context().params
    return [given["rules"], *expand(given["card_files"])]


def expand(patterns: Iterable[str]) -> list[str]:
    """The paths meant, since Windows shells hand over `*.toml` and `~` as they were typed."""
    paths = []
    for typed in patterns:
        pattern = os.path.expanduser(typed)  # noqa: PTH111 (Path would respell the user's path)
        if os.path.lexists(pattern) or not set(pattern) & set("*?"):
            paths.append(pattern)
        elif matches := sorted(glob.glob(pattern.replace("[", "[[]"), recursive=True)):  # noqa: PTH207
            paths += matches
        else:
            raise InputError(f"{typed}: matches no file; check the pattern and folder")
    return paths


def fighters(patterns: Iterable[str], options: BuildOptions) -> list[Fighter]:
    """The fighters in these files, or one error that covers every file at fault."""
    found: list[Fighter] = []
    errors: list[SwordmasterError] = []
    for path in expand(patterns):
        try:
            found += load_fighters(path, options)
        except SwordmasterError as error:
            errors.append(error)
    if errors:
        raise _together(errors)
    for fighter in found:
        for note in fighter.notes:
            terminal.warn(f"{fighter.source}: {note}", label="Note")
    return found


def _together(errors: list[SwordmasterError]) -> SwordmasterError:
    if len(errors) == 1:
        return errors[0]
    only_rules = all(isinstance(error, RulesError) for error in errors)
    return (RulesError if only_rules else InputError)("\n".join(map(str, errors)))


def one_fighter(path: str, options: BuildOptions) -> Fighter:
    found = fighters([path], options)
    if len(found) > 1:
        raise InputError(f"{path}: gives {len(found)} fighters where one is needed; name one file")
    return found[0]
