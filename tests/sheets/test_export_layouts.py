"""Exports, tables and forms: any character reads back, and anything else is refused in words."""

import io
import json
import re
import zipfile
from pathlib import Path

import pytest
from export_layouts import ATTRIBUTES, FORMS, LAYOUTS, SKILLS, TRAITS, filled, form, part
from hypothesis import given, settings
from hypothesis import strategies as st
from reading import read_characters

from swordmaster import InputError
from swordmaster.deckbuilder.sheets.document import Document

ADA = dict(zip(("name", *TRAITS), ("Ada Rook", 3, 4, 2, 3, 1, 0), strict=True))
LATIN = ["Ada Rook", "Zoë, the Younger", 'Jack "Knife" O\'Hara', "Max", "No", "A & <B>"]


def characters(names, highest):
    ratings = {key: st.integers(key in ATTRIBUTES, highest) for key in TRAITS}
    return st.fixed_dictionaries({"name": st.sampled_from(names)} | ratings)


def read(content):
    found = (reading.character for reading in read_characters(Document("sheet", content)))
    return [
        {"name": c.name, "strength": c.strength, "dexterity": c.agility, "stamina": c.stamina}
        | {skill: c.skill("dodge" if skill == "athletics" else skill) for skill in SKILLS}
        for c in found
    ]


@pytest.mark.parametrize("layout", LAYOUTS)
@settings(max_examples=25)
@given(cast=st.lists(characters([*LATIN, "Łucja", "Иван"], 10), min_size=1, max_size=3))
def test_any_cast_reads_back(layout, cast):
    assert read(LAYOUTS[layout](cast)) == cast


@pytest.mark.parametrize("layout", FORMS)
@settings(max_examples=5)
@given(who=characters(LATIN[:3], 5))
def test_any_character_reads_back_from_a_form(layout, who):
    assert read(filled(layout, who)) == [who]


def test_a_form_with_plainly_named_fields_is_read():
    assert read(form({key.title(): str(value) for key, value in ADA.items()}, {})) == [ADA]


SAMPLES = [render([ADA, ADA]) for render in LAYOUTS.values()] + [filled("v5", ADA)]


@settings(max_examples=400)
@given(st.sampled_from([b"", *SAMPLES]), st.floats(0, 1), st.integers(0, 9), st.binary(max_size=30))
def test_any_bytes_give_characters_or_an_error_that_names_the_file(sample, where, cut, noise):
    at = int(where * len(sample))
    try:
        assert all(who["strength"] >= 1 for who in read(sample[:at] + noise + sample[at + cut :]))
    except InputError as error:
        assert str(error).startswith("sheet")


def zipped(name, content):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as files:
        files.writestr(name, content)
    return archive.getvalue()


def aliases():
    levels = (f"k{n + 1}: &k{n + 1} [{', '.join([f'*k{n}'] * 9)}]\n" for n in range(9))
    return ("k0: &k0 [1]\n" + "".join(levels)).encode()


REFUSED = {
    "no form fields": lambda: form({}, {}),
    "unknown layout": lambda: form({"field1": "3"}, {"box1": True}),
    "damaged PDF": lambda: b"%PDF-1.4 and no more",
    "damaged Office file": lambda: zipped("word/document.xml", ""),
    "a picture": lambda: b"\x89PNG....",
    "unpacks to over": lambda: zipped("xl/workbook.xml", b" " * 100_000_001),
    "aliases": aliases,
    "XML entities": lambda: b'<?xml version="1.0"?><!DOCTYPE a [<!ENTITY b "c">]><a>&b;</a>',
    "nested": lambda: b'{"a":' * 60 + b"1" + b"}" * 60,
    "200,000 rows": lambda: b"Name,Str,Dex,Sta\n" + b"A,1,1,1\n" * 200_000,
    "20,000 keys": lambda: "".join(f"key{n} = 1\n" for n in range(20_001)).encode(),
    "a table over": lambda: json.dumps(dict.fromkeys(range(20_001), 1)).encode(),
    "2,000,000 cells": lambda: b"Name,Str,Dex,Sta" + b",x" * 200_000 + b"\nA,1,1,1" * 12,
    "20,000 characters": lambda: b"Name,Str,Dex,Sta\n" + b"A,1,1,1\n" * 20_001,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_what_cannot_be_read_is_refused_with_the_cause(cause):
    with pytest.raises(InputError, match=cause):
        read(REFUSED[cause]())


@pytest.mark.parametrize("encoding", ["utf-16-le", "utf-16-be", "cp1251"])
def test_encodings_with_no_mark(encoding):
    text = "Имя;Сила;Ловкость;Выносливость\r\nИван Грозный;3;4;2\r\n"
    [who] = read(text.encode(encoding))
    assert (who["name"], who["dexterity"]) == ("Иван Грозный", 4)


def test_the_manuals_examples_all_read_as_ada():
    page = (Path(__file__).parents[2] / "docs" / "sheets-exports.md").read_text(encoding="utf-8")
    examples = re.findall(r"```\w+\n(.*?)```", page, re.S)
    assert len(examples) == 6
    for example in examples:
        assert read(example.encode())[0] == ADA


def test_a_discipline_listed_by_its_powers_is_named():
    powers = [{"name": "Quick", "level": level, "discipline": "celerity"} for level in (1, 2)]
    sheet = json.dumps({"name": "Ada", "attributes": part(ADA, TRAITS), "disciplines": powers})
    [reading] = read_characters(Document("sheet", sheet.encode()))
    assert 'Celerity 2 is left out; for its cards, add "celerity" to allow' in reading.notes[0]
    assert "to add it to Agility, give a Character with agility 6" in reading.notes[0]


@pytest.mark.parametrize("pasted", ["{}", "```json\n{}\n```", "// saved today\n{}"])
def test_a_pasted_export_takes_no_stray_number_for_a_skill(pasted):
    export = '{"attributes": {"strength": 3, "dexterity": 4, "stamina": 2}, "hunger": 1}'
    [reading] = read_characters(Document("sheet", pasted.format(export).encode()))
    assert reading.character.skills == {"dodge": 0, "melee": 0}
