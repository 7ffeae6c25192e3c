"""What can be done to a chronicle. Each change is small, so two tabs' changes both hold."""

from dataclasses import replace
from typing import Annotated, Any, Literal

from pydantic import Field

from swordmaster.cards.card import Id, skill_name
from swordmaster.cards.catalog import MAX_HOMEBREW, catalog, find_card
from swordmaster.cards.rules import rules_from_file
from swordmaster.deckbuilder.allowances import DEFAULT_STYLE
from swordmaster.deckbuilder.character import ATTRIBUTES, Character, PersonName, Rating
from swordmaster.files.documents import Model, Whole, checked
from swordmaster.files.errors import InputError
from swordmaster.files.messages import counted
from swordmaster.operations.chronicle.model import (
    MAX_CAST,
    Chronicle,
    Copies,
    Json,
    Looks,
    Member,
    PictureId,
    Sets,
    homebrew_of,
)
from swordmaster.operations.chronicle.newcomers import Newcomers

Done = tuple[Chronicle, str]
"""The chronicle afterwards, and the change in a few words."""


def joined_by(chronicle: Chronicle, new: Newcomers) -> Done:
    """Nobody is replaced: a namesake joins as well."""
    if len(chronicle.cast) + len(new.cast) > MAX_CAST:
        raise InputError(f"a cast holds at most {MAX_CAST}; remove some, or start a new chronicle")
    homebrew = (*dict.fromkeys((*chronicle.homebrew, *new.homebrew)),)
    catalog(homebrew=homebrew)  # refuses two cards of one name
    homebrew_of([card.to_dict() for card in homebrew], "Cards")
    chronicle, cast = replace(chronicle, homebrew=homebrew), list(chronicle.cast)
    for number, member in enumerate(new.cast, start=chronicle.last_id + 1):
        chronicle.options_for(member)  # refuses an unknown style
        cast.append((member if member.sets else chronicle.dealt(member)).changed(id=number))
    who = new.cast[0].name if len(new.cast) == 1 else counted(len(new.cast), "fighter")
    last_id = chronicle.last_id + len(new.cast)
    return replace(chronicle, cast=(*cast,), last_id=last_id), f"add {who}"


def _dealt_anew(chronicle: Chronicle, keeping: bool = False) -> Chronicle:
    chronicle.rules  # noqa: B018 (refuses what is no rule set, even with no cast)
    return replace(chronicle, cast=(*(chronicle.dealt(each, keeping) for each in chronicle.cast),))


def _switched(held: tuple[str, ...], switches: dict[str, bool]) -> tuple[str, ...]:
    return (*(key for key, is_on in (dict.fromkeys(held, True) | switches).items() if is_on),)


class Add(Model):
    do: Literal["add"]
    characters: Annotated[list[Character], Field(min_length=1, max_length=MAX_CAST)]
    source: Annotated[str, Field(max_length=200)] = ""
    style: str = DEFAULT_STYLE
    allow: Annotated[tuple[Id, ...], Field(max_length=100)] = ()

    def apply(self, chronicle: Chronicle) -> Done:
        shared = self.model_dump(include={"source", "style", "allow"})
        return joined_by(chronicle, Newcomers([Member.of(e, **shared) for e in self.characters]))


class Remove(Model):
    do: Literal["remove"]
    fighter: Whole

    def apply(self, chronicle: Chronicle) -> Done:
        gone = chronicle.member(self.fighter)
        cast = (*(each for each in chronicle.cast if each is not gone),)
        return replace(chronicle, cast=cast), f"remove {gone.name}"


class Rate(Model):
    do: Literal["rate"]
    fighter: Whole
    trait: Id
    dots: Rating

    def apply(self, chronicle: Chronicle) -> Done:
        old = chronicle.member(self.fighter)
        if self.trait in ATTRIBUTES and not self.dots:
            raise InputError(f"{skill_name(self.trait)} cannot be 0; make it 1 or more")
        new = old.changed(ratings=old.ratings | {self.trait: self.dots})
        new = new.changed(notes=()) if old.missing and not new.missing else new
        is_kept = new == old or (old.missing and old.sets)  # a deck list waited for its owner
        label = f"{old.name}'s {skill_name(self.trait)} {self.dots}"
        return chronicle.with_member(new if is_kept else chronicle.dealt(new)), label


class Advance(Model):
    """A fighter takes the sheet of a `newer` one, who then leaves the cast."""

    do: Literal["advance"]
    fighter: Whole
    newer: Whole

    def apply(self, chronicle: Chronicle) -> Done:
        old, newer = chronicle.member(self.fighter), chronicle.member(self.newer)
        sheet = newer.model_dump(include={"ratings", "weapon", "armor", "source", "notes"})
        cast = (*(each for each in chronicle.cast if each is old or each is not newer),)
        advanced = chronicle.dealt(old.changed(**sheet))
        return replace(chronicle, cast=cast).with_member(advanced), f"{old.name}'s newer sheet"


class Edit(Model):
    """Only what is stated changes."""

    do: Literal["edit"]
    fighter: Whole
    name: PersonName | None = None
    weapon: Id | None = None
    armor: Id | None = None
    allow: dict[Id, bool] = Field(default_factory=dict)
    looks: Json = Field(default_factory=dict)

    def apply(self, chronicle: Chronicle) -> Done:
        old, keys = chronicle.member(self.fighter), self.model_fields_set - {"do", "fighter"}
        new = old.changed(
            **{key: getattr(self, key) for key in keys & {"name", "weapon", "armor"}},
            allow=_switched(old.allow, self.allow),
            looks=checked(Looks, dict(old.looks) | self.looks, old.name),
        )
        personal = any(card.needs and card.needs.fighter for card in chronicle.homebrew)
        if keys - {"name", "looks"} or (personal and "name" in keys):
            new = chronicle.dealt(new, keeping="allow" not in keys)
        what = ", ".join(sorted(keys)).replace("allow", "approvals")
        return chronicle.with_member(new), f"{old.name}'s {what}"


