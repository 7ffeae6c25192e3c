"""Any character, in any layout of notes and posts, reads back the same."""

import random
import re
from pathlib import Path

import pytest
from reading import read_characters

from swordmaster.deckbuilder.sheets.document import Document

LANGUAGES = [
    "Strength,Dexterity,Stamina,Dodge,Melee",
    "STR,DEX,STA,DODGE,WEAPONRY",
    "Körperkraft,Geschick,Widerstandsfähigkeit,Ausweichen,Nahkampf",
    "Force,Dexterite,Vigueur,Esquive,Mêlée",
    "Fuerza,Destreza,Resistencia,Esquivar,Armamento",
    "Força,Destreza,Vigor,Esquiva,Armas Brancas",
    "Сила,Ловкость,Выносливость,Уклонение,Фехтование",
]
NAMES = ["Zoë Ash", "Guard 2", "Old Tom O'Hara", "Иван", "Dr. McCoy"]


def dots(filled, empty):
    return lambda n: filled * n + empty * (5 - n)


STYLES = [
    *(str, "{}/5".format, dots("●", "○"), dots("•", ""), dots("X", "O"), dots("x", "o")),
    *(dots("*", ""), dots("O", ""), dots("o", ""), dots("⬤", "◯"), dots("■", "□")),
    dots("[x]", "[ ]"),
]


def each(form, ratings, between="\n"):
    return between.join(form.format(k, v) for k, v in ratings.items())


LAYOUTS = {
    "commas": lambda n, r: f"{n}\n" + each("{} {}", r, ", "),
    "one line": lambda n, r: f"{n}: " + each("{} {}", r, " "),
    "leaders": lambda n, r: f"Name: {n}\n" + each("{}......{}", r),
    "columns": lambda n, r: f"{n}\n" + each("{:22} {:18} Wits 2", r),
    "stacked": lambda n, r: f"{n}\n" + each("{}\n{}", r),
    "specialties": lambda n, r: f"{n}\n" + each("{} (Quick) {} (Sure)", r, "; "),
    "bold": lambda n, r: f"**Name:** {n}\n\n" + each("- **{}:** {}", r),
    "headings": lambda n, r: f"## {n} – Scout\n\nA tale.\n\n### Stats\n" + each("* {} {}", r),
    "front matter": lambda n, r: f"---\nname: {n}\n" + each("{}: {}", r) + "\n---\nA tale.",
    "table down": lambda n, r: (
        f"# {n}\n\n| Trait | Specialty | Dots |\n|-|-|-|\n" + each("| {} | Quick | {} |", r)
    ),
    "table across": lambda n, r: (
        f"| Name | {each('{0}', r, ' | ')} |\n|---|---|\n| {n} | {each('{1}', r, ' | ')} |"
    ),
    "bbcode": lambda n, r: f"[size=5][b]{n}[/b][/size]\n[list]" + each("[*][b]{}[/b]: {}", r),
    "bbcode table": lambda n, r: (
        f"[b]Name:[/b] {n}\n[table]\n" + each("[tr]\n[td]{}[/td]\n[td]{}[/td]\n[/tr]", r)
    ),
    "html": lambda n, r: f"<h2>{n}</h2><p>" + each("<b>{}</b>&nbsp;{}", r, "<br>") + "</p>",
}


def read(text):
    found = [each.character for each in read_characters(Document("notes", text.encode()))]
    return [
        (c.name, c.strength, c.agility, c.stamina, *map(c.skill, ("dodge", "melee"))) for c in found
    ]


@pytest.mark.parametrize("layout", LAYOUTS)
def test_any_cast_reads_back(layout):
    chance = random.Random(layout)
    for style in STYLES * 5:
        labels = chance.choice(LANGUAGES).split(",")
        least = 0 if style(0) else 1
        cast = [
            (name, *(chance.randint(low, 5) for low in (1, 1, 1, least, least)))
            for name in chance.sample(NAMES, chance.randint(1, 3))
        ]
        text = "\n\n".join(
            LAYOUTS[layout](name, dict(zip(labels, map(style, ratings), strict=True)))
            for name, *ratings in cast
        )
        assert read(text) == cast, text


def test_the_manuals_examples_read_as_it_says():
    manual = (Path(__file__).parents[2] / "docs/sheets-text.md").read_text(encoding="utf-8")
    examples = re.findall(r"```\w+\n(.*?)```", manual, re.DOTALL)
    assert len(examples) > 5
    for example in examples:
        cast = [("Mara Voss", 3, 4, 2, 2, 3), ("Thug", 3, 2, 3, 1, 2)]
        assert read(example) == cast[: 1 + ("Thug" in example)], example
