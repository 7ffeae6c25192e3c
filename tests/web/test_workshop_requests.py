import json
from io import BytesIO

import httpx
import pytest
from fontTools.ttLib import TTFont
from openpyxl import Workbook
from PIL import Image
from pypdf import PdfReader

ADA = {"name": "Ada", "strength": 3, "agility": 3, "stamina": 2, "skills": {"dodge": 2, "melee": 3}}


@pytest.fixture(scope="module")
def shop(server):
    with httpx.Client(base_url=f"{server.url}/api/workshop", timeout=240, trust_env=False) as shop:
        yield shop


@pytest.fixture
def deck(shop):
    return shop.post("/build", json={"character": ADA}).json()["deck"]


def read(shop, content, name=""):
    return shop.post("/read", content=content, params={"name": name}).json()["fighters"]


@pytest.mark.parametrize(
    ("name", "cut"), [("body", "Regular"), ("bold", "Bold"), ("title", "ExtraBold Italic")]
)
def test_the_pages_get_the_cards_font_whole(shop, name, cut):
    font = TTFont(BytesIO(shop.get(f"/fonts/{name}.ttf").content))
    assert font["name"].getDebugName(4) == f"Fira Sans {cut}"
    assert set(map(ord, "AłệΩῷЖї")) <= font.getBestCmap().keys()


def test_a_workbook_is_read_from_its_bytes(shop):
    book = Workbook()
    book.active.append(["Name", "Strength", "Dexterity", "Stamina", "Dodge", "Melee"])
    book.active.append(["Ada", 3, 3, 2, 2, 3])
    book.save(content := BytesIO())
    assert read(shop, content.getvalue())[0]["character"] == ADA


def test_a_path_is_never_opened(shop, tmp_path):
    sheet = tmp_path / "sheet.txt"
    sheet.write_text("Strength 3, Dexterity 3, Stamina 2")
    assert "holds no character" in read(shop, str(sheet), str(sheet))[0]["error"]
    rules = tmp_path / "house.toml"
    rules.write_text("hit_damage = 3")
    refused = shop.post("/build", json={"character": ADA, "rules": str(rules)})
    assert refused.status_code == 400 and "no rule set is named" in refused.json()["error"]


def test_a_homebrew_picture_is_dropped(shop, deck, tmp_path):
    Image.new("RGB", (600, 600), "red").save(picture := tmp_path / "red.png")
    deck["homebrew"] = [{"name": "Roll", "kind": "dodge", "squares": [1], "picture": str(picture)}]
    deck["cards"] |= {"duck": 0, "roll": 1}
    pages = PdfReader(BytesIO(shop.post("/pdf", json={"deck": deck}).content)).pages
    assert any("Roll" in page.extract_text() for page in pages)
    assert not any(len(page.images) for page in pages)
    assert "red.png" not in shop.post("/deck-file", json={"deck": deck}).text
    assert "red.png" not in shop.post("/check", json={"deck": deck}).text
    assert "red.png" not in str(read(shop, json.dumps(deck)))


@pytest.mark.parametrize(
    ("sheet", "fix"),
    [
        ("Nothing here", "or click the dots"),
        ("Strength 3, Dexterity 3", "or click the dots"),
        ("Strength 3, Dexterity 3, Stamina 2, Potence 2", "click dot 5"),
    ],
)
def test_fixes_name_the_pages_controls(shop, sheet, fix):
    told = str(read(shop, sheet))
    assert fix in told and "--" not in told


def test_new_ratings_keep_the_cards_picked_by_hand(shop, deck):
    deck["cards"] |= {"duck": 0, "back-away": 1}
    stronger = shop.post("/build", json={"character": ADA | {"strength": 4}, "old": deck}).json()
    assert stronger["deck"]["cards"]["back-away"] == 1 and "duck" not in stronger["deck"]["cards"]


def test_twins_have_even_odds(shop, deck):
    chances = shop.post("/odds", json={"decks": [deck, deck]}).json()["chances"]
    assert [each["rate"] for each in chances] == pytest.approx([0.5, 0.5], abs=0.015)


@pytest.mark.parametrize(("game", "words"), [("fencing", "Fencer A"), ("dirllar", "OCV")])
def test_the_other_games_print(shop, game, words):
    pages = PdfReader(BytesIO(shop.post(f"/{game}-pdf", json={"paper": "a4"}).content)).pages
    assert round(pages[0].mediabox.width) == 595
    assert any(words in page.extract_text() for page in pages)


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("/pdf", {"deck": {}}),
        ("/fencing-pdf", {"paper": "vellum"}),
        ("/check", {"deck": {"sets": 2, "character": ADA, "cards": {}, "homebrew": 3}}),
        ("/build", {"character": ADA, "style": "wild"}),
        ("/build", {"character": ADA, "allow": ["knitting"]}),
        ("/odds", {"decks": [{"sets": 2, "character": ADA, "cards": {}}] * 2}),
        ("/card", {"card": {"name": "Roll"}}),
    ],
)
def test_bad_requests_are_refused_in_words(shop, path, body):
    refused = shop.post(path, json=body)
    assert refused.status_code == 400 and refused.json()["error"]
