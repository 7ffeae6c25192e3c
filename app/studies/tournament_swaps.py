"""What swapping a card out of a deck costs its owner."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from random import Random
from statistics import fmean, stdev
from typing import NamedTuple

from swordmaster.cards.card import Card
from swordmaster.cards.catalog import catalog
from swordmaster.cards.rules import RuleSet
from swordmaster.deckbuilder.allowances import allowances, core_cards
from swordmaster.deckbuilder.deck import Deck
from swordmaster.engine.duel.loop import play_many
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.engine.duel.moves import Moves
from swordmaster.engine.duel.state import State
from swordmaster.engine.records import blank
from swordmaster.engine.summary import Tally
from swordmaster.studies.tournament_pairs import STEADY

TRIALS = 40
_T_95 = 2.023  # Student's t for TRIALS - 1 degrees of freedom


class Cost(NamedTuple):
    """The fall in the owner's win rate, and its 95% interval."""

    mean: float
    low: float
    high: float


def stand_ins(deck: Deck, card: Card, rules: RuleSet) -> list[Card]:
    """The rest of the card's allowance or, for a core card, the core cards most like it."""
    known = catalog(rules, deck.homebrew)
    if card.core:
        others = [each for each in core_cards(known) if each != card]
        return [each for each in others if each.kind is card.kind] or others
    shared = (a.cards for a in allowances(deck.character, deck.allow, known) if card in a.cards)
    return [each for each in next(shared, ()) if each != card]


def swapped(deck: Deck, card: Card, rules: RuleSet, dice: Random) -> Deck:
    """Each copy replaced by a random stand-in, or just taken out if it has none."""
    cards = Counter(deck.cards)
    copies = cards.pop(card.id)
    if others := stand_ins(deck, card, rules):
        cards.update(each.id for each in dice.choices(others, k=copies))
    return replace(deck, cards=dict(cards))


def swap_cost(card: Card, decks: Sequence[Deck], rules: RuleSet, n: int, seed: int) -> Cost:
    """Each trial draws an owner, a foe and a swap, and plays `n` duels before and after it."""
    dice = Random(f"{seed} {card.id}")
    owners = [place for place, deck in enumerate(decks) if card in dict(deck.contents(rules))]
    falls = []
    for _ in range(TRIALS):
        owner = dice.choice(owners)
        foe = dice.choice([deck for place, deck in enumerate(decks) if place != owner])
        both, luck = (decks[owner], swapped(decks[owner], card, rules, dice)), dice.getrandbits(62)
        before, after = (_wins(Matchup.of(deck, foe, rules), n, luck) for deck in both)
        falls.append((before - after) / n)
    mean, reach = fmean(falls), _T_95 * stdev(falls) / math.sqrt(TRIALS)
    # Trials that all agree say only that a change is rare: the rule of three bounds it.
    reach = max(reach, 3 / (TRIALS * n))
    return Cost(mean, mean - reach, mean + reach)


def _wins(matchup: Matchup, n: int, seed: int) -> int:
    tally: Tally = blank(Tally)
    a, b = STEADY.mind(matchup), STEADY.mind(matchup)
    play_many(matchup.book, blank(State), blank(Moves), a, b, seed, 0, n, tally)
    return int(tally.wins[0])
