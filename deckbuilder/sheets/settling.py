"""From what a reader found to a character. Every format is judged by these same rules."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping
from dataclasses import dataclass
from difflib import get_close_matches
from pathlib import Path

from swordmaster.cards.card import MAX_RATING, skill_name
from swordmaster.deckbuilder.character import ATTRIBUTES, Character
from swordmaster.deckbuilder.sheets.findings import Evidence, Finding, Sheet
from swordmaster.deckbuilder.sheets.traits import is_known, trait_of, vocabulary
from swordmaster.files.documents import checked
from swordmaster.files.errors import InputError, quoted
from swordmaster.files.names import one_line

_WHOLE_NUMBER = re.compile(r"(-?\d{1,9})(?:\.0+)?")
_LIKENESS_OF_A_TYPO = 0.8

_Found = Mapping[str, list[Finding]]


@dataclass(frozen=True)
class Reading:
    character: Character
    kind: str
    origins: Mapping[str, Finding]
    """Where each rating came from, by trait."""
    notes: tuple[str, ...]


def settle(sheet: Sheet, source: str, skills: Collection[str] = ()) -> Reading:
    """The sheet's character, or an error with all that is wrong. Cards need the `skills`."""
    used = dict.fromkeys([*vocabulary().traits.values(), *skills])
    found = _best_evidence(sheet.findings)
    notes = [*sheet.notes, *_drop_mentions(found, used)]
    if not found.keys() & vocabulary().traits.values():
        raise InputError(
            f"{source}: holds no character that can be read; a sheet needs at least "
            '"Strength 3, Dexterity 4, Stamina 2" (`swordmaster examples -o DIR` gives samples)'
        )
    typos = _typos(found, used)
    if problems := [problem for trait in used for problem in _problems(trait, found, typos)]:
        raise InputError("\n".join(f"{source}: {problem}" for problem in problems))

    origins = {trait: found[trait][0] for trait in used if trait in found}
    for trait, typo in typos.items():
        notes.append(
            f'{typo.place}: {quoted(typo.label)} counts for nothing; did you mean "{trait}"?'
        )
    if sheet.all_are_skills:
        origins |= _further_skills(found, used, notes)
    notes += _stand_in_for_dodge(origins)
    ratings = {"dodge": 0, "melee": 0} | {key: _rating(each) for key, each in origins.items()}
    attributes = {key: ratings.pop(key) for key in ATTRIBUTES}
    stated = {"name": _name(sheet, source, notes), **attributes, "skills": ratings}
    return Reading(checked(Character, stated, source), sheet.kind, origins, tuple(notes))


def _best_evidence(findings: Iterable[Finding]) -> dict[str, list[Finding]]:
    found: dict[str, list[Finding]] = defaultdict(list)
    for finding in sorted(findings, key=lambda each: -each.evidence):
        rivals = found[trait_of(finding.label)]
        if not rivals or rivals[0].evidence == finding.evidence:
            rivals.append(finding)
    return dict(found)


def _drop_mentions(found: dict[str, list[Finding]], used: Iterable[str]) -> list[str]:
    """A mention will do for an attribute, which must be somewhere, but not for a skill."""
    mentions = [
        found.pop(trait)[0]
        for trait in used
        if trait not in ATTRIBUTES
        and trait in found
        and found[trait][0].evidence is Evidence.MENTION
    ]
    return [
        f'{each.place}: "{each.label} {each.value}" is part of a longer phrase, so was not taken '
        "as a rating; if it is one, put a comma before it"
        for each in mentions
    ]


def _typos(found: _Found, used: Collection[str]) -> dict[str, Finding]:
    """For each trait that is absent, an unknown word that is nearly its name."""
    names = {trait: trait for trait in used} | vocabulary().traits
    strangers = [word for word in found if word not in used and not is_known(word)]
    return {
        trait: found[word][0]
        for name, trait in names.items()
        if trait not in found and len(name) > 4  # many words are nearly an abbreviation
        for word in get_close_matches(name, strangers, n=1, cutoff=_LIKENESS_OF_A_TYPO)
        if not word.endswith(f"-{name}")
    }


def _rating(finding: Finding) -> int | None:
    """The finding as a whole number, if it is one. An empty rating is 0."""
    text = "" if finding.value is None else str(finding.value).strip()
    whole = _WHOLE_NUMBER.fullmatch(text or "0")
    return int(whole[1]) if whole else None


def _problems(trait: str, found: _Found, typos: Mapping[str, Finding]) -> Iterator[str]:
    title = "Agility (or Dexterity)" if trait == "agility" else skill_name(trait)
    least = 1 if trait in ATTRIBUTES else 0
    wanted = f"a whole number from {least} to {MAX_RATING}"
    if trait not in found:
        if trait in ATTRIBUTES:
            typo = typos.get(trait)
            fix = f"correct {quoted(typo.label)} ({typo.place})" if typo else f"add it, as {wanted}"
            yield f"{title} is missing; {fix}"
        return
    first = found[trait][0]
    for finding in found[trait]:
        rating = _rating(finding)
        if rating is None or not least <= rating <= MAX_RATING:
            shown = quoted(finding.value if rating is None else rating)
            shown = "empty" if finding.value in ("", None) else shown
            yield f"{finding.place}: {skill_name(finding.label)} is {shown}; make it {wanted}"
            return
        if rating != _rating(first):
            yield (
                f"{title} is both {_rating(first)} ({first.place}) and {rating} ({finding.place}); "
                "keep one, and give each character a file of their own"
            )
            return


def _further_skills(found: _Found, used: Collection[str], notes: list[str]) -> dict[str, Finding]:
    """The other keys with a number. No card uses them, so one out of range spoils nothing."""
    skills = {}
    for trait, (finding, *_) in found.items():
        rating = _rating(finding)
        if trait in used or not trait or rating is None or finding.value in ("", None):
            continue
        if 0 <= rating <= MAX_RATING:
            skills[trait] = finding
        else:
            notes.append(f"{finding.place}: {rating} is no skill (0 to {MAX_RATING}); left out")
    return skills


def _stand_in_for_dodge(origins: dict[str, Finding]) -> list[str]:
    if "dodge" in origins:
        dodge = origins["dodge"]
        return [f"{dodge.place}: Dodge is empty, so is 0"] if dodge.value in ("", None) else []
    if "athletics" not in origins:
        return ["the sheet has neither Dodge nor Athletics, so Dodge is 0"]
    origins["dodge"] = origins["athletics"]
    return [f"the sheet has no Dodge, so Athletics {_rating(origins['dodge'])} stands in"]


def _name(sheet: Sheet, source: str, notes: list[str]) -> str:
    if isinstance(sheet.name, str | int) and one_line(str(sheet.name)):
        return str(sheet.name)
    notes.append("the sheet gives no name, so the file's is used")
    return one_line(Path(source).stem) or "Fighter"
