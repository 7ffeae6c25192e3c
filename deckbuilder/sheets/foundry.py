"""Actors exported from Foundry VTT's World of Darkness systems, 20th anniversary and 5th edition.

A trait's `value` is its dots. Its `total` counts armour and other modifiers, so is not read.
"""

from collections.abc import Iterator
from typing import Any

from swordmaster.deckbuilder.sheets.fields import is_attribute
from swordmaster.deckbuilder.sheets.findings import Finding, Sheet
from swordmaster.deckbuilder.sheets.traits import power_of

_KIND = "Foundry VTT actor"
_POOLS_ONLY = (
    "this actor (type spc) has whole dice pools, not attributes; export a full character, or "
    "type its Strength, Dexterity and Stamina in a text file"
)
_TRAIT_TABLES = (
    ("attributes",),
    ("skills",),
    ("disciplines",),
    ("abilities",),
    ("abilities", "talent"),
    ("abilities", "skill"),
    ("abilities", "knowledge"),
)


def sheet_of(actor: dict[str, Any]) -> Sheet | None:
    """The actor's sheet, or None if this is no Foundry actor."""
    root = "system" if "system" in actor else "data"  # its name before Foundry 10
    if not isinstance(actor.get(root), dict) or (root == "data" and "name" not in actor):
        return None
    if actor.get("type") == "spc":
        return Sheet(_KIND, actor.get("name"), (), refusal=_POOLS_ONLY)
    findings = tuple(_in_tables(actor, root))
    if not any(is_attribute(each.label) for each in findings):
        return None
    return Sheet(_KIND, actor.get("name"), (*findings, *_in_items(actor)))


def _in_tables(actor: dict[str, Any], root: str) -> Iterator[Finding]:
    for path in _TRAIT_TABLES:
        for label, trait in _table_at(actor, root, *path).items():
            if isinstance(trait, dict) and "value" in trait and _is_shown(trait):
                yield Finding(label, trait["value"], ".".join((root, *path, label, "value")))
            elif isinstance(trait, int | str):
                yield Finding(label, trait, ".".join((root, *path, label)))


def _in_items(actor: dict[str, Any]) -> Iterator[Finding]:
    items = actor.get("items")
    for index, item in enumerate(items if isinstance(items, list) else ()):
        trait = _table_at(item, "system") or _table_at(item, "data")
        if trait and item.get("type") == "Ability" and _is_shown(_table_at(trait, "settings")):
            label = str(trait.get("id") or item.get("name"))
            yield Finding(label, trait.get("value", ""), f"items[{index}].system.value")
        elif trait.get("value") and power_of(str(item.get("name"))):
            yield Finding(item["name"], trait["value"], f"items[{index}].system.value")


def _is_shown(settings: dict[str, Any]) -> bool:
    """Editions without Dodge still carry it, hidden."""
    return settings.get("isvisible") is not False


def _table_at(table: Any, *path: str) -> dict[str, Any]:
    for key in path:
        table = table.get(key) if isinstance(table, dict) else None
    return table if isinstance(table, dict) else {}
