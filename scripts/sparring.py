"""Varied fighters and rules, for training the bots and for measuring them."""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from swordmaster import Character
from swordmaster.cards.card import Card, Group
from swordmaster.cards.catalog import load_rules, standard_cards
from swordmaster.cards.effects import MEANINGS, Do, When
from swordmaster.deckbuilder.allowances import styles
from swordmaster.deckbuilder.builder import BuildOptions, build
from swordmaster.engine.duel.matchup import Matchup

HOUSE_RULES = {
    "hit_damage": [1, 3],
    "power_damage": [3, 5, 6],
    "power_blocked_damage": [1, 3],
    "duel_to": ["yield", "yield", "first-blood"],
    "hand_limit": [8, 12],
    "hidden_power": [False],
    "banned": [("head-shot",)],
}
INVENTED = {"event": 4, "special-attack": 3, "block": 2, "dodge": 1}
# What people most often write on each kind. Left to chance, hardly any armor would protect.
USUAL = {
    "armor": [Do.SOFTEN],
    "weapon": [Do.BONUS, Do.SOFTEN],
    "block": [Do.SOFTEN, Do.HEAL, Do.CLOSE_NOTHING, Do.DAMAGE],
    "dodge": [Do.DAMAGE, Do.HEAL],
    "event": [Do.HEAL, Do.DRAW, Do.DISCARD, Do.ATTACKS],
}


def random_deck(chance, attributes, rules, **options):
    """`attributes` is the sum of the three."""
    skills = {skill: chance.randint(0, 4) for skill in ("subterfuge", "alertness", "brawl")}
    allow = [skill for skill, dots in skills.items() if dots >= 3 and chance.random() < 0.35]
    skills |= {skill: chance.choice([0, 1, 2, 2, 3, 3, 4, 5]) for skill in ("dodge", "melee")}
    shares = [attributes // 3 + (n < attributes % 3) for n in range(3)]
    ratings = dict(zip(("strength", "agility", "stamina"), shares, strict=True))
    character = Character(name="Sparrer", skills=skills, **ratings)
    style = chance.choice(["balanced", *styles()])
    deck = build(character, BuildOptions(rules, style=style, allow=tuple(allow), **options))
    return with_other_maneuvers(deck, chance) if chance.random() < 0.4 else deck


def with_other_maneuvers(deck, chance):
    """People also take the cards that the builder does not, and a bot has to play those well."""
    maneuvers = [key for key, card in standard_cards().items() if card.group is Group.MANEUVER]
    kept = {key: copies for key, copies in deck.cards.items() if key not in maneuvers}
    picked = chance.choices(chance.sample(maneuvers, 3), k=deck.size - sum(kept.values()))
    return replace(deck, cards=kept | Counter(picked))


def random_matchup(chance, rules, mirror, invent=False):
    """Two fighters of much the same Endurance, such as meet at a real table."""
    size = chance.choice([6, 7, 8, 9, 9, 9, 10, 10, 11, 12, 13, 15])
    decks = [random_deck(chance, size + n * chance.randint(-1, 1), rules) for n in (0, 1)]
    if invent:
        decks = [with_inventions(deck, chance, seat) for seat, deck in enumerate(decks)]
    return Matchup.of(decks[0], decks[0 if mirror else 1], rules)


def house_rules(chance, name):
    changed = chance.sample(sorted(HOUSE_RULES), chance.choice([1, 1, 2]))
    stated = load_rules(name).model_dump() | {k: chance.choice(HOUSE_RULES[k]) for k in changed}
    return type(load_rules(name))(**stated)


def with_inventions(deck, chance, seat):
    """From one card to a table's whole collection, and perhaps a weapon and armor."""
    kinds = chance.choices(list(INVENTED), list(INVENTED.values()), k=chance.randint(1, 8))
    kinds += [kind for kind in ("weapon", "armor") if chance.random() < 0.5]
    cards = tuple(invention(chance, f"Card {seat} {n}", kind) for n, kind in enumerate(kinds))
    most = 4 if len(cards) < 5 else 2
    copies = {card.id: 1 if card.standing else chance.randint(1, most) for card in cards}
    if not cards[0].standing and chance.random() < 0.4:  # a power gives many of one card
        copies[cards[0].id] = chance.randint(4, 7)
    # Homebrew takes the place of maneuvers more often than it joins them.
    ousted = Group.MANEUVER if chance.random() < 0.6 else None
    kept = {key: n for key, n in deck.cards.items() if standard_cards()[key].group is not ousted}
    return replace(deck, cards=kept | copies, homebrew=cards)


def invention(chance, name, kind):
    """A card put together at random from the language, with numbers that a table might use."""
    card = {"name": name, "kind": kind}
    if kind != "event":
        size = chance.choice([1, 1, 1, 2, 3] if kind == "special-attack" else [3, 4, 5, 6, 7])
        card["squares"] = chance.sample(range(1, 10), size)
    if kind == "special-attack":
        card |= {"damage": chance.randint(2, 8), "blocked_damage": chance.randint(0, 3)}
    parts, effects = chance.choice([1, 1, 1, 2, 2, 3]), []
    while len(effects) < parts:
        with suppress(ValueError):
            more = [*effects, _part(chance, kind)]
            made, effects = Card(**card, effects=more), more
    return made


def _part(chance, kind):
    usual = chance.random() < 0.4 and USUAL.get(kind)
    action = chance.choice(usual or [each for each in Do if each is not Do.WIN])
    meaning = MEANINGS[action]
    part = {"do": action, "when": chance.choice(meaning.whens)}
    part |= {"amount": chance.choice([1, 2, 2, 3])} if meaning.counts else {}
    part |= {"only_if": "power"} if chance.random() < 0.15 else {}
    part |= {"to": chance.choice(["you", "foe"])} if meaning.to and chance.random() < 0.3 else {}
    return part | ({"amount": 1} if part["when"] is When.EACH_TURN else {})
