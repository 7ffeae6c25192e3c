"""Text that looks like a rating and is not, and whose a rating is."""

import pytest

from swordmaster.deckbuilder.sheets.document import Document
from swordmaster.deckbuilder.sheets.readers import read_sheets
from swordmaster.deckbuilder.sheets.settling import settle
from swordmaster.files.errors import InputError

BODY = "Strength 3, Dexterity 4, Stamina 2"


def sheets(text):
    return read_sheets(Document("notes", text.encode()))


def cast(text):
    found = [settle(sheet, "notes").character for sheet in sheets(text)]
    return [(c.name, c.strength, c.skill("dodge"), c.skill("melee")) for c in found]


@pytest.mark.parametrize(
    ("text", "dodge", "melee"),
    [
        ("Athletics 1\nMerits: Dodge 2", 1, 0),
        ("Athletics 1. Merits: Dodge 2", 1, 0),
        ("Athletics 1\n\n## Merits\n\n- Dodge 2\n\n## Skills\nMelee 2", 1, 2),
        ("Athletics 1, Melee 2\n\nCombat\nDodge: 7\nMelee: 6", 1, 2),
        ("Combat: Dodge 1, Melee 2", 1, 2),
        ("Melee 2\n\n| Weapon | Skill | Damage |\n|-|-|-|\n| Axe | Melee | 6 |", 0, 2),
        ("Melee 3\n\nXP log:\nMelee 2 (4 xp)\nMelee 2 -> 3", 0, 3),
        ("Athletics 1\nDodge 3 times and the fight is over.", 1, 0),
        ("Athletics 1\nDodge: 7 dice", 1, 0),
        ("Athletics 1\nDodge 4 (Dex + Athletics)\nMelee 2", 1, 2),
        ("Melee ~~2~~ 3 <!-- Dodge 5 -->", 0, 3),
        ("●●●○○ Melee   ●○○○○ Dodge", 1, 3),
        ("Skills: 3 in Melee and Brawl, 2 in Dodge", 2, 3),
        ("• Dodge 1\n• Melee* 3", 1, 3),
        ("Dodge 1 • Melee 3", 1, 3),
        ("Skills: 2 in Dodge and Brawl. 1 in Melee and Drive. The rest are untrained.", 2, 1),
        ("Melee 3 swords and knives, Dodge 2", 2, 3),
        ("| Skill | Dots | Talent | Pts |\n| Melee | 2 | Dodge | 3 |", 3, 2),
        ("Crinos: Strength 7, Dexterity 5, Stamina 5\nMelee 1", 0, 1),
        ("Fuerza de Voluntad 6, Pelea con Armas 2, Pelea 4, Force d'âme 1", 0, 2),
        ("Stärke 1, Vigor 1, Melee 2", 0, 2),
        ("melee_bonus: 4\nmax_dodge: 5", 0, 0),
        ("Melee: Swords 4\nMelee 2", 0, 2),
        ("Skills: Melee (Swords, Axes) 4, Dodge 2 [Sidestep]", 2, 4),
        ("Weapon: Sword, Melee 3, Dodge 2", 2, 3),
    ],
)
def test_ratings_among_other_numbers(text, dodge, melee):
    assert cast(f"Ana\n{BODY}\n{text}") == [("Ana", 3, dodge, melee)]


@pytest.mark.parametrize(
    "text",
    [
        f"Player Name: Jo\nCharacter Name: Ana\n{BODY}",
        f"Player: Jo    Name: Ana    Clan: Brujah\n{BODY}",
        f"| Name | Ana |\n| Player | Jo |\n\n{BODY}",
        f"# Ana's Character Sheet\n## Attributes (7/5/3)\n{BODY}",
        f"# Session 3\n## Rex\nBite: Strength (3) + Brawl (2)\n## Ana\n{BODY}",
        f"## Rex\nMelee 4\n## Ana\n{BODY}\n## Tom\nDodge 4",
        f"Ana\n\nBrujah\n\n{BODY}",
        f"Ana ({BODY})",
        f"Name: Ana (Real name: Anne Roe)\n{BODY}",
        "Ana: Str/Dex/Sta 3/4/2",
        "Ana\nStr Dex Sta\n3 4 2",
        "Ana\nXP:\nStrength 3\nDexterity 4\nStamina 2",
        "Ana\n••• Strength\n• Dexterity\n•• Stamina",
        "# Ana\n| Form | Str | Dex | Sta |\n| Homid | 3 | 4 | 2 |\n| Crinos | 7 | 5 | 5 |",
    ],
)
def test_the_name(text):
    assert cast(text) == [("Ana", 3, 0, 0)]


@pytest.mark.parametrize(
    "text",
    [
        f"# Gang\nAna\nMelee 1\n{BODY}\n\nBo\nMelee 2\n{BODY}",
        f"Ana\n{BODY}\nMelee 1\nBo\n{BODY}\nMelee 2",
        f"1. **Ana** – {BODY}, Melee 1\n2. **Bo** – {BODY}, Melee 2",
        "# Gang\n|Trait|Ana|Bo|\n|-|-|-|\n|Str|3|3|\n|Dex|1|1|\n|Sta|1|1|\n|Melee|1|2|",
        "|Name|Str|Dex|Sta|\n|Ana|3|1|1|\n|Bo|3|1|1|\n\n|Name|Melee|Brawl|\n|Bo|2|1|\n|Ana|1|1|",
        "# Gang\n      Str Dex Sta Melee\nAna   3   1   1   1\nBo    3   1   1   2",
    ],
)
def test_several_characters(text):
    assert cast(text) == [("Ana", 3, 0, 1), ("Bo", 3, 0, 2)]


