import json
from contextlib import suppress
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from reading import read_characters

from swordmaster.deckbuilder.character import Character
from swordmaster.deckbuilder.sheets.document import Document
from swordmaster.files.errors import InputError

BODY = "Strength 3, Dexterity 4, Stamina 2"
OWN = 'name = "Ana"\nstrength = 3\nagility = 4\nstamina = 2\n'
ACTOR = Path(__file__).with_name("foundry-actor.json").read_text(encoding="utf-8")


def read(text, skills=(), encoding="utf-8"):
    [reading] = read_characters(Document("sheet", text.encode(encoding)), skills)
    return reading


def numbers(text, **keys):
    c = read(text, **keys).character
    return c.strength, c.agility, c.stamina, c.skill("dodge"), c.skill("melee")


def dots(rating):
    return "●" * rating + "○" * (5 - rating)


def values(ratings):
    return {key.lower(): {"value": rating} for key, rating in ratings.items()}


def foundry(ratings):
    traits = list(values(ratings).items())
    return {"attributes": dict(traits[:3]), "abilities": dict(traits[3:])}


LAYOUTS = {
    "toml": lambda r: 'name = "Zoë Ash"\n' + "\n".join(f"{k} = {v}" for k, v in r.items()),
    "json": lambda r: json.dumps({"name": "Zoë Ash"} | {k: f"{v}" for k, v in r.items()}),
    "commas": lambda r: "Zoë Ash\n" + ", ".join(f"{k} {v}" for k, v in r.items()),
    "one line": lambda r: "Zoë Ash: " + " ".join(f"{k.upper()}={v}" for k, v in r.items()),
    "dots": lambda r: "Name: Zoë Ash\r\n" + "\r\n".join(f"{k}:\xa0{dots(v)}" for k, v in r.items()),
    "leaders": lambda r: "# Zoë Ash\n" + "\n".join(f"{k}.....{v}" for k, v in r.items()),
    "stacked": lambda r: "Zoë Ash\n" + "\n".join(f"{k}\n{v}" for k, v in r.items()),
    "run together": lambda r: (
        "Name: Zoë AshPlayer: Jo\n" + "".join(f"{k}{v}" for k, v in r.items())
    ),
    "foundry": lambda r: json.dumps({"name": "Zoë Ash", "system": foundry(r)}),
}


@pytest.mark.parametrize("layout", LAYOUTS)
@given(
    st.tuples(*[st.integers(1, 10)] * 3, *[st.integers(0, 10)] * 2),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]),
)
def test_any_character_reads_back_in_any_layout(layout, ratings, encoding):
    labels = ("Strength", "Dexterity", "Stamina", "Dodge", "Melee")
    text = LAYOUTS[layout](dict(zip(labels, ratings, strict=True)))
    assert numbers(text, encoding=encoding) == ratings
    assert read(text, encoding=encoding).character.name == "Zoë Ash"


def test_a_characters_text_form_reads_back():
    ana = Character(name="Ana", strength=3, agility=4, stamina=2, skills={"dodge": 2, "melee": 1})
    assert read(str(ana)).character == ana


