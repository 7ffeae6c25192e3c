"""A shapeshifter's sheet, as it reads in another form."""

import re
from dataclasses import replace

from swordmaster.cards.card import MAX_RATING, skill_name
from swordmaster.deckbuilder.character import ATTRIBUTES
from swordmaster.deckbuilder.sheets.dots import counted
from swordmaster.deckbuilder.sheets.findings import Evidence, Finding, Sheet
from swordmaster.deckbuilder.sheets.left_out import kind_left_out
from swordmaster.deckbuilder.sheets.traits import plain, trait_of
from swordmaster.files.errors import quoted, suggest

_CHANGE = re.compile(r"[+-]\d\d?")


def has_form(sheet: Sheet, form: str) -> bool:
    return any(plain(form) in plain(name) for name, _ in sheet.shapes)


def in_form(sheet: Sheet, form: str) -> Sheet:
    """With that form's attributes in place of the base ones. Without the form, it has a note."""
    if not has_form(sheet, form):
        forms = [name.title() for name, _ in sheet.shapes]
        fix = f"; {suggest(form, forms)}" if forms else ""
        note = f"no attributes are given for the form {quoted(form)}, so the base ones are used"
        return replace(sheet, notes=(*sheet.notes, note + fix))
    base = {trait_of(f.label): f.value for f in sheet.findings if f.evidence is Evidence.RATED}
    taken, notes = {}, []
    for name, each in sheet.shapes:
        trait = trait_of(each.label)
        if plain(form) in plain(name) and trait in ATTRIBUTES and trait not in taken:
            rating = _rating(each.value, base.get(trait))
            if isinstance(rating, int) and rating > MAX_RATING:
                notes.append(
                    f"{each.place}: {skill_name(trait)} {rating} is capped at {MAX_RATING}"
                )
                rating = MAX_RATING
            taken[trait] = Finding(each.label, rating, f"{each.place}, {name.title()}")
    kept = (
        each
        for each in sheet.findings
        if trait_of(each.label) not in taken and kind_left_out(each.label) != "form"
    )
    return replace(sheet, findings=(*kept, *taken.values()), notes=(*sheet.notes, *notes))


def _rating(value: object, base: object) -> object:
    """A form gives a rating, or a change to the base one: "+4"."""
    if isinstance(value, str) and _CHANGE.fullmatch(value) and isinstance(base, int):
        return base + int(value)
    return counted(value) if isinstance(value, str) else value
