"""The Dirllar cards, read back from the PDF."""

from pathlib import Path

import pytest

from swordmaster.engine.dirllar.rules import load_rules
from swordmaster.printing.dirllar.gear import DRAWINGS

ATTRIBUTES = ("strength", "stamina", "dexterity", "agility", "intelligence", "constitution")


def sheet(name, rating, more=""):
    ratings = "".join(f"{key} = {rating}\n" for key in ATTRIBUTES)
    Path(f"{name}.toml").write_text(f'name = "{name}"\nfoil = 3\n{ratings}{more}')
    return f"{name}.toml"


@pytest.fixture
def cards(run, read_cards):
    def cards(*words):
        run("dirllar", "print", "-o", "d.pdf", *words)
        return read_cards("d.pdf")

    return cards


def named(cards, title):
    return next(card for card in cards if card.startswith(title))


def test_the_game_alone(cards):
    printed = cards()
    assert len(printed) == 4 + 3 + 2 + 3 + 1 + 5 + 7 + 3
    for title, words in {
        "1. Before": "Burton Choinski",
        "4. A strike": "2d10 1d10 1d6 1d3",
        "Table, −6 to +7*": "+0 4 15 45 60",
        "Full Cape": "AV 4, DR 25.",
        "Object": "AV 2, DR 10*.",
        "Plate Mail": "1–3 of 1d6: no damage. AV 4*",
        "Foil": "30 for EL 0, then each new EL × 8",
    }.items():
        assert words in named(printed, title)
    assert all(("*" in card) == ("Stand-in" in card) for card in printed)


def test_duelists_get_values_tracks_and_odds(cards):
    printed = cards(sheet("Ada", 40), sheet("Bo", 20, 'aid = "full-cape"\naid_el = 2'))
    # Ada: every bonus +2, HPV 120 / 4, DTV -(2 + 2).
    assert "3 4 4 30 -4 Initiative +4. Damage bonus +0" in named(printed, "Ada")
    assert " ".join(map(str, range(30, -5, -1))) in named(printed, "Ada")
    assert "25 24 23" in named(printed, "Full Cape: wear")
    # Line 0 is 4, 15, 45, 60, with -3 + 2 on the roll; line 2 is 4, 16, 49, 64, with -3.
    assert "Bo 5 16 46 61 aid gone 7 19 52 67" in named(printed, "Odds*")


def test_a_users_numbers_are_not_marked(cards):
    rows = "".join(f"{line},1,2,{50 + line},90\n" for line in range(-20, 21))
    Path("table.csv").write_text("line,deadly,severe,hit,shield\n" + rows)
    Path("own.toml").write_text(
        "counter_misses = false\n[armors]\nscale.av = 7\nsilk = {stops=0, av=0}"
    )
    printed = cards("--table", "table.csv", "--rules", "own.toml", "--ink-saver")
    for title, words in {"Table, +8": "+8 1 2 58 90", "Scale": "AV 7", "Silk": "AV 0"}.items():
        assert words in named(printed, title)
        assert "*" not in named(printed, title)
    assert "A miss ends the turn" in named(printed, "3. ")


def test_the_strongest_duelist_still_has_boxes(cards):
    printed = cards(
        sheet(
            "Ox", 100, 'aid = "full-cape"\naid_el = 2\narmor = "plate-armor"\nhelm = "metal-helm"'
        )
    )
    assert " ".join(map(str, range(75, -9, -1))) in named(printed, "Ox")


def test_all_gear_has_its_own_picture():
    rules = load_rules()
    assert len({DRAWINGS[key] for key in (*rules.aids, *rules.armors, *rules.helms)}) == 12


def test_refusals(run):
    run("dirllar", "print", sheet("Ada", 40), "-o", "Ada.toml", status=2)
    crowd = [sheet(f"n{number}", 40) for number in range(41)]
    assert "limit of 40" in run("dirllar", "print", *crowd, "-o", "d.pdf", status=2).output
