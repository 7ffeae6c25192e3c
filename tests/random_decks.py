"""Random legal decks of standard cards, far more varied than the builder's."""

from collections import Counter

from referee import CORE, DODGES, MANEUVERS, SKILL_CARDS

from swordmaster.deckbuilder.character import Character
from swordmaster.deckbuilder.deck import Deck

SKILLS = sorted({skill for skill, _ in SKILL_CARDS.values()})


def random_deck(rng, minimum=40):
    """A legal deck of at least `minimum` cards, chosen by the random.Random `rng`."""
    best = rng.choice([3, 5, 5, 10])
    attributes = {name: rng.randint(1, best) for name in ("strength", "agility", "stamina")}
    skills = {name: rng.randint(0, best) for name in ("dodge", "melee")}
    skills |= {name: rng.randint(1, 5) for name in SKILLS if rng.random() < 0.8}
    allow = tuple(name for name in SKILLS if rng.random() < 0.8)
    character = Character(name=f"Fighter {rng.randrange(10_000)}", skills=skills, **attributes)

    sets, cards = rng.choice([0, 0, 0, 1, 3]), Counter()
    while cards.total() < minimum:
        sets += 1
        cards = Counter(dict.fromkeys(sorted(CORE), sets))
        cards += _mix(rng, DODGES, sets * skills["dodge"])
        cards += _mix(rng, MANEUVERS, sets * skills["melee"])
        for skill in allow:
            cards += _mix(rng, _earned(skill, skills.get(skill, 0)), sets)
    return Deck(character, sets, dict(cards), allow)


def _earned(skill, rating):
    return [card for card, (name, rank) in SKILL_CARDS.items() if name == skill and rank <= rating]


def _mix(rng, cards, allowance):
    """All or part of an allowance, spent on a few of the cards or on many."""
    if not cards:
        return Counter()
    favourites = rng.sample(sorted(cards), rng.randint(1, len(cards)))
    return Counter(rng.choices(favourites, k=rng.choice([allowance, rng.randint(0, allowance)])))
