"""Ratings told from pools, the traits' names in each language, and notes on what is left out."""

import json

import pytest
from export_layouts import workbook
from fighters import EXAMPLES
from reading import read_characters

from swordmaster import InputError
from swordmaster.deckbuilder.sheets.document import Document

BODY = "Name: Ana\nStrength 3, Dexterity 4, Stamina 2\n"
ATTRIBUTES = {"strength": 3, "dexterity": 4, "stamina": 2}
OWN = 'name = "Ana"\nstrength = 3\nagility = 4\nstamina = 2\n'


def export(**keys):
    return json.dumps({"name": "Ana", "attributes": ATTRIBUTES} | keys)


def actor(items=(), attributes=ATTRIBUTES, **system):
    system["attributes"] = {key: {"value": dots} for key, dots in attributes.items()}
    return json.dumps({"name": "Ana", "system": system, "items": items})


def item(kind, name, **system):
    return {"type": kind, "name": name, "system": system}


def read(content):
    [reading] = read_characters(
        Document("s", content.encode() if isinstance(content, str) else content)
    )
    return reading


def dodge_and_melee(content):
    c = read(content).character
    assert (c.name, c.strength, c.agility, c.stamina) == ("Ana", 3, 4, 2)
    return c.skill("dodge"), c.skill("melee")


LISTED = [{"name": "Athletics", "rating": 1}, {"name": "Melee", "rating": 3}]
SKILLS = {"athletics": 1, "melee": 3}


@pytest.mark.parametrize(
    "sheet",
    [
        export(abilities=LISTED, dodge=6, soak_lethal=1),
        export(skills=SKILLS, baseInitiative=7, dodge=4, melee=7),
        export(skills=SKILLS, stats={"dodge": 3, "parry": 5}),
        export(skills=SKILLS, combat={"dodge": 5}),
        export(habilidades=SKILLS, iniciativa=7, esquiva=5),
        json.dumps({"name": "Ana", **ATTRIBUTES, "skills": SKILLS, "soak": 2, "dodge": 5}),
        export(skills="Athletics 1, Melee 3", soak=2, dodge=5),
        export(skills=SKILLS, dodge=5, soak={"bashing": 2, "lethal": 1}),
        export(skills=SKILLS | {"Dodge (pool)": 5, "dodge_dv": 3}),
        "name: Ana\nattributes: {str: 3, dex: 4, sta: 2}\nskills: {athletics: 1, melee: 3}\n"
        "dodge: 5\nsoak: 2",
        "Name,Str,Dex,Sta,Athletics,Melee,Dodge (DV)\nAna,3,4,2,1,3,5",
        *(
            f"{BODY}Athletics 1, Melee 3\n{pools}"
            for pools in [
                "- Dodge DV: 3",
                "Dodge (DV) 3",
                "Dodge 3 DV",
                "Dodge pool 5, Melee Pool 7",
                "Dodge: 5d10",
                "Esquiva: 5 dados",
                "Initiative 7, Dodge 5, Soak 2",
                "Initiative: 7\nDodge: 5\nMelee: 7",
                "\nDodge: 5\nSoak: 2",
                "\nDefenses\nDodge 3\nParry 5",
                "\nKampf:\nAusweichen 5",
            ]
        ),
    ],
)
def test_a_pool_is_no_rating(sheet):
    assert dodge_and_melee(sheet) == (1, 3)


