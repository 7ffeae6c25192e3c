"""What the Dirllar commands share: the numbers in force, who fights, and on what terms."""

import functools
from typing import TYPE_CHECKING, Any

import click

from swordmaster import terminal
from swordmaster.commands.options import Callback
from swordmaster.engine.dirllar.rules import KINDS, Rules, load_rules
from swordmaster.engine.dirllar.table import CombatTable, load_table
from swordmaster.games.dirllar.duelists import pair

if TYPE_CHECKING:
    from swordmaster.engine.dirllar.matchup import Matchup

pick_option = click.option(
    "--pick", "picks", metavar="NAME", multiple=True, help="Take this one from a roster."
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


def matchup_arguments(callback: Callback) -> Callback:
    """Add A, B and the terms, which reach the command as `matchup`."""

    @click.argument("a")
    @click.argument("b", required=False)
    @click.option(
        "--duel",
        "kind",
        type=click.Choice(KINDS, case_sensitive=False),
        default=KINDS[0],
        show_default=True,
        help="The kind of duel.",
    )
    @click.option("--armor", is_flag=True, help="Allow armor and helms.")
    @click.option("--pull", is_flag=True, help="Both pull every strike.")
    @click.option("--pull-a", is_flag=True, help="A pulls every strike.")
    @click.option("--pull-b", is_flag=True, help="B pulls every strike.")
    @click.option("--hp-a", type=int, metavar="N", help="A's current hit points.")
    @click.option("--hp-b", type=int, metavar="N", help="B's current hit points.")
    @click.option("--dr-a", type=int, metavar="N", help="The DR left in A's aid.")
    @click.option("--dr-b", type=int, metavar="N", help="The DR left in B's aid.")
    @pick_option
    @rules_options
    @functools.wraps(callback)
    def with_matchup(
        a: str,
        b: str | None,
        kind: str,
        armor: bool,
        pull: bool,
        picks: tuple[str, ...],
        rules: Rules,
        table: CombatTable,
        **others: Any,
    ) -> Any:
        duelists = pair([a] if b is None else [a, b], picks, rules, terminal.note)
        # After the sheets, so that their errors come fast.
        from swordmaster.engine.dirllar.matchup import Matchup, Side

        sides = []
        for duelist, seat in zip(duelists, "ab", strict=True):
            pulls, hp, dr = (others.pop(f"{key}_{seat}") for key in ("pull", "hp", "dr"))
            sides.append(Side(duelist, pull or pulls, hp, dr))
            if not armor and (worn := " and ".join(filter(None, (duelist.armor, duelist.helm)))):
                terminal.note(f"{duelist.name}: {worn} left off; --armor allows armor.")
        return callback(matchup=Matchup((sides[0], sides[1]), rules, table, kind, armor), **others)

    return with_matchup


def terms_in_words(matchup: "Matchup") -> str:
    parts = [f"{matchup.kind} duel", "armor allowed" if matchup.armor else "no armor"]
    for name, side in zip(matchup.names, matchup.sides, strict=True):
        if side.pulls:
            parts.append(f"{name} pulls")
        if side.hp is not None:
            parts.append(f"{name} starts at {side.hp} HP")
        if side.dr is not None:
            parts.append(f"{name}'s aid at DR {side.dr}")
    return ", ".join(parts)


def say_stand_ins(matchup: "Matchup") -> None:
    if matchup.stand_ins:
        terminal.say(f"Stand-in numbers in use: {', '.join(matchup.stand_ins)}.", colour="yellow")
        terminal.say("Give the book's with --table and --rules.", colour="yellow")
