"""Fighters for tests."""

from importlib import resources

from swordmaster import Character, build_deck

EXAMPLES = resources.files("swordmaster.data") / "examples"
MARA, ANSELM = str(EXAMPLES / "mara-voss.toml"), str(EXAMPLES / "brother-anselm.txt")
ALL_SKILLS = ("subterfuge", "alertness", "brawl")


def fighter(dodge=2, melee=2, attribute=3, **options):
    """A deck for a fighter of Endurance 6 × `attribute`."""
    skills = {"dodge": dodge, "melee": melee} | dict.fromkeys(ALL_SKILLS, 3)
    attributes = dict.fromkeys(("strength", "agility", "stamina"), attribute)
    return build_deck(Character(name="Fighter", skills=skills, **attributes), **options)


def well_stocked(**options):
    """A deck with nearly every kind of card in it."""
    return fighter(dodge=4, melee=8, sets=3, allow=ALL_SKILLS, **options)