@pytest.mark.parametrize(
    ("line", "dodge", "melee"),
    [
        ("Athletics 3, Melee 2", 3, 2),
        ("Athletics 3, Dodge 0", 0, 0),
        ("Athletics ●● Dodge Ride ●●●● Melee ●", 0, 1),
        ("Dodge: , Melee: 2, Athletics: 3", 0, 2),
        ("Melee 4 (Swords 2), Dodge (Sidestep) 1", 1, 4),
        ("Dodge 4\nBought with experience (Dodge 3 to 4)\nDodge: Arrows 2", 4, 0),
        ("Athletics 1\nMerits: Acrobatic Dodge 2", 1, 0),
        ("Athletics 1\nShe can dodge 3 arrows. Dodge is her favourite word.", 1, 0),
        ("Melee 2, Athletics 1\nSword: Dexterity 5 + Melee 3", 1, 2),
        ("Athletics 1\nDodge: Dexterity (4) + Athletics (3)", 1, 0),
        ("She has Dodge 2 and Melee 3.", 2, 3),
        ("Dodge 2/Melee 3", 2, 3),
        ("**Dodge:** ● ● ○ | **Melee** - 3", 2, 3),
    ],
)
def test_what_is_a_rating_and_what_is_not(line, dodge, melee):
    assert numbers(f"Ana\n{BODY}\n{line}") == (3, 4, 2, dodge, melee)


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (OWN + "athletics = 3", "no Dodge, so Athletics 3 stands in"),
        (OWN + "melle = 3", 'key melle: "melle" counts for nothing; did you mean "melee"?'),
        (BODY + "\nDodeg 2", 'line 2: "Dodeg" counts for nothing; did you mean "dodge"?'),
        (OWN + "age = 40", "key age: 40 is no skill"),
        (BODY + "\nMelee 3 (5)", "Melee is 3, boosted to 5"),
        (BODY + "\nAcrobatic Dodge 2", "part of a longer phrase"),
        (BODY, "gives no name"),
    ],
)
def test_nothing_is_guessed_silently(text, note):
    assert any(note in each for each in read(text).notes)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (OWN.replace("3", "0"), "key strength: Strength is 0; make it a whole number from 1 to 10"),
        (OWN.replace("3", '"three-ish"'), 'key strength: Strength is "three-ish"'),
        (OWN.replace("3", "three-ish"), r"not valid TOML: .*line 2"),
        (OWN.replace("3", "true"), "Strength is True"),
        (OWN.replace("3", "3.5"), "Strength is 3.5"),
        (OWN + "melee = 11", "Melee is 11; make it a whole number from 0 to 10"),
        (OWN + "melee = [3]", r"Melee is \[3\]"),
        (OWN + "dexterity = 5", r"both 4 \(key agility\) and 5 \(key dexterity\)"),
        (OWN.replace("strength", "strenght"), 'Strength is missing; correct "strenght"'),
        ("strength = 3", r"Agility \(or Dexterity\) is missing.*\n.*Stamina is missing"),
        (BODY.replace("3", "three-ish"), 'line 1: Strength is "three-ish"'),
        (BODY + "\nMelee three-ish", 'line 2: Melee is "three-ish"'),
        (BODY + "\nMelee 3-ish", 'Melee is "3-ish"'),
        (BODY + "\nMelee: 2 or 3", 'Melee is "2 or 3"'),
        (BODY + "\nMelee 2.5", 'Melee is "2.5"'),
        (BODY + "\nMelee -1", "Melee is -1"),
        (BODY + "\nStr 5", r"both 3 \(line 1\) and 5 \(line 2\)"),
        ('{"strength": 3,', "not valid JSON"),
        ('{"strength": 3, "strength": 4}', '"strength" has two different values'),
        ('{"type": "spc", "system": {}}', "whole dice pools"),
        ("Buy milk.", "holds no character"),
        ("", "holds no character"),
    ],
)
def test_bad_sheets_are_refused_with_the_place_and_the_cause(text, message):
    with pytest.raises(InputError, match=f"^sheet: .*{message}"):
        read(text)


def test_further_skills():
    assert read(OWN + "occult = 2\n[skills]\nmelee = 3").character.skills == {
        "dodge": 0,
        "melee": 3,
        "occult": 2,
    }
    text = BODY + ", Occult 2, Martial Arts 3"
    assert read(text, ["martial-arts"]).character.skills == {
        "dodge": 0,
        "melee": 0,
        "martial-arts": 3,
    }


def test_foundry_gives_dots_not_totals_and_ignores_a_hidden_dodge():
    assert numbers(ACTOR) == (2, 4, 3, 1, 5)
    assert read(ACTOR).origins["dodge"].place == "system.abilities.talent.athletics.value"
    assert numbers(ACTOR.replace("false", "true")) == (2, 4, 3, 0, 5)


def test_foundry_abilities_as_items_and_fifth_edition_skills():
    attributes = values({"strength": 1, "dexterity": 2, "stamina": 3})
    items = [
        {"type": "Ability", "system": {"id": "melee", "value": 4}},
        {
            "type": "Ability",
            "system": {"id": "dodge", "value": 5, "settings": {"isvisible": False}},
        },
    ]
    by_items = {"system": {"attributes": attributes}, "items": items}
    fifth = {"system": {"attributes": attributes, "skills": values({"athletics": 4})}}
    assert numbers(json.dumps(by_items)) == (1, 2, 3, 0, 4)
    assert numbers(json.dumps(fifth)) == (1, 2, 3, 4, 0)


@given(st.sampled_from([OWN, BODY, ACTOR, ""]), st.data())
def test_damaged_sheets_give_a_character_or_a_clear_error(text, data):
    content = text.encode()
    cut = data.draw(st.integers(0, len(content)))
    damage = data.draw(st.binary(max_size=8) | st.text(max_size=8).map(str.encode))
    with suppress(InputError):
        [reading] = read_characters(Document("sheet", content[:cut] + damage + content[cut + 1 :]))
        assert 6 <= reading.character.endurance <= 60