@pytest.mark.parametrize(
    "sheet",
    [
        export(abilities=[*LISTED, {"name": "Dodge", "rating": 5}], dodge=9, soak=1),
        export(skills=SKILLS | {"dodge": 5, "parry": 1}),
        OWN + "dodge = 5\nmelee = 3\ninitiative = 7",
        OWN + "dodge = 5\n[skills]\nmelee = 3",
        BODY + "Dodge 5, Melee 3, Initiative 7",
        BODY + "Melee 3\nDodge 5\nInitiative 7",
        BODY + "Melee 3, Dodge 5 Total 8",
        actor([item("Ability", "Dodge", id="newtalent", label="Dodge", value=5)], skills=SKILLS),
        actor([item("Ability", "Uniki", id="newskill", value=5)], skills=SKILLS),
        actor(
            [item("Trait", "New", type="wod.types.skillsecondability", label="Esquive", value=5)],
            abilities=SKILLS | {"dodge": {"value": 0, "isvisible": False}},
        ),
        actor([item("Feature", "Dodge", value=1)], skills=SKILLS | {"dodge": 5}),
    ],
)
def test_a_rating_is_no_pool(sheet):
    assert dodge_and_melee(sheet) == (5, 3)


def test_a_pool_that_is_passed_over_earns_a_note():
    assert '"dodge 6" stands among dice pools' in read(export(dodge=6, soak=1)).notes[0]


def test_fifth_edition_foundry_shows_an_untouched_attribute_as_one():
    reading = read(actor(attributes={"dexterity": 4}, hasSkillAttributeData=True))
    assert reading.character.endurance == 2 * (1 + 4 + 1)
    assert "Strength was never set" in reading.notes[0]
    with pytest.raises(InputError, match="Strength is missing"):
        read(actor(attributes={"dexterity": 4}))


@pytest.mark.parametrize(
    ("sheet", "dodge"),
    [
        ("Name: Ana\nStr ●●● Dex ●●●● Sta ●●\nMelee ●●● Dodge X Athletics ●●", 0),
        ("Name,Str,Dex,Sta,Melee,Dodge\nAna,●●●,●●●●,●●,●●●,x", 0),
        (BODY + "Melee 3, Dodge ✗", 0),
        (BODY + "Melee XXX, Dodge X", 1),
        (BODY + "Melee X ●●●, Dodge X ●●", 2),
        ("Name,Str,Dex,Sta,Melee,Dodge\nAna,XXXOO,XXXXO,XXOOO,XXXOO,OOOOO", 0),
    ],
)
def test_a_lone_x_is_a_dot_only_where_dots_are_crosses(sheet, dodge):
    assert dodge_and_melee(sheet) == (dodge, 3)


@pytest.mark.parametrize(
    "sheet",
    [
        "Ana\nStrength •••, Dexterity ••••, Stamina ••\nMelee •••, Dodge •\n\n17, 18",
        "Ana\nStrength, Dexterity, Stamina\n1\nStrength 3\nDexterity 4\nSta 2\nMelee 3, Dodge 1",
        "{{Kindred\n| name = Ana\n| str = 3\n| dex = 4\n| sta = 2\n|skills=Dodge 1, Melee 3\n}}",
        "{{Infobox character|name=Ana|str=3|dex=4|sta=2|dodge=1|melee=3}}",
        "{Ana}\nStrength 3, Dexterity 4, Stamina 2, Dodge 1, Melee 3",
        "[Ana]\n[Attributes]\nStrength 3, Dexterity 4, Stamina 2, Dodge 1, Melee 3",
        "Name = Ana\nStrength = ●●●\nDexterity = ●●●●\nStamina = ●●\nDodge = ●\nMelee = ●●●",
        f"<?xml version='1.0'?><html><body><p>{BODY}</p><p>Dodge 1, Melee 3</p></body></html>",
        json.dumps(
            {
                "nom": "Ana",
                "lignes": [
                    {"name": "Attributs", "text": "Force 3, Dextérité 4, Vigueur 2"},
                    {"name": "Capacités", "text": "Athlétisme 1, Mêlée 3"},
                ],
            }
        ),
        export(sections=[{"title": "Skills", "text": "Talents: Dodge 1, Melee 3"}]),
        json.dumps({"id": 7, "body": f"{BODY}Dodge 1, Melee 3"}),
        json.dumps([{"lines": ["Str 3", "Dex 4", "Sta 2", "Dodge 1, Melee 3"], "name": "Ana"}]),
        'name = "Ana"\nblock = """\nStr 3, Dex 4, Sta 2\nDodge 1, Melee 3"""\nmerits = "Dodge 4"',
    ],
)
def test_a_sheet_that_looks_like_another_format(sheet):
    assert dodge_and_melee(sheet) == (1, 3)


