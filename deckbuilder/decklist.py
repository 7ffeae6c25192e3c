"""Deck lists: a count and a card on each line, as people type them and as `build` writes them."""

import json
import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from difflib import get_close_matches

from swordmaster.cards.card import Card, Group, skill_name
from swordmaster.cards.catalog import Catalog, catalog, find_card, homebrew_from_list
from swordmaster.deckbuilder.allowances import core_cards
from swordmaster.deckbuilder.character import ATTRIBUTES, Character
from swordmaster.deckbuilder.deck import MAX_DECK_CARDS, MAX_SETS, Deck
from swordmaster.deckbuilder.deckfile import fingerprinted
from swordmaster.files.documents import MOST_PROBLEMS_SHOWN, checked, parse_json, take_format
from swordmaster.files.errors import InputError, quoted
from swordmaster.files.names import one_line, slug

LIST_FORMAT = 1
MAX_LIST_LINES = 10_000

_HEADER = re.compile(r"^\W*Swordmaster\s+deck\s+list,\s+format\s+(\S+)", re.I | re.M)
_STATED = re.compile(r"^[^\S\n]*#\s*(name|traits|allow|homebrew)\s*:(.*)", re.I | re.M)
_COMMENT = re.compile(r"^(?:#|;|//|```).*|\s(?:#|//).*")
_BULLET = re.compile(r"^[-*•+] (?:\[[ xX]?\] )?")
_COUNT = r"(?P<count>-?\d{1,9}(?:\.\d+)?)"
_FORMS = tuple(
    re.compile(form, re.IGNORECASE)
    for form in (
        rf"[x×]?{_COUNT}(?: ?[x×*] | ?[,;:–-] ?| |[x×])(?P<name>.*[^\W\d].*)",
        rf"(?P<name>[^=]*?[^\W\d][^=]*?)(?: ?[,;:–-] | ?[,;:(×]| )\(?[x×*]? ?{_COUNT}[x×]?\)?",
    )
)
_SET_ASIDE = {"sideboard", "maybeboard"}
_HEADINGS = re.compile(
    r"(?:(?:core|set|basic|special|attack|block|dodge|defen[sc]e|maneuver|manoeuvre|event|skill"
    r"|card|deck|list|main|total|homebrew|other|and|count|qty|quantity|name|\d+)s?(?:-|$))*"
)
_SECTIONS = {
    Group.CORE: "Core",
    Group.DODGE: "Dodges",
    Group.MANEUVER: "Maneuvers",
    Group.SKILL: "Skill cards",
}


@dataclass(frozen=True)
class DeckList:
    """Cards, which make a deck once it is known whose they are."""

    cards: dict[str, int]
    homebrew: tuple[Card, ...]
    allow: tuple[str, ...]
    character: Character | None
    notes: tuple[str, ...]

    def deck(self, character: Character, allow: Iterable[str] = ()) -> Deck:
        approved = tuple(dict.fromkeys(map(slug, (*self.allow, *allow))))
        return Deck(character, self.sets, self.cards, approved, self.homebrew)

    @property
    def sets(self) -> int:
        """The count that most core cards have, so that the odd ones out are the ones reported."""
        counts = Counter(self.cards.get(card.id) or 0 for card in core_cards(catalog()))
        del counts[0]
        return min(max(sorted(counts), key=counts.__getitem__, default=1), MAX_SETS)


@dataclass(frozen=True)
class _Line:
    number: int
    text: str
    name: str
    count: str | None


def read_list(text: str, source: str, homebrew: Iterable[Card] = ()) -> DeckList | None:
    """The list in the text; None if the text is something else."""
    if text.count("\n") > MAX_LIST_LINES:
        return None
    header = _HEADER.search(text)
    stated: dict[str, list[str]] = defaultdict(list)
    if header:  # in anyone else's list, a comment is only a comment
        take_format({"format": header[1]}, LIST_FORMAT, source)
        for key, value in _STATED.findall(text):
            stated[key.lower()].append(value.strip())
    own = homebrew_from_list([parse_json(each, source) for each in stated["homebrew"]], source)
    extra = {card.id: card for card in (*own, *homebrew)}
    known = catalog(homebrew=(*own, *homebrew))
    lines = list(_lines(text, known))
    if not header and not _mostly_cards(lines, known):
        return None
    copies, notes = _copies(lines, known, source)
    return DeckList(
        cards={key: copies[key] for key in known if copies[key]},
        homebrew=tuple(card for key, card in extra.items() if copies[key]),
        allow=tuple(skill for each in stated["allow"] for skill in each.split(",") if slug(skill)),
        character=_character(stated, source) if stated["traits"] else None,
        notes=tuple(notes),
    )