def test_a_block_that_lacks_an_attribute_gets_its_own_error():
    first, second = sheets(f"Ana\nDexterity 2, Stamina 2\n\nBo\n{BODY}")
    assert (first.place, second.place) == ("line 1", "line 4")
    with pytest.raises(InputError, match="Strength is missing"):
        settle(first, "notes")


def test_a_scrap_of_a_block_lends_its_neighbour_nothing():
    first, second = sheets(f"## Ana\n{BODY}\n## Bo\nStrength 3\nMelee 4")
    assert (settle(first, "notes").character.skill("melee"), second.name) == (0, "Bo")


def test_a_rating_that_is_nobodys_earns_a_note():
    [sheet] = sheets(f"## Ana\n{BODY}\n## Rex\nMelee 4")
    assert 'line 4: Melee 4 stands under "Rex"' in sheet.notes[0]


def test_boosts_and_powers_are_reported():
    [sheet] = sheets("Körperkraft 3 (5), Geschick 2, Ausdauer 2, Stärke 2")
    found = {each.label: (each.value, each.boosted) for each in sheet.findings}
    assert (found["Körperkraft"], found["Potence"]) == ((3, 5), (2, None))


@pytest.mark.parametrize(
    ("above", "name"),
    [
        ("[Salt and Iron] (Cast) Ana\n\nCharacter Sheet\n\nCaste: Dawn\n", "Ana"),
        ("Re: [NPC] Ana [WIP]\n", "Ana"),
        ("🔹 Agent File: Ana\n\nCreed: Faithful\n\n--- Attributes ---", "Ana"),
        ("# Dossier: Ana", "Ana"),
        ("Mage: The Ascension – Ana\n", "Ana"),
        ("Ana | The Night Wiki\n", "Ana"),
        (
            "🗡️ Ana — La Barquera\nClan: Gangrel\n\n🌙 Merodeadora\nCaza de noche.\n\nAtributos",
            "Ana",
        ),
        ("# Ana\n## Night Prowler\nShe hunts alone by night.\n## Attributes", "Ana"),
        ("V20 Character Sheet\n\nAna\n", "Ana"),
        ("Touchstones: Nell Ashby — a porter who works at\nGreyfield Depot\nHumanity: 6", None),
        ("Attaches : Nell Ashby, qui travaille à la\nGare du Nord", None),
        ("Lantern 1.0 printable character sheet\n\nCaste: Night", None),
        ("Lantern\n\nName: ?\nCaste: Night", None),
        ("<title>Online NPC Generator</title>", None),
        ("Ficha de Personagem\n", None),
        ("Sire: Nuala Brandt\n", None),
    ],
)
def test_a_guessed_name_earns_a_note(above, name):
    [sheet] = sheets(f"{above}\n{BODY}")
    reading = settle(sheet, "notes")
    assert reading.character.name == (name or "notes")
    assert (f'"{name}" is taken for the name' if name else "gives no name") in reading.notes[-1]


@pytest.mark.parametrize(
    ("above", "file"),
    [
        ("Ana", "notes"),
        ("# The Docks\n## Ana\nShe hunts alone by night.\n### Attributes", "notes"),
        ("Ana\nHaven: a room above the stables of\nGreyfield Depot", "notes"),
        ("# Ana\n\nA tale.\n", "notes"),
        ("Ana\n\nA tale.\n", "ana.txt"),
        ("Name:\nAna\nClan: Brujah\n", "notes"),
        ("[left][b]Name[/b]: Ana[/left][right][b]Clan & Sect[/b]: Brujah[/right]", "notes"),
        ("<div>Name: Ana</div><div>Clan & Sect: Brujah</div>", "notes"),
    ],
)
def test_a_plain_name_earns_none(above, file):
    [sheet] = sheets(f"{above}\n{BODY}, Dodge 1")
    reading = settle(sheet, file)
    assert (reading.character.name, reading.notes) == ("Ana", ())


@pytest.mark.parametrize(
    "text",
    [
        '<p title="a > b" class=x>Melee 3</p>',
        "<script>if (a<b) x = 'Melee 5'</script>Melee 3",
        "Two sword[s], if a < b <!-- and\nMelee 3",
        "<table>\n<tr>\n<td>\nMelee\n</td>\n<td><b>3</b></td>\n</tr>\n</table>",
        "<![if x]> &#" + "9" * 5000 + "\nMelee <del>2</del>&#32;3",
    ],
    ids=range(5),
)
def test_odd_html(text):
    assert cast(f"Ana\n{BODY}\n{text}") == [("Ana", 3, 0, 3)]


def test_a_place_in_html_is_a_line_of_the_file():
    [sheet] = sheets(f"<!-- a\nb -->\n<p\nid=a>{BODY}<br>Dodge 1</p>\n\n<p>\nMelee 3</p>")
    assert [each.place for each in sheet.findings[2:]] == ["line 4", "line 4", "line 7"]
