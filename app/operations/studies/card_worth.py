"""What a card is worth: a deck with four copies of it plays the same deck without them."""

from dataclasses import replace

from swordmaster.cards.card import Card
from swordmaster.cards.catalog import standard_cards
from swordmaster.cards.rules import RuleSet
from swordmaster.deckbuilder.builder import BuildOptions, build, plan_for
from swordmaster.deckbuilder.character import Character
from swordmaster.engine.duel.matchup import Matchup
from swordmaster.engine.duel.simulation import simulate_matchup
from swordmaster.operations.studies.players import Players

COPIES = 4
_SPARRER = Character(name="Sparrer", strength=3, agility=3, stamina=3, skills={"dodge": 2})


def card_worth(card: Card, rules: RuleSet, bots: Players, n: int, seed: int = 1) -> float:
    """Their owner's share of the wins, at Endurance 18 with no maneuver. A standing card is one."""
    options = BuildOptions(rules)
    plain = build(_SPARRER, replace(options, sets=max(3, plan_for(_SPARRER, options).usual_sets)))
    copies = 1 if card.standing else plain.cards.get(card.id, 0) + COPIES
    homebrew = () if card.id in standard_cards() else (card,)
    owner = replace(plain, cards={**plain.cards, card.id: copies}, homebrew=homebrew)
    played = simulate_matchup(Matchup.of(owner, plain, rules), bots, n, seed)
    return (played.wins[0] + played.draws / 2) / n