def _lines(text: str, known: Catalog) -> Iterator[_Line]:
    for number, typed in enumerate(text.split("\n"), start=1):
        plain = re.sub('["“”]', "", one_line(typed[:300]))
        line = _BULLET.sub("", _COMMENT.sub("", plain)).strip(" ,;")
        if not slug(line):
            continue
        forms = [found for form in _FORMS if (found := form.fullmatch(line))]
        ways = [(found["name"], found["count"]) for found in forms] + [(line, None)]
        name, count = next((way for way in ways if slug(way[0]) in known), ways[0])
        yield _Line(number, line, name, count)


def _is_heading(line: _Line) -> bool:
    marked = line.text.endswith(":") or (line.text[0] in "[=" and line.text[-1] in "]=")
    return marked or slug(line.name) in _SET_ASIDE or bool(_HEADINGS.fullmatch(slug(line.name)))


def _mostly_cards(lines: list[_Line], known: Catalog) -> bool:
    cards = sum(slug(line.name) in known and "=" not in line.text for line in lines)
    return cards > 0 and 2 * cards >= sum(not _is_heading(line) for line in lines)


def _copies(lines: list[_Line], known: Catalog, source: str) -> tuple[Counter[str], list[str]]:
    copies: Counter[str] = Counter()
    notes: list[str] = []
    problems: list[str] = []
    aside = False
    for line in lines:
        is_card = slug(line.name) in known and not line.text.endswith(":")
        if not is_card and _is_heading(line):
            aside = slug(line.name) in _SET_ASIDE
            if aside:
                notes.append(f"line {line.number}: the cards under {line.name} are left out")
        elif not is_card and not copies and _is_title(line, known):
            notes.append(f"line {line.number}: {quoted(line.text)} is taken for a title")
        elif not aside:
            place = f"{source}: line {line.number}"
            try:
                copies[find_card(line.name, known, place).id] += _count(line, place)
            except InputError as error:
                problems.append(str(error))
        if len(problems) == MOST_PROBLEMS_SHOWN:
            break
    if problems:
        raise InputError("\n".join(problems))
    if (size := copies.total()) > MAX_DECK_CARDS:
        raise InputError(f"{source}: {size} cards are over the limit of {MAX_DECK_CARDS}; cut some")
    return copies, notes


def _is_title(line: _Line, known: Catalog) -> bool:
    counted = line.count is not None and (line.text[0].isdigit() or "x" in line.text[-4:].lower())
    return not counted and not get_close_matches(slug(line.name), known, n=1, cutoff=0.75)


def _count(line: _Line, place: str) -> int:
    count = float(line.count or 1)
    if count < 0 or not count.is_integer():
        raise InputError(f"{place}: the count is {line.count}; make it a whole number, 0 or more")
    return int(count)


def _character(stated: dict[str, list[str]], source: str) -> Character:
    pairs = (one_line(each).rpartition(" ") for each in ",".join(stated["traits"]).split(","))
    skills = {slug(trait): rating for trait, _, rating in pairs if rating}
    attributes = {key: skills.pop(key) for key in ATTRIBUTES if key in skills}
    given = {"name": " ".join(stated["name"]), **attributes, "skills": skills}
    return checked(Character, given, f"{source}: the Name and Traits comments")


def list_text(deck: Deck) -> str:
    """The plain list, with all else that the deck needs in comments."""
    ratings = {key: getattr(deck.character, key) for key in ATTRIBUTES} | deck.character.skills
    lines = [
        f"# Swordmaster deck list, format {LIST_FORMAT}",
        f"# Name: {deck.name}",
        "# Traits: " + ", ".join(f"{skill_name(key)} {value}" for key, value in ratings.items()),
        *([f"# Allow: {', '.join(deck.allow)}"] if deck.allow else []),
        *(f"# Homebrew: {json.dumps(card.to_dict())}" for card in deck.homebrew),
    ]
    contents = deck.contents()
    for group, heading in _SECTIONS.items():
        if held := [f"{n} {_listed_name(card)}" for card, n in contents if card.group is group]:
            lines += ["", f"# {heading}", *held]
    return fingerprinted("\n".join(lines) + "\n\n")


def _listed_name(card: Card) -> str:
    """The id stands in for a name that would read back as a comment or a heading."""
    return card.id if re.search(r'#|//|["“”]|:$', card.name) else card.name
