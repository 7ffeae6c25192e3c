"""From a character to a legal deck."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from math import ceil

from swordmaster.cards.card import Card
from swordmaster.cards.catalog import Catalog, catalog, check_card_changes, load_rules
from swordmaster.cards.rules import RuleSet
from swordmaster.deckbuilder.allowances import (
    DEFAULT_STYLE,
    Allowance,
    allowances,
    comfortable_size,
    core_cards,
    pick,
    styles,
    weights_of,
)
from swordmaster.deckbuilder.character import Character
from swordmaster.deckbuilder.deck import MAX_DECK_CARDS, MAX_SETS, Deck
from swordmaster.files.errors import InputError, quoted, suggest, whole_number
from swordmaster.files.messages import counted, option
from swordmaster.files.names import slug


@dataclass(frozen=True)
class BuildOptions:
    rules: RuleSet = field(default_factory=load_rules)
    homebrew: tuple[Card, ...] = ()
    style: str = DEFAULT_STYLE
    sets: int | None = None
    """None takes the fewest that make a comfortable deck."""
    allow: tuple[str, ...] = ()
    """The skills whose cards the table has approved."""
    files: tuple[str, ...] = ()
    """Those that the rules and the homebrew came from: inputs, never outputs."""

    def __post_init__(self) -> None:
        if self.style not in styles():
            raise InputError(f"unknown style {quoted(self.style)}; {suggest(self.style, styles())}")
        if self.sets is not None:
            object.__setattr__(self, "sets", whole_number(self.sets, option("sets"), 1, MAX_SETS))
        check_card_changes(self.rules, self.homebrew)
        for skill in self.allow:
            if slug(skill) not in self.card_skills:
                fix = suggest(skill, self.card_skills)
                raise InputError(
                    option("allow") + f": no card needs the skill {quoted(skill)}; {fix}"
                )

    @cached_property
    def cards(self) -> Catalog:
        return catalog(self.rules, self.homebrew)

    @cached_property
    def card_skills(self) -> list[str]:
        """The skills that some card needs."""
        return sorted({card.needs.skill for card in self.cards.values() if card.needs})


@dataclass(frozen=True)
class Plan:
    """The arithmetic of a character's deck."""

    core: tuple[Card, ...]
    allowances: list[Allowance]
    wanted: int
    """The fewest cards that the builder settles for by itself."""
    fewest_sets: int
    """However many cards those make: a thinner deck would lose to the thicker."""

    @property
    def per_set(self) -> int:
        return len(self.core) + sum(allowance.per_set for allowance in self.allowances)

    @property
    def usual_sets(self) -> int:
        return max(self.sets_for(self.wanted), self.fewest_sets)

    def sets_for(self, size: int) -> int:
        return ceil(size / self.per_set)


def plan_of(deck: Deck, rules: RuleSet) -> Plan:
    return _plan(deck.character, deck.allow, catalog(rules, deck.homebrew), rules)


def plan_for(character: Character, options: BuildOptions) -> Plan:
    return _plan(character, map(slug, options.allow), options.cards, options.rules)


def _plan(character: Character, allow: Iterable[str], cards: Catalog, rules: RuleSet) -> Plan:
    wanted = max(rules.minimum_deck, comfortable_size(character, rules))
    fewest_sets = sum(character.endurance >= each for each in rules.sets_from_endurance)
    return Plan(core_cards(cards), allowances(character, allow, cards), wanted, fewest_sets)


def build(character: Character, options: BuildOptions | None = None) -> Deck:
    """The character's deck, with every allowance filled."""
    options = options or BuildOptions()
    plan = plan_for(character, options)
    return _filled(character, plan, options.sets or plan.usual_sets, options, {})


def rebuild(character: Character, old: Deck, options: BuildOptions) -> Deck:
    """A changed character's deck, with the old sets, approvals and picks as far as is legal."""
    homebrew = {card.id: card for card in (*old.homebrew, *options.homebrew)}
    options = replace(options, homebrew=tuple(homebrew.values()))
    still_of_use = (skill for skill in old.allow if skill in options.card_skills)
    options = replace(options, allow=(*still_of_use, *options.allow))
    plan = plan_for(character, options)
    fewest, most = plan.sets_for(options.rules.minimum_deck), MAX_DECK_CARDS // plan.per_set
    sets = options.sets or min(max(old.sets, fewest), most)
    return _filled(character, plan, sets, options, old.cards)


def _filled(
    character: Character, plan: Plan, sets: int, options: BuildOptions, held: Mapping[str, int]
) -> Deck:
    _check_size(character, plan, sets, options.rules)
    picked = Counter({card.id: sets for card in plan.core})
    for allowance in plan.allowances:
        picked.update(pick(weights_of(options.style, options.rules), allowance, sets, held))
    return Deck(
        character,
        sets,
        cards={key: picked[key] for key in options.cards if picked.get(key)},
        allow=tuple(dict.fromkeys(map(slug, options.allow))),
        homebrew=tuple({card.id: card for card in options.homebrew if picked[card.id]}.values()),
    )


def _check_size(character: Character, plan: Plan, sets: int, rules: RuleSet) -> None:
    size = sets * plan.per_set
    made = f"{character.name}: {counted(sets, 'set')} would make {size} cards"
    if size < rules.minimum_deck:
        fix = option("sets", plan.sets_for(rules.minimum_deck)) + " or more, or leave it out"
        raise InputError(f"{made}, and a deck needs at least {rules.minimum_deck}; use " + fix)
    if size > MAX_DECK_CARDS:
        fix = option("sets", MAX_DECK_CARDS // plan.per_set) + " or fewer"
        raise InputError(f"{made}, over the limit of {MAX_DECK_CARDS}; use " + fix)