def test_a_weapons_numbers_are_not_read_as_text_for_want_of_a_character():
    with pytest.raises(InputError, match="holds no character"):
        read(json.dumps({"weapons": [ATTRIBUTES]}, indent=1))


@pytest.mark.parametrize(
    "labels",
    [
        "Força,Destreza,Vigor,Esportes/Atlet.,Corpo a Corpo,Briga/Brawl,Lábia/Subterf.",
        "Fuerza,Destreza,Resistencia,Atletismo,Cuerpo a cuerpo,Pelea,Subterfugio",
        "Forza,Destrezza,Costituzione,Atletica,Mischia,Rissa,Sotterfugio",
        "Forza,Destrezza,Costituzione,Schivata,Armi da Mischia,Rissa,Sotterfugio",
        "Siła,Zręczność,Kondycja,Wysportowanie,Broń biała,Walka wręcz,Przebiegłość",
        "SILA,ZRECZNOSC,WYTRZYMALOSC,UNIKI,BRON BIALA,BIJATYKA,PRZEBIEGLOSC",
        "Força/Strength,Dex,Sta,Esquiva/Dodge,Melee/Weaponry,Brawl,Subterfuge",
    ],
)
@pytest.mark.parametrize("layout", ["text", "csv", "json"])
def test_other_languages(labels, layout):
    ratings = dict(zip(labels.split(","), (3, 4, 2, 1, 5, 2, 4), strict=True))
    ratings |= {"Siła Woli": 6, "Forza di Volontà": 6, "Destrezza di Mano": 1}
    c = read(
        {
            "text": ", ".join(f"{label} {dots}" for label, dots in ratings.items()),
            "csv": f"{';'.join(ratings)}\n{';'.join(map(str, ratings.values()))}",
            "json": json.dumps(ratings),
        }[layout]
    ).character
    skills = map(c.skill, ("dodge", "melee", "brawl", "subterfuge"))
    assert (c.strength, c.agility, c.stamina, *skills) == (3, 4, 2, 1, 5, 2, 4)


def test_a_polish_roster_as_excel_saves_it():
    c = read("Imię;Siła;Zręczność;Kondycja\r\nŁucja;3;4;2".encode("cp1250")).character
    assert (c.name, c.endurance) == ("Łucja", 18)


@pytest.mark.parametrize(("line", "alertness"), [("Sang-froid 2", 0), ("Apparence 2", 3)])
def test_vigilance_is_awareness_in_the_fifth_edition(line, alertness):
    sheet = f"Force 3, Dextérité 4, Vigueur 2\n{line}\nVigilance 3"
    assert read(sheet).character.skill("alertness") == alertness


WOUNDS, FORM = "the wounds are left out", "is left out; the base attributes are used"
CRINOS = {"strength": 7, "dexterity": 5, "stamina": 5}