class Count(Model):
    do: Literal["count"]
    fighter: Whole
    card: Id
    by: Literal[1, -1]

    def apply(self, chronicle: Chronicle) -> Done:
        old, card = (
            chronicle.member(self.fighter),
            find_card(self.card, chronicle.cards, "the deck"),
        )
        cards = old.cards | {card.id: max(0, old.cards.get(card.id, 0) + self.by)}
        new = (
            old
            if cards[card.id] == old.cards.get(card.id, 0)
            else old.changed(cards=cards, chosen=True)
        )
        return chronicle.with_member(
            new
        ), f"one {'more' if self.by > 0 else 'less'} {card} for {old.name}"


class Build(Model):
    """With a style, the cards are picked anew. With `cards`, they are those."""

    do: Literal["build"]
    fighter: Whole
    style: str | None = None
    sets: Sets | None = None
    cards: Copies | None = None

    def apply(self, chronicle: Chronicle) -> Done:
        old = chronicle.member(self.fighter)
        if self.cards is not None:
            cards = {find_card(k, chronicle.cards, "the deck").id: n for k, n in self.cards.items()}
            new = old.changed(cards=cards, sets=self.sets or old.sets, chosen=True)
        elif self.style:
            new = chronicle.dealt(old.changed(style=self.style, sets=None, chosen=False))
        else:
            new = chronicle.dealt(old, keeping=True, sets=self.sets).changed(chosen=True)
        return chronicle.with_member(new), f"{old.name}'s deck"


class Printed(Model):
    do: Literal["printed"]
    decks: dict[Whole, Json]
    """By fighter, as the printout had them."""

    def apply(self, chronicle: Chronicle) -> Done:
        cast = (
            e.changed(printed=self.decks[e.id]) if e.id in self.decks else e for e in chronicle.cast
        )
        return replace(chronicle, cast=(*cast,)), f"mark {counted(len(self.decks), 'deck')} printed"


class Rename(Model):
    do: Literal["rename"]
    name: PersonName

    def apply(self, chronicle: Chronicle) -> Done:
        return replace(chronicle, name=self.name), "the chronicle's name"


class Rule(Model):
    do: Literal["rule"]
    based_on: Literal["swashbuckler", "storyteller", "classic"] | None = None
    house: Json = Field(default_factory=dict)
    """None is the rule set's own value."""
    ban: dict[Id, bool] = Field(default_factory=dict)
    allow: dict[Id, bool] = Field(default_factory=dict)

    def apply(self, chronicle: Chronicle) -> Done:
        based_on = self.based_on or chronicle.based_on
        usual: dict[str, Any] = rules_from_file(based_on, "").model_dump(mode="json")
        banned = list(_switched(chronicle.rules.banned, self.ban))
        stated = chronicle.house | {"banned": banned} | self.house
        house = {k: value for k, value in stated.items() if value not in (None, usual.get(k))}
        allow = _switched(chronicle.allow, self.allow)
        changed = replace(chronicle, based_on=based_on, house=house, allow=allow)
        return _dealt_anew(changed), "approvals" if self.allow else "the rules"


class Design(Model):
    """Add a homebrew card, change the one that it `replaces`, or with no card remove that one."""

    do: Literal["design"]
    card: Json | None = None
    replaces: Id | None = None
    picture: PictureId | None = None

    def apply(self, chronicle: Chronicle) -> Done:
        new = homebrew_of([self.card] if self.card else [], "Cards")
        old = [card for card in chronicle.homebrew if card.id == self.replaces]
        if not (new or old):
            raise InputError("that card has already been removed")
        others = [card for card in chronicle.homebrew if card not in old]
        if len(others) >= MAX_HOMEBREW or any(new[0].id == e.id for e in others if new):
            raise InputError("the chronicle has no room for another card of that name; rename it")
        pictures = {key: each for key, each in chronicle.pictures.items() if key != self.replaces}
        pictures |= {new[0].id: self.picture} if new and self.picture else {}
        successor = new[0].id if new else None
        cast = (
            [self._passed_on(each, successor) for each in chronicle.cast] if old else chronicle.cast
        )
        banned = [successor if key == self.replaces else key for key in chronicle.rules.banned]
        house = chronicle.house | ({"banned": [*filter(None, banned)]} if banned else {})
        changed = replace(chronicle, homebrew=(*others, *new), pictures=pictures, house=house)
        changed = replace(changed, cast=(*cast,))
        return _dealt_anew(changed, keeping=True), f"the card {(new or old)[0]}"

    def _passed_on(self, member: Member, successor: str | None) -> Member:
        cards = {successor if key == self.replaces else key: n for key, n in member.cards.items()}
        return member.changed(cards={key: n for key, n in cards.items() if key})


class Illustrate(Model):
    do: Literal["illustrate"]
    card: Id
    picture: PictureId | None

    def apply(self, chronicle: Chronicle) -> Done:
        card = find_card(self.card, chronicle.cards, "the picture")
        pictures = {
            k: each for k, each in (chronicle.pictures | {card.id: self.picture}).items() if each
        }
        return replace(chronicle, pictures=pictures), f"{card}'s picture"


Change = Annotated[
    Add
    | Remove
    | Rate
    | Advance
    | Edit
    | Count
    | Build
    | Printed
    | Rename
    | Rule
    | Design
    | Illustrate,
    Field(discriminator="do"),
]
