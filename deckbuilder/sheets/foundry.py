"""Actors exported from Foundry VTT's World of Darkness systems, 20th anniversary and 5th edition.

A trait's `value` is its dots. Its `total` counts armour and other modifiers, so is not read.
"""

from collections.abc import Iterator
from typing import Any

from swordmaster.deckbuilder.sheets.document import Document
from swordmaster.deckbuilder.sheets.findings import Finding, Sheet
from swordmaster.files.errors import InputError

_TRAIT_TABLES = (
    ("attributes",),
    ("skills",),
    ("abilities",),
    ("abilities", "talent"),
    ("abilities", "skill"),
    ("abilities", "knowledge"),
)


def read(document: Document) -> list[Sheet] | None:
    actor = document.table or {}
    root = "system" if "system" in actor else "data"  # its name before Foundry 10
    if actor.get("type") == "spc" and root in actor:
        raise InputError(
            f"{document.source}: this actor (type spc) has whole dice pools, not attributes; "
            "export a full character, or type its Strength, Dexterity and Stamina in a text file"
        )
    findings = tuple(_in_tables(actor, root))
    if not findings:
        return None
    return [Sheet("Foundry VTT actor", actor.get("name"), (*findings, *_in_items(actor)))]


def _in_tables(actor: dict[str, Any], root: str) -> Iterator[Finding]:
    for path in _TRAIT_TABLES:
        for label, trait in _table_at(actor, root, *path).items():
            if isinstance(trait, dict) and "value" in trait and _is_shown(trait):
                yield Finding(label, trait["value"], ".".join((root, *path, label, "value")))


def _in_items(actor: dict[str, Any]) -> Iterator[Finding]:
    items = actor.get("items")
    for index, item in enumerate(items if isinstance(items, list) else ()):
        trait = _table_at(item, "system")
        if trait and item.get("type") == "Ability" and _is_shown(_table_at(trait, "settings")):
            label = str(trait.get("id") or item.get("name"))
            yield Finding(label, trait.get("value", ""), f"items[{index}].system.value")


def _is_shown(settings: dict[str, Any]) -> bool:
    """Editions without Dodge still carry it, hidden."""
    return settings.get("isvisible") is not False


def _table_at(table: Any, *path: str) -> dict[str, Any]:
    for key in path:
        table = table.get(key) if isinstance(table, dict) else None
    return table if isinstance(table, dict) else {}
