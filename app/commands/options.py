"""The options and arguments that several commands share."""

import functools
from collections.abc import Callable
from typing import Any

import click

from swordmaster.cards.rules import DEFAULT_RULES, RULE_SETS
from swordmaster.deckbuilder.entries import expand
from swordmaster.deckbuilder.fighters import read_options
from swordmaster.deckbuilder.styles import DEFAULT_STYLE, styles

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
_ALLOW_OPTION = click.option(
    "--allow",
    metavar="SKILL",
    multiple=True,
    help="Approve a skill's cards, such as subterfuge. Repeat it, or use commas.",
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
    _ALLOW_OPTION,
)


def rules_options(callback: Callback) -> Callback:
    """Add --rules and --cards, which reach the command as `options`."""
    return _gathered(callback, _RULES_OPTIONS)


def check_options(callback: Callback) -> Callback:
    """Add those and --allow, which reach the command as `options`."""
    return _gathered(callback, (_ALLOW_OPTION, *_RULES_OPTIONS))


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
        options = read_options(rules, card_files, style, sets, allow)
        return callback(*arguments, options=options, **others)

    decorated: Callback = with_options
    for flag in reversed(flags):
        decorated = flag(decorated)
    return decorated


def option_files() -> list[str]:
    """The files that the running command's --rules and --cards name: inputs, never outputs."""
    given = click.get_current_context().params
    return [given["rules"], *expand(given["card_files"])]


force_option = click.option(
    "--force", is_flag=True, help="Replace a file even if it is not ours, or has been edited."
)