@pytest.mark.parametrize(
    ("sheet", "note"),
    [
        *(
            (BODY + line, WOUNDS)
            for line in [
                "Wounds: 2 lethal",
                "Wounds: a broken arm",
                "Damage taken 3",
                "Willpower 5, Wounds 2",
                "Health: 5/7",
                "Health: [X][X][ ][ ]",
                "Health: Injured (-1)",
                "Health: 7 (2 aggravated)",
                "Bruised [x]\nHurt -1 [ ]",
                "Heridas: 2",
            ]
        ),
        (OWN + "wounds = 2", WOUNDS),
        ("Name,Str,Dex,Sta,Wounds\nAna,3,4,2,1", WOUNDS),
        (export(health={"max": 7, "current": 4}), WOUNDS),
        (export(status={"health_tracker": {"size": 7, "superficial": 2}}), WOUNDS),
        (export(ephemeral={"superficialDamage": 2}), WOUNDS),
        (actor(health={"damage": {"bashing": 0, "lethal": 2}}), WOUNDS),
        (actor(health={"aggravated": 1, "max": 6, "value": 5}), WOUNDS),
        (BODY + "Endurance 10", "line 3: Endurance 10 is left out; in a duel it is 18"),
        (OWN + "endurance = 30", "key endurance: Endurance 30 is left out"),
        (BODY + "Crinos: Strength 7, Dexterity 5, Stamina 5", f'line 3: "Crinos" {FORM}'),
        (BODY + "Crinos form: Str +4, Dex +1, Sta +3", FORM),
        (BODY + "\n## Glabro\nStrength 5\nStamina 4", FORM),
        ("Name: Ana\n|Trait|Homid|Crinos|\n|Str|3|7|\n|Dex|4|5|\n|Sta|2|5|", FORM),
        ("Name,Ana\nTrait,Homid,Crinos\nStr,3,7\nDex,4,5\nSta,2,5", FORM),
        ("Name,Str,Dex,Sta,Crinos Str\nAna,3,4,2,7", FORM),
        (export(crinos=CRINOS), FORM),
        (export(forms={"crinos": CRINOS}), FORM),
        (export(forms=[{"name": "Crinos", **CRINOS}]), FORM),
        (actor(activeForm="crinos"), FORM),
        (BODY + "Potence 8", "strength 10 (11 is capped at 10)"),
        (BODY + "Melee 5 (12)", "melee 10 (12 is capped at 10)"),
    ],
)
def test_what_is_left_out_earns_a_note(sheet, note):
    reading = read(sheet)
    assert sum(note in each for each in reading.notes) == 1, reading.notes
    assert reading.character.endurance == 18


@pytest.mark.parametrize(
    "sheet",
    [
        BODY + "Health: 7\nWounds: none\nEndurance 18",
        BODY + "Health: OK, -1, -1, -2, -2, -5, Incapacitated",
        BODY + "Health: ●●●●●○○\nWounds:",
        BODY + "Health: Bruised [ ], Hurt [ ], Injured [ ]",
        BODY + "Soak: Bashing 3, Lethal 1\nSword: Damage 5 lethal",
        BODY + "\nWeapons\nSword\nDamage: 5",
        BODY + "Wounds from the war still trouble her.\nDamage is her trade.",
        "Breed: Lupus\n" + BODY,
        BODY + "Status 2/5\nPotence 7",
        export(soak={"bashing": 3}, weapons=[{"damage": 5}], health={"max": 7, "current": 7}),
        export(status="alive", health={"size": 7, "aggravated": 0}),
        actor(health={"aggravated": 0, "superficial": 0, "max": 6, "value": 5}, activeForm="homid"),
    ],
)
def test_a_sound_fighter_earns_no_such_note(sheet):
    told = " ".join(read(sheet).notes)
    assert not any(each in told for each in (WOUNDS, FORM, "Endurance", "capped"))


@pytest.mark.parametrize(
    "content",
    [
        (EXAMPLES / "dirllar" / "tam-tankard.toml").read_bytes(),
        b"Tam: S 32, St 25, D 28, A 33, I 14, C 35, Foil 3",
        b"Name,S,St,D,A,I,C,Foil\nTam,32,25,28,33,14,35,3",
        workbook([["Name", "Str", "Sta", "Dex", "Agi", "Int", "Con"], ["Tam", *[30] * 6]]),
    ],
    ids=["toml", "text", "csv", "xlsx"],
)
@pytest.mark.parametrize("command", ["build", "check"])
def test_a_dirllar_sheet_is_sent_to_its_own_commands(run, command, content):
    assert "`swordmaster dirllar check`" in run(command, "-", input=content, status=2).stderr


def test_a_slip_of_the_pen_is_not_taken_for_dirllar():
    with pytest.raises(InputError, match="Strength is 33"):
        read(BODY.replace("3", "33") + "Intelligence 2. A fencer, I think, with a foil.")
