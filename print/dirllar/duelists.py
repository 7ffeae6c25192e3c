"""A duelist's own cards: values and hit points, the wear on their aid, and their odds."""

from collections.abc import Iterator
from dataclasses import replace

from swordmaster.printing.dirllar.cards import ATTRIBUTES, GAME, STAND_IN_NOTE
from swordmaster.printing.dirllar.numbers import (
    Aid,
    Duelist,
    Matchup,
    Numbers,
    Strike,
    gear_name,
    signed,
)
from swordmaster.printing.dirllar.procedure import LEVELS, table_card
from swordmaster.printing.lettering import Paragraph
from swordmaster.printing.palette import GARNET, MOSS
from swordmaster.printing.reference import RulesFace, TextTable, Track, continued, paragraphs

_FOES_A_CARD = 4
_LONGEST_NAME = 24
_VALUES = ("Foil EL", "OCV", "DCV", "HPV", "DTV")
_GAP = "___"


def duelist_faces(duelist: Duelist, game: Numbers) -> Iterator[RulesFace]:
    yield _values(duelist)
    if duelist.aid:
        yield from _wear(duelist.aid, duelist.name)
    for start in range(0, len(duelist.matchups), _FOES_A_CARD):
        odds = _odds(duelist.name, duelist.matchups[start : start + _FOES_A_CARD], game)
        yield from continued(replace(odds, owner=duelist.name))


def blank_face() -> RulesFace:
    """For a duelist who is made at the table."""
    told = paragraphs(
        f"Name {_GAP * 8}",
        "  ".join(f"{name} {_GAP}" for name in ATTRIBUTES.values()),
        f"CEL {_GAP}  Initiative {_GAP}",
        f"Damage bonus {_GAP}",
        f"Aid {_GAP * 4}  EL {_GAP}  DR {_GAP}",
        f"Armor, helm {_GAP * 6}",
        f"Against the foe: line {_GAP}  roll {_GAP}",
        "Hit points left:|",
    )
    table = TextTable((_VALUES, ("",) * len(_VALUES)))
    return RulesFace("Your duelist", told, GAME, GARNET, "Duelist", table)


def _values(duelist: Duelist) -> RulesFace:
    aid = duelist.aid
    dcv = f"{duelist.dcv}{signed(aid.dcv) if aid and aid.dcv else ''}"
    gear = [f"{gear_name(duelist.object or aid.id)} EL {duelist.aid_el}"] if aid else []
    if aid and aid.dcv:
        gear[0] += f" (the {signed(aid.dcv)} DCV)"
    gear += map(gear_name, duelist.worn)
    ratings = zip(ATTRIBUTES.values(), duelist.attributes, strict=True)
    told = paragraphs(
        f"Initiative {signed(duelist.initiative)}. Damage bonus {signed(duelist.damage_bonus)}.|",
        ", ".join(f"{name} {rating}" for name, rating in ratings),
        f"Gear:|{', '.join(gear)}" if gear else "",
        f"Hit points.|To the yield: usually at {duelist.hpv - duelist.yields_after}. Shaded is "
        f"unconscious; below {duelist.dtv}, dead.",
    )
    values = (duelist.foil, duelist.ocv, dcv, duelist.hpv, duelist.dtv)
    table = TextTable((_VALUES, tuple(map(str, values))))
    track = Track(duelist.hpv, duelist.dtv, duelist.hpv, 0)
    return RulesFace(duelist.name, told, GAME, GARNET, "Duelist", table, track)


def _wear(aid: Aid, owner: str) -> Iterator[RulesFace]:
    if aid.dr:
        told = paragraphs(
            f"DR {aid.dr}, AV {aid.av}.|Parries wear it (card 3). At "
            "0, foes use the “aid gone” row."
        )
        note = STAND_IN_NOTE if aid.dr.stand_in or aid.av.stand_in else "Track"
        track = Track(aid.dr.value, 0, aid.dr.value, 0)
        yield RulesFace(f"{gear_name(aid.id)}: wear", told, owner, MOSS, note, track=track)


def _odds(owner: str, matchups: tuple[Matchup, ...], game: Numbers) -> RulesFace:
    def row(label: str, strike: Strike) -> tuple[str, ...]:
        bare = (min(highest - strike.modifier, game.combat_die) for highest in strike.highest)
        return (label, *(str(roll) if roll > 0 else "–" for roll in bare))

    def working(strike: Strike) -> str:
        return f"line {signed(strike.line)}, roll {signed(strike.modifier)}"

    rows: list[tuple[str, ...]] = [("Against", *LEVELS)]
    workings = []
    for foe, strike, aid_gone in matchups:
        rows += [row(foe, strike), *([row("   aid gone", aid_gone)] if aid_gone else [])]
        name = foe if len(foe) <= _LONGEST_NAME else foe[: _LONGEST_NAME - 1] + "…"
        workings.append(
            f"{name}: {working(strike)}{f'; aid gone: {working(aid_gone)}' if aid_gone else ''}."
        )
    reading = (
        f"{owner[:_LONGEST_NAME]} rolls d{game.combat_die}, and adds nothing,|to strike or to "
        "defend. Take the first column that "
        "the roll does not exceed. Past Shield is a miss."
    )
    face = table_card(
        "Odds",
        game,
        TextTable(tuple(rows), first_column=55),
        reading,
        "Counted in already, so add none of it:|",
    )
    # A name is never read as a lead.
    return replace(face, paragraphs=(*face.paragraphs, *map(Paragraph, workings)))
