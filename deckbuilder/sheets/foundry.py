"""Actors exported from Foundry VTT's World of Darkness systems, 20th anniversary and 5th edition.

A trait's `value` is its dots. Its `total` counts armour and other modifiers, so is not read.
"""

from collections.abc import Iterator
from typing import Any

from swordmaster.deckbuilder.character import ATTRIBUTES
from swordmaster.deckbuilder.sheets.fields import is_attribute
from swordmaster.deckbuilder.sheets.findings import Finding, Sheet
from swordmaster.deckbuilder.sheets.left_out import wounds_in
from swordmaster.deckbuilder.sheets.traits import gear_label, is_duel_trait, power_of, trait_of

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
    findings = [*_in_tables(actor, root), *_in_items(actor)]
    stated = {trait_of(each.label) for each in findings}
    unset = [each for each in ATTRIBUTES if each not in stated and _is_fifth_edition(actor)]
    findings += [Finding(each, 1, f"{root}.attributes") for each in unset]
    if not any(is_attribute(each.label) for each in findings):
        return None
    notes = (f"{each.title()} was never set, so is 1, as Foundry shows it" for each in unset)
    findings += _state(actor, root)
    return Sheet(_KIND, actor.get("name"), tuple(findings), tuple(notes), gear=_gear(actor))


def _gear(actor: dict[str, Any]) -> tuple[Finding, ...]:
    """What is equipped comes first."""
    items, found = actor.get("items"), []
    for index, item in enumerate(items if isinstance(items, list) else ()):
        system = _table_at(item, "system") or _table_at(item, "data")
        is_for_duels = not system.get("isnatural") and system.get("weaponType", "melee") == "melee"
        if isinstance(item, dict) and is_for_duels and gear_label(str(item.get("type"))):
            finding = Finding(item["type"], item.get("name"), f"items[{index}].name")
            found.append((not system.get("isequipped"), index, finding))
    return tuple(finding for *_, finding in sorted(found))


def _is_fifth_edition(actor: dict[str, Any]) -> bool:
    """That system saves only the attributes that have been clicked."""
    stats, source = _table_at(actor, "_stats"), _table_at(actor, "overrides", "exportSource")
    is_named = (stats.get("systemId") or source.get("system")) in ("wod5e", "vtm5e")
    system = _table_at(actor, "system")
    return "attributes" in system and (is_named or "hasSkillAttributeData" in system)


def _state(actor: dict[str, Any], root: str) -> Iterator[Finding]:
    """Its wounds, and the form that it is in."""
    yield from wounds_in("health", _table_at(actor, root, "health"), f"{root}.health")
    if form := actor[root].get("activeForm"):
        yield Finding(str(form), form, f"{root}.activeForm")
    for form in _table_at(actor, root, "shapes"):
        if _table_at(actor, root, "shapes", form).get("isactive"):
            yield Finding(form, form, f"{root}.shapes.{form}")


def _in_tables(actor: dict[str, Any], root: str) -> Iterator[Finding]:
    for path in _TRAIT_TABLES:
        for label, trait in _table_at(actor, root, *path).items():
            if isinstance(trait, dict) and "value" in trait and _is_shown(trait):
                place = ".".join((root, *path, label, "value"))
                yield Finding(_label(trait, label), trait["value"], place)
            elif isinstance(trait, int | str):
                yield Finding(label, trait, ".".join((root, *path, label)))


def _in_items(actor: dict[str, Any]) -> Iterator[Finding]:
    items = actor.get("items")
    for index, item in enumerate(items if isinstance(items, list) else ()):
        trait = _table_at(item, "system") or _table_at(item, "data")
        place = f"items[{index}].system.value"
        if trait and _is_ability(item, trait):
            if _is_shown(trait) and _is_shown(_table_at(trait, "settings")):
                label = _label(trait, trait.get("id"), item.get("name"))
                yield Finding(label, trait.get("value", ""), place)
        elif trait.get("value") and power_of(str(item.get("name"))):
            yield Finding(item["name"], trait["value"], place)


def _is_ability(item: dict[str, Any], trait: dict[str, Any]) -> bool:
    """On the older actor types, one added by hand is a Trait of type talentsecondability."""
    return item.get("type") == "Ability" or str(trait.get("type")).endswith("secondability")


def _label(trait: dict[str, Any], *ids: object) -> str:
    """What the sheet shows counts first: an added or renamed ability keeps its id."""
    shown = (trait.get(key) for key in ("altlabel", "label", "displayName"))
    names = [str(each).rpartition(".")[2] for each in (*shown, *ids) if each]
    own = (str(each) for each in ids if each and not str(each).startswith("new"))
    return next(filter(is_duel_trait, names), None) or next(own, "")


def _is_shown(settings: dict[str, Any]) -> bool:
    """Editions without Dodge still carry it, hidden."""
    return settings.get("isvisible") is not False


def _table_at(table: Any, *path: str) -> dict[str, Any]:
    for key in path:
        table = table.get(key) if isinstance(table, dict) else None
    return table if isinstance(table, dict) else {}
