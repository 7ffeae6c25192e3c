"""Looks, pictures, large paper, single sides and reprints."""

import json
from pathlib import Path

import pypdfium2
import pytest
from fighters import EXAMPLES, MARA
from PIL import Image, ImageChops
from pypdf import PdfReader

ARMED = """name = "Ada"\nstrength = 3\nagility = 3\nstamina = 3\nmelee = 2\nweapon = "{}"\n"""


def picture(path, page=0):
    return pypdfium2.PdfDocument(Path(path).read_bytes())[page].render().to_pil().convert("RGB")


@pytest.mark.parametrize("look", ["musketeer", "immortal", "knight"])
def test_every_look_prints_gear_and_inventions_in_7_pt_or_more(run, read_cards, look):
    Path("ada.toml").write_text(
        ARMED.format("axe") + 'armor = "mail"\ncelerity = 1\npotence = 1\nfortitude = 1'
    )
    words = ["--allow=celerity,potence,fortitude,gear", "--rules=swashbuckler", f"--look={look}"]
    run(
        "print",
        "ada.toml",
        *words,
        "--cards",
        EXAMPLES / "house" / "inventions.toml",
        "-o",
        "a.pdf",
    )
    cards = read_cards("a.pdf")
    for name in ("Axe", "Mail", "Celerity", "Potence", "Fortitude"):
        assert "ruling" in next(text for text in cards if text.startswith(name)).lower()
    assert "Tempo 0 1 2 3" in cards[0] and any("Unleash." in text for text in cards)


def test_each_look_and_each_weapon_has_a_picture_of_its_own(run):
    drawn = set()
    for look, weapon in [
        ("musketeer", "axe"),
        ("immortal", "axe"),
        ("knight", "axe"),
        ("knight", "katana"),
    ]:
        Path("ada.toml").write_text(ARMED.format(weapon))
        run("print", "ada.toml", "--look", look, "--only", "thrust=1", "-o", "a.pdf")
        drawn.add(picture("a.pdf").tobytes())
    assert len(drawn) == 4


def test_any_card_takes_a_picture(run):
    Image.new("RGB", (700, 700), (0, 255, 0)).save("green.png")
    run("print", MARA, "--picture", "Thrust=green.png", "--only", "thrust", "-o", "a.pdf")
    assert any(g > 240 and r + b < 30 for _, (r, g, b) in picture("a.pdf").getcolors(1 << 24))


@pytest.mark.parametrize(
    "chosen", [["Thrust=3", "head shot"], ["Thrust=3,head shot=2"], ["head shot, Thrust=3,"]]
)
def test_chosen_cards_are_printed_again(run, read_cards, chosen):
    run("print", MARA, *(f"--only={each}" for each in chosen), "-o", "a.pdf")
    assert sorted(text.split()[0] for text in read_cards("a.pdf")) == ["Head"] * 2 + ["Thrust"] * 3
    assert (
        'did you mean "Thrust"'
        in run("print", MARA, "--only=thurst", "-o", "b.pdf", status=2).stderr
    )


def test_a_reprint_names_who_lacks_the_card_and_how_to_give_a_number(run):
    run("build", "--name=Ox", "--strength=3", "--agility=1", "--stamina=3", "-o", "ox.toml")
    printed = run("print", MARA, "ox.toml", "--only=duck", "-o", "a.pdf")
    assert "Ox has none of the chosen cards" in printed.stderr
    assert "thrust=2" in run("print", MARA, "--only=thrust,2", "-o", "a.pdf", status=2).stderr


@pytest.mark.parametrize(
    ("paper", "inches", "a_page"), [("tabloid", (11, 17), 16), ("a3", (11.69, 16.54), 16)]
)
def test_large_paper_holds_more(run, paper, inches, a_page):
    run("print", MARA, "--paper", paper, "--only", f"thrust={a_page}", "-o", "a.pdf")
    (page,) = PdfReader("a.pdf").pages
    assert sorted(side / 72 for side in page.mediabox[2:]) == pytest.approx(inches, abs=0.01)


def test_fronts_and_backs_alone_are_the_two_halves_of_a_duplex_print(run):
    for name, words in {
        "both": [],
        "fronts": ["--sides=fronts"],
        "backs": ["--sides=backs"],
    }.items():
        run("print", MARA, "--only", "thrust=4", "--backs", "duplex", *words, "-o", f"{name}.pdf")
    cards = (36, 18, 576, 774)
    for page, name in enumerate(("fronts", "backs")):
        assert len(PdfReader(f"{name}.pdf").pages) == 1
        alone, together = picture(f"{name}.pdf").crop(cards), picture("both.pdf", page).crop(cards)
        assert not ImageChops.difference(alone, together).getbbox()


def test_cut_lines_run_across_the_sheet(run):
    for name, words in {"ticks": [], "lines": ["--cut-lines"]}.items():
        run("print", MARA, "--only", "thrust=1", *words, "-o", f"{name}.pdf")
    bare = (300, 268, 380, 272)  # along the first row's foot, where no card lies
    ticks, lines = (
        picture(f"{n}.pdf").convert("L").crop(bare).getextrema()[0] for n in ("ticks", "lines")
    )
    assert lines < ticks == 255


def test_two_tabletop_exports_share_no_id_and_no_file_name(run):
    ids, names = [], []
    for folder, card in (("one", "thrust"), ("two", "duck")):
        run("print", MARA, "--format", "tts", "--only", card, "-o", folder)
        objects = json.loads(Path(folder, "swordmaster.json").read_text())["ObjectStates"]
        ids.append({sheet for each in objects for sheet in each["CustomDeck"]})
        names.append({file.name for file in Path(folder).glob("*.png")})
    assert ids[0] and ids[0].isdisjoint(ids[1]) and names[0].isdisjoint(names[1])
