"""A cast of characters, written out as exports, tables and forms hold them."""

import csv
import io
import json
from xml.sax.saxutils import escape, quoteattr

import openpyxl
import tomli_w
import yaml
from reportlab.pdfgen.canvas import Canvas

ATTRIBUTES, SKILLS = ("strength", "dexterity", "stamina"), ("melee", "athletics", "brawl")
TRAITS = ATTRIBUTES + SKILLS


def part(who, keys, wrap=lambda value: value):
    return {key: wrap(who[key]) for key in keys}


def dots(value):
    return {"value": value, "total": value + 1, "max": 5, "isvisible": True}


def foundry_grouped(who):
    talents = part(who, SKILLS[1:], dots) | {"dodge": {"value": 0, "isvisible": False}}
    abilities = {"talent": talents, "skill": part(who, SKILLS[:1], dots)}
    system = {"name": "", "attributes": part(who, ATTRIBUTES, dots), "abilities": abilities}
    return {"name": who["name"], "system": system, "items": [{"name": "+2 Strength"}]}


def foundry_items(who):
    items = [{"type": "Ability", "name": s, "system": {"id": s, "value": who[s]}} for s in SKILLS]
    system = {"attributes": part(who, ATTRIBUTES, dots)}
    return {"name": who["name"], "type": "PC", "system": system, "items": items}


def foundry_fifth(who):
    system = {"attributes": part(who, ATTRIBUTES, dots), "skills": part(who, SKILLS, dots)}
    return {"name": who["name"], "system": system | {"blood": {"potency": 4}}}


def nested(who):
    return {
        "name": who["name"],
        "touchstones": [{"name": "A sister"}],
        "attributes": part(who, ATTRIBUTES),
        "skills": part(who, SKILLS, str),
        "weapons": [{"name": "Maul", "strength": 9, "melee": 9}],
    }


def entries(who):
    return {"name": who["name"], "traits": [{"name": t.title(), "rating": who[t]} for t in TRAITS]}


def xml_elements(who):
    def rated(keys):
        return "".join(
            f'<{k.title()} creationValue="1" experiencedValue="{who[k]}"/>' for k in keys
        )

    about = f"<Description><CharacterName>{escape(who['name'])}</CharacterName></Description>"
    traits = f"<Attributes>{rated(ATTRIBUTES)}</Attributes><Abilities>{rated(SKILLS)}</Abilities>"
    return f"<Character>{about}<Statistics>{traits}</Statistics></Character>"


def xml_attributes(who):
    return "<npc " + " ".join(f"{key}={quoteattr(str(value))}" for key, value in who.items()) + "/>"


def as_xml(render):
    return lambda cast: f'<?xml version="1.0"?><cast>{"".join(map(render, cast))}</cast>'.encode()


def as_json(render):
    return lambda cast: json.dumps([*map(render, cast)] if cast[1:] else render(cast[0])).encode()


def rows(cast):
    return [
        ["Name", *map(str.title, TRAITS)],
        *([who[k] for k in ("name", *TRAITS)] for who in cast),
    ]


def columns(cast):
    return list(zip(*rows(cast), strict=True))


def delimited(table, delimiter=",", encoding="utf-8", title=()):
    text = io.StringIO()
    csv.writer(text, delimiter=delimiter).writerows([*title, *table])
    return text.getvalue().encode(encoding)


def workbook(table):
    book, content = openpyxl.Workbook(), io.BytesIO()
    for row in (["Villains"], [], *table):
        book.active.append(row)
    book.save(content)
    return content.getvalue()


def form(texts, boxes):
    content = io.BytesIO()
    canvas = Canvas(content)
    for name, value in texts.items():
        canvas.acroForm.textfield(name=name, value=value)
    for name, ticked in boxes.items():
        canvas.acroForm.checkbox(name=name, checked=ticked)
    canvas.showPage()
    canvas.save()
    return content.getvalue()


def _five(first):
    return [f"dot{first + n}" for n in range(5)]


def _fifth_edition(first):
    return [*(f"dot{first + n}b" for n in range(4)), f"dot{first + 3}ab"]


# Each form's name field, and its boxes for TRAITS, then for the rows that stay empty.
FORMS = {
    "m20": ("name", [_five(n) for n in (1, 9, 17, 241, 89, 105, 169, 73)]),
    "v5": ("name", [_fifth_edition(n) for n in (5, 13, 21, 125, 77, 85, 221)]),
    "progeny": (
        "Name",
        [
            [f"{t}-{n}" for n in range(1, 6)]
            for t in ["Str", "Dex", "Sta", "Mel", "Ath", "Bra", "Subt", "Stre"]
        ],
    ),
}


def filled(layout, who):
    name, box_rows = FORMS[layout]
    ratings = [who[trait] for trait in TRAITS] + [0, 0]
    pairs = zip(box_rows, ratings, strict=False)
    return form({name: who["name"]}, {box: n < r for row, r in pairs for n, box in enumerate(row)})


LAYOUTS = {
    **{
        f.__name__: as_json(f)
        for f in (foundry_grouped, foundry_items, foundry_fifth, nested, entries)
    },
    **{f.__name__: as_xml(f) for f in (xml_elements, xml_attributes)},
    "json_lines": lambda cast: "\n".join(json.dumps(nested(who)) for who in cast).encode(),
    "yaml": lambda cast: yaml.safe_dump({"npcs": [*map(nested, cast)]}).encode(),
    "yaml_fenced": lambda cast: f"```yaml\n{yaml.safe_dump([*map(nested, cast)])}```\n".encode(),
    "yaml_documents": lambda cast: yaml.safe_dump_all(cast, allow_unicode=True).encode(),
    "toml": lambda cast: tomli_w.dumps({"character": cast}).encode(),
    "csv": lambda cast: delimited(rows(cast)),
    "csv_excel": lambda cast: delimited(rows(cast), ";", "utf-8-sig", [["Villains"], []]),
    "tsv_utf16": lambda cast: delimited(rows(cast), "\t", "utf-16"),
    "csv_columns": lambda cast: delimited(columns(cast)),
    "xlsx": lambda cast: workbook(rows(cast)),
    "xlsx_columns": lambda cast: workbook(columns(cast)),
}
