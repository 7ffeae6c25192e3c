"""`swordmaster dirllar check`: a duelist's values and skills, and every error."""

from dataclasses import asdict
from typing import Any

import click

from swordmaster import terminal
from swordmaster.commands.dirllar.options import pick_option, rules_options
from swordmaster.commands.options import json_option
from swordmaster.engine.dirllar.duelist import Duelist
from swordmaster.engine.dirllar.rules import Rules
from swordmaster.engine.dirllar.table import CombatTable
from swordmaster.files.errors import InputError, RulesError
from swordmaster.files.messages import worded
from swordmaster.games.dirllar.duelists import entries, unchecked


@click.command("check")
@click.argument("sheets", metavar="SHEET...", nargs=-1, required=True)
@pick_option
@rules_options
@json_option("the verdict")
def command(
    sheets: tuple[str, ...], picks: tuple[str, ...], rules: Rules, table: CombatTable, as_json: bool
) -> None:
    """Show duelists' values and skills, and list every error.

    The exit status is 1 if a duelist breaks the rules, and 2 if one cannot be read.
    """
    found: list[Duelist] = []
    errors: list[InputError] = []
    for entry in entries(sheets, picks, errors):
        try:
            found.append(unchecked(entry, rules, terminal.note))
        except InputError as error:
            errors.append(error)
    problems = [f"{each.name}: {problem}" for each in found for problem in each.problems(rules)]
    unread = [line for error in errors for line in worded(error, terminal.as_flags).split("\n")]
    if as_json:
        verdict = {"legal": not (problems or unread), "problems": problems + unread}
        terminal.say_json(verdict | {"duelists": [_facts(each, rules) for each in found]})
    else:
        for number, duelist in enumerate(found):
            if number:
                terminal.say()
            _show(duelist, rules)
    if unread:
        raise InputError("\n".join(unread))
    if problems:
        click.get_current_context().exit(RulesError.exit_status)


def _facts(duelist: Duelist, rules: Rules) -> dict[str, Any]:
    return {
        **duelist.model_dump(),
        **asdict(duelist.values(rules)),
        "skills": [asdict(each) for each in duelist.skills(rules)],
        "highest_el": {skill: duelist.highest_el(rules, skill) for skill in rules.skills},
        "problems": duelist.problems(rules),
    }


def _show(duelist: Duelist, rules: Rules) -> None:
    values, problems = duelist.values(rules), duelist.problems(rules)
    verdict = "breaks the rules" if problems else "is legal"
    terminal.say(f"{duelist.name} {verdict}.", colour="red" if problems else "green")
    bonuses = {"SB": values.sb, "StB": values.stb, "DB": values.db, "AB": values.ab}
    _row("Bonuses", ", ".join(f"{k} {v:+}" for k, v in (bonuses | {"IB": values.ib}).items()))
    aided = f" ({values.dcv + values.aid_dcv} with the {duelist.aid})" if values.aid_dcv else ""
    _row("Values", f"OCV {values.ocv}, DCV {values.dcv}{aided}, HPV {values.hpv}, DTV {values.dtv}")
    stated = [key.upper() for key in ("ocv", "dcv", "hpv", "dtv") if dict(duelist)[key] is not None]
    if stated:
        _row("", f"as the sheet states: {', '.join(stated)}")
    _row(
        "In a duel",
        f"initiative {values.initiative:+}, damage {values.damage_bonus:+}, "
        f"yields after {values.yields_after} damage",
    )
    aid = duelist.object or duelist.aid
    _row("Gear", ", ".join(filter(None, ("foil", aid, duelist.armor, duelist.helm))))
    _show_skills(duelist, rules)
    for problem in problems:
        terminal.say(f"  - {problem}", colour="red")


def _show_skills(duelist: Duelist, rules: Rules) -> None:
    learned = duelist.skills(rules)
    width = max(20, *(len(each.skill) for each in learned))
    terminal.say(f"  {'Skill':{width}}{'EL':>4}{'Highest':>9}{'Cost':>9}", bold=True)
    for key, skill in rules.skills.items():
        highest = duelist.highest_el(rules, key)
        known = [each for each in learned if each.skill.partition(" (")[0] == skill.name]
        rows = [(each.skill, str(each.el), _figure(each.cost)) for each in known]
        for name, el, cost in rows or [(skill.name, "-", "-")] * (highest is not None):
            terminal.say(f"  {name:{width}}{el:>4}{_figure(highest):>9}{cost:>9}")
    costs = [each.cost for each in learned]
    more = " + unknown" if None in costs else ""
    terminal.say(f"  {'In all':{width + 13}}{sum(cost or 0 for cost in costs):>9}{more}")


def _figure(number: int | None) -> str:
    return "unknown" if number is None else str(number)


def _row(label: str, text: str) -> None:
    terminal.say(f"  {label:10} {text}")
