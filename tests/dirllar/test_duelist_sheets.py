"""One duelist reads the same from every kind of sheet."""

import json
from pathlib import Path

import pytest
import tomli_w
import yaml
from export_layouts import delimited, workbook
from fighters import EXAMPLES

from swordmaster import InputError
from swordmaster.engine.dirllar.sheets import read_duelists

ZOE = {"name": "Zoë Tarn", "strength": 40, "stamina": 35, "dexterity": 55, "agility": 50}
ZOE |= {"intelligence": 45, "constitution": 30, "foil": 3, "aid": "light-cape", "aid_el": 2}
BO = ZOE | {"name": "Bo", "strength": 70}
HEADER = ["Name", "S", "St", "D", "A", "I", "C", "Foil EL", "Aid", "Aid EL", "Armour", "Notes"]
ROWS = [HEADER, *([*list(w.values())[:8], "Light Cape", 2, "-", "tall"] for w in (ZOE, BO))]
LINE = "S {strength}, St 35, D 55, A 50, I 45, C 30, Foil 3"

SHEETS = {
    "toml": tomli_w.dumps({"format": 1, "duelist": [ZOE, BO]}).encode("utf-16"),
    "toml by name": tomli_w.dumps(
        {who["name"]: dict(list(who.items())[1:]) for who in (ZOE, BO)}
    ).encode(),
    "json": json.dumps([ZOE, BO]).encode(),
    "yaml list": yaml.safe_dump([ZOE, BO]).encode(),
    "yaml lines": yaml.safe_dump_all([ZOE, BO], sort_keys=False, allow_unicode=True).encode(),
    "csv": delimited(ROWS, ";", "cp1252", [["Duelists"], []]),
    "csv columns": delimited(zip(*ROWS, strict=True)),
    "xlsx": workbook(ROWS),
    "one line each": "\n".join(
        f"{who['name']}: {LINE.format(**who)}, Aid: light cape (EL 2)" for who in (ZOE, BO)
    ).encode(),
    "markdown": "\r\n".join(
        f"# {who['name']}\n\nA duelist I once met.\n\n**{LINE.format(**who)}**\n"
        "- Aid: Light Cape\n- Cape Parry: 2\n- Armor: none\n"
        for who in (ZOE, BO)
    ).encode("utf-8-sig"),
}


def read(tmp_path, content):
    (tmp_path / "sheet").write_bytes(content)
    return [entry.fields for entry in read_duelists(tmp_path / "sheet")]


def as_text(fields):
    return {key: str(value) for key, value in fields.items()}


@pytest.mark.parametrize("kind", SHEETS)
def test_every_kind_of_sheet_gives_the_same_duelists(tmp_path, kind):
    assert [*map(as_text, read(tmp_path, SHEETS[kind]))] == [as_text(ZOE), as_text(BO)]


def test_a_misspelt_key_is_kept_to_be_refused(tmp_path):
    assert "aid_lvel" in read(tmp_path, tomli_w.dumps(ZOE | {"aid_lvel": 1}).encode())[0]
    assert "Armoor" in read(tmp_path, f"Bo\n{LINE.format(**BO)}\nArmoor: scale".encode())[0]


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (tomli_w.dumps(ZOE | {"S": 41}), "both 40 and 41"),
        ("A letter I wrote.", "no Dirllar duelist"),
    ],
)
def test_bad_sheets_are_refused(tmp_path, content, cause):
    with pytest.raises(InputError, match=cause):
        read(tmp_path, content.encode())


def test_a_roster_is_picked_from_and_its_bad_row_reported(run, tmp_path):
    (tmp_path / "r.csv").write_bytes(delimited([*ROWS, ["Cy", "x", *ROWS[1][2:]]]))
    checked = run("dirllar", "check", "r.csv", status=2)
    assert "row 4" in checked.stderr and "Bo is legal" in checked.stdout
    told = run("dirllar", "duel", "r.csv", "r.csv", "--pick", "bo", "--pick", "zoë tarn").stdout
    assert told.startswith("Bo against Zoë Tarn")


def test_a_duels_record_keeps_the_keys_of_its_format(run):
    frozen = json.loads((Path(__file__).parents[1] / "frozen" / "dirllar-duel-1.json").read_text())
    sheets = EXAMPLES / "dirllar"
    words = [sheets / "ilsabet-corvane.toml", sheets / "tam-tankard.toml", "--seed", 1, "--json"]
    assert json.loads(run("dirllar", "duel", *words).stdout).keys() >= frozen.keys()


def test_a_pattern_needs_no_shell():
    assert len(read_duelists(str(EXAMPLES / "dirllar" / "*.toml"))) == 3


@pytest.mark.parametrize(
    ("skills", "foil", "aid"),
    [
        ("Cape Parry EL 3", None, "3"),
        ("Dagger (EL 4), Riding: EL2", None, None),
        ("Foil EL 6, Cape Parry EL 3", "6", "3"),
        ("Foil EL6", "6", None),
        ("Foil: EL 6\nObject Parry (EL3)\nDagger EL 4", "6", "3"),
        ("Foil (EL): 6; Two-Weapon Fighting EL: 3; CEL2", "6", "3"),
        ("EL 6, damage d6", "6", None),
    ],
)
def test_each_level_belongs_to_the_skill_before_it(tmp_path, skills, foil, aid):
    [fields] = read(tmp_path, f"S 40, St 35, D 55, A50, I 45, C 30\n{skills}".encode())
    assert (fields["agility"], fields.get("foil"), fields.get("aid_el")) == ("50", foil, aid)


TAM = {"strength": 40, "stamina": 35, "dexterity": 55, "agility": 50, "intelligence": 45}
TAM |= {"constitution": 30, "foil": 3}


@pytest.mark.parametrize(
    ("name", "rest"),
    [
        ("tam.toml", 'aid = "tankard"\n[object_parry]\ntankard = 2\nchair = 1'),
        ("tam.txt", "Aid: tankard\nObject Parry (tankard) 2, Object Parry (chair) EL 1"),
    ],
)
def test_object_parry_is_kept_for_each_object(run, name, rest):
    sign = " = " if name.endswith("toml") else " "
    traits = "".join(f"{key}{sign}{rating}\n" for key, rating in TAM.items())
    Path(name).write_text(traits + rest)
    (tam,) = json.loads(run("dirllar", "check", name, "--json").stdout)["duelists"]
    assert (tam["aid"], tam["object"], tam["aid_el"]) == ("object", "tankard", 2)
    costs = {each["skill"]: each["cost"] for each in tam["skills"][1:]}
    assert costs == {"Object Parry (tankard)": 30 + 6 + 12, "Object Parry (chair)": 30 + 6}
    Path(name).write_text(traits + rest.replace("tankard", "stool", 1))
    assert "add Object Parry (stool)" in run("dirllar", "check", name, status=1).stdout
