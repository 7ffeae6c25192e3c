import json
from collections import Counter
from pathlib import Path

import pytest

import swordmaster

MARA = "sheets/mara-voss.toml"
THUG = ["--name", "Thug", "--strength", 3, "--dexterity", 2, "--stamina", 3, "--melee", 2]


@pytest.fixture(autouse=True)
def files(run):
    run("examples", "-o", "sheets")
    Path("r.csv").write_text("Name,Str,Dex,Sta,Melee\nAna,3,3,3,2\nBo,lots,2,2,1\nCy,2,2,2,3\n")


def decks(run, *words, **how):
    return json.loads(run("build", *words, "--json", **how).stdout)["decks"]


def names(found):
    return [deck["character"]["name"] for deck in found]


def test_a_bad_row_spares_the_others(run):
    result = run("build", "r.csv", "-o", "out", "--json", status=2)
    assert names(json.loads(result.stdout)["decks"]) == ["Ana", "Cy"]
    assert "row 3" in result.stderr
    assert {path.name for path in Path("out").iterdir()} == {"ana.deck.toml", "cy.deck.toml"}


def test_picks(run):
    assert names(decks(run, MARA, "r.csv", "--pick", "CY")) == ["Mara Voss", "Cy"]
    assert names(decks(run, "-", "--pick", "ana", input=Path("r.csv").read_text())) == ["Ana"]
    assert 'mean "Ana"' in run("build", "r.csv", "--pick", "Anna", status=2).stderr
    assert "--pick NAME" in run("simulate", "r.csv", MARA, status=2).stderr
    assert swordmaster.build_deck("r.csv", pick="cy").endurance == 12
    duel = run("duel", "r.csv", "r.csv", "--pick", "cy", "--pick", "ana", "--json")
    assert names(json.loads(duel.stdout)["decks"]) == ["Cy", "Ana"]


def test_a_folder_gives_each_character_once_and_honours_edits(run):
    Path("sheets/readme.md").write_text("Bring snacks.")
    run("build", "sheets", "-o", "sheets")
    deck = Path("sheets/mara-voss.deck.toml")
    deck.write_text(deck.read_text("utf-8").replace("\nduck = 1", "\nduck = 0"), "utf-8")
    found = decks(run, "sheets", "-o", "sheets")
    assert len(found) == 6
    assert "duck" not in found[names(found).index("Mara Voss")]["cards"]


def test_trait_flags(run):
    assert decks(run, *THUG)[0]["endurance"] == 16
    assert decks(run, "r.csv", "--pick", "bo", "--strength", 4)[0]["endurance"] == 16
    assert "--stamina N" in run("build", *THUG[:6], status=2).stderr
    assert "one fighter" in run("build", "r.csv", "--melee", 1, status=2).stderr


def test_boosts_and_powers_name_their_flags(run):
    told = run("build", "-", input="Vik\nStrength 3 (5), Dex 2, Stamina 2\nCelerity 2\n").stderr
    assert "--strength 5" in told
    assert "--agility 4" in told


def test_a_blank_sheet(run):
    run("new", "-o", "blank.toml")
    assert "already there" in run("new", "-o", "blank.toml", status=2).stderr
    assert "not filled in" in run("build", "blank.toml", status=2).stderr


def test_advancing_changes_only_what_it_must(run):
    [old] = decks(run, MARA, "--sets", 3, "--style", "defensive", "-o", "old.toml")
    words = (MARA, "--from", "old.toml", "--melee", 4, "--dodge", 1, "--json")
    printed = json.loads(run("build", *words).stdout)
    add, remove = (Counter(printed["changes"][0][key]) for key in ("add", "remove"))
    assert (add.total(), remove.total()) == (3, 3)
    assert Counter(old["cards"]) + add - remove == printed["decks"][0]["cards"]


def test_a_written_list_stands_alone_and_is_spared(run):
    house = ["--cards", "sheets/house/cards.toml", "--allow", "subterfuge"]
    built = decks(run, "sheets/pip-tallow.txt", *house, "-o", "pip.txt")
    assert decks(run, "pip.txt") == built
    Path("pip.txt").write_text(Path("pip.txt").read_text() + "1 Duck\n")
    assert "edited" in run("build", MARA, "-o", "pip.txt", status=2).stderr


def test_a_format_1_list(run):
    [deck] = decks(run, Path(__file__).parents[1] / "frozen/list-1.txt")
    assert (deck["sets"], sum(deck["cards"].values()), deck["endurance"]) == (2, 42, 18)


@pytest.mark.parametrize(
    "form", ["{n} {c}", "{n}x {c}", "{c} x{n}", "{n}\t{c}", "- {c} ({n}) # ok"]
)
def test_typed_lists_report_only_the_wrong_line(run, form):
    cards = [*decks(run, MARA)[0]["cards"].items(), ("thrust", 1)]
    lines = [form.format(n=n, c=key.replace("-", " ").upper()) for key, n in cards]
    Path("l").write_text("\n".join(["My deck", "Attacks (18)", *lines]))
    verdict = json.loads(run("check", "l", "--for", MARA, "--json", status=1).stdout)
    assert verdict["problems"] == ["3 Thrust; 2 sets must hold exactly 2: remove 1"]


def test_unusable_lists(run):
    assert "--for SHEET" in run("check", "-", input="2 Duck", status=2).stderr
    told = run("check", "-", "--for", MARA, input="2 Duck\n2 Thurst", status=2).stderr
    assert 'line 2: unknown card "Thurst"; did you mean "Thrust"?' in told


@pytest.mark.parametrize(
    ("top", "form", "end"),
    [
        ("", "{n}\t{c}\tCore Set", "SB: 2 Duck"),
        ("Deck", "{n} {c} (SWM) 12", "\nSideboard\n2 Duck (SWM) 3"),
        ("", "{n}x {c} [SWM:12] *F*", "// Sideboard (2)\n2 Duck"),
        ("", "{n} [SWM] {c}", "SB:  1 [SWM] Duck\nSB: 1 Jump"),
        ("", "{n} {c} SWM-012", "Sideboard: 2 cards\n2 Duck"),
        ("Count,Name,Edition,Number", '{n},"{c}",SWM,12', ""),
        ("No.;Card;Rarity;Qty", "7;{c};common;{n}", ""),
        ("| Card | Copies | Note |\n|---|---|---|", "| {c} | {n} | keep |", ""),
        ("", "{n} {c}    Core Set    3 damage", ""),
    ],
)
def test_further_columns_set_codes_and_sideboards_are_passed_over(run, top, form, end):
    cards = decks(run, MARA)[0]["cards"]
    lines = [form.format(n=n, c=key.replace("-", " ").title()) for key, n in cards.items()]
    Path("l").write_text("\n".join([top, *lines, end]))
    assert decks(run, "l", "--for", MARA)[0]["cards"] == cards


@pytest.mark.parametrize(
    "line", ["2 Thurst (SWM) 1", "2\tThurst\tCore", "2 Thurst\tCore", "2 Duck, 1 Jump"]
)
def test_no_card_is_passed_over_with_them(run, line):
    told = run("check", "-", "--for", MARA, input=f"2 Duck\n1 Feint\n{line}", status=2).stderr
    assert "line 3: unknown card" in told


@pytest.mark.parametrize("header", ["# Swordmaster deck list, format 1\n", ""])
def test_a_list_over_the_limit_is_refused(run, header):
    typed = header + "# a remark\n" * 10_001 + "2 Duck\n"
    assert "limit of 10,000 lines" in run("build", "-", input=typed, status=2).stderr
