"""A chronicle's routes, through a real server."""

import io
import json
import shutil
import zipfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from time import sleep

import httpx
import pytest
from fighters import ANSELM, MARA
from PIL import Image
from pypdf import PdfReader

FROZEN = Path(__file__).parents[1] / "frozen"
web = httpx.Client(trust_env=False, timeout=200, headers={"connection": "close"})


class Chronicle:
    def __init__(self, server, link=None, file=b""):
        link = link or web.post(f"{server.url}/api/chronicles", content=file).json()["link"]
        self.token = link.rpartition("/")[2]
        self.url = f"{server.url}/api/chronicles/{self.token}"

    def post(self, path, body=None, status=200, **query):
        sent = {"content": body} if isinstance(body, bytes) else {"json": body}
        answer = web.post(self.url + path, params=query, **sent)
        assert answer.status_code == status, answer.text
        return answer.json()

    def state(self):
        return web.get(self.url).raise_for_status().json()

    def change(self, do, status=200, **change):
        return self.post("/changes", {"change": {"do": do, **change}}, status)

    def with_cast(self):
        for sheet in (MARA, ANSELM):
            self.post("/sheets", Path(sheet).read_bytes(), name="sheet")
        return self

    def job(self, do, **order):
        path = f"{self.url}/jobs/{self.post('/jobs', {'order': {'do': do, **order}})['job']}"
        while "share" in (told := web.get(path).json()):
            sleep(0.05)
        return told, web.get(f"{path}/file").content


def png(colour=(0, 255, 0), size=(400, 400)):
    Image.new("RGB", size, colour).save(content := io.BytesIO(), "PNG")
    return content.getvalue()


@pytest.fixture
def chronicle(server):
    return Chronicle(server).with_cast()


def test_a_killed_server_loses_no_confirmed_change_and_prints_the_link_again(own_server):
    chronicle = Chronicle(own_server, own_server.chronicle).with_cast()
    chronicle.change("rate", fighter=1, trait="dodge", dots=5)
    confirmed, link = chronicle.change("rule", house={"duel_to": "yield"}), own_server.chronicle
    own_server.restart()
    assert (chronicle.state(), own_server.chronicle) == (confirmed, link)
    undone = chronicle.post("/steps", {"by": -1, "version": confirmed["version"]})
    assert (undone["house"], undone["fighter"]["ratings"]["dodge"]) == ({}, 5)


def test_changes_from_many_tabs_all_hold_and_one_sent_twice_counts_once(chronicle):
    before = chronicle.state()
    change = {"change": {"do": "count", "fighter": 1, "card": "duck", "by": 1}}
    with ThreadPoolExecutor(4) as tabs:
        list(tabs.map(lambda n: chronicle.post("/changes", change, request=n // 2), range(12)))
    assert chronicle.state()["fighter"]["cards"]["duck"] == before["fighter"]["cards"]["duck"] + 6
    chronicle.post("/steps", {"by": -1, "version": before["version"]}, status=409)


def test_its_file_holds_no_link_loads_again_and_is_a_roster(chronicle, server, run):
    picture = chronicle.post("/pictures", png())["picture"]
    chronicle.change("edit", fighter=1, looks={"portrait": picture}, weapon="axe")
    chronicle.change(
        "design", card={"name": "Roll", "kind": "dodge", "squares": [1]}, picture=picture
    )
    chronicle.change("rule", based_on="classic", allow={"gear": True})
    chronicle.post("/sheets", b"Half: Strength 3, Dexterity 2")
    links = chronicle.post("/duels", {"fighters": [1, 2]})
    file = web.get(f"{chronicle.url}/file").content
    for link in (chronicle.token, *links["seats"], links["watch"]):
        assert link.rpartition("/")[2].encode() not in file
    keys = ("cast", "fighter", "rules", "homebrew", "pictures", "allow")
    loaded, kept = Chronicle(server, file=file).state(), chronicle.state()
    assert [loaded[key] for key in keys] == [kept[key] for key in keys]
    Path("night.chronicle.json").write_bytes(file)
    held = json.loads(run("tournament", "night.chronicle.json", "-n", 10, "--json").stdout)
    assert [each["name"] for each in held["fighters"]] == ["Mara Voss", "Brother Anselm"]
    assert held["rules"]["name"] == "classic"


def test_a_seat_leads_nowhere_near_the_chronicle(chronicle, server):
    links = chronicle.post("/duels", {"fighters": [1, 2]})
    token = links["seats"][0].rpartition("/")[2]
    for path in (f"/api/seats/{token}", f"/api/seats/{token}/rules", "/", "/api/workshop/choices"):
        told = web.get(server.url + path).text
        assert chronicle.token not in told and links["seats"][1] not in told
    for other in (token, links["watch"].rpartition("/")[2], chronicle.token[:-1], "1"):
        assert web.get(f"{server.url}/api/chronicles/{other}").status_code == 404
    job = chronicle.post("/jobs", {"order": {"do": "print", "fighters": []}})["job"]
    assert web.get(f"{Chronicle(server).url}/jobs/{job}").status_code == 404


def test_pictures_have_limits_and_no_request_names_a_path(chronicle, tmp_path):
    assert "PNG or JPEG" in chronicle.post("/pictures", b"<svg/>", status=400)["error"]
    chronicle.post("/pictures", b"x" * 10_000_001, status=413)
    (tmp_path / "private.png").write_bytes(png())
    for portrait in (str(tmp_path / "private.png"), "0" * 64):
        chronicle.change("edit", status=400, fighter=1, looks={"portrait": portrait})
    card = {
        "name": "Roll",
        "kind": "dodge",
        "squares": [1],
        "picture": str(tmp_path / "private.png"),
    }
    assert "picture" not in chronicle.change("design", card=card)["homebrew"]["roll"]
    order = {"do": "print", "fighters": [1], "choices": {"font": str(tmp_path)}}
    assert 'unknown key "font"' in chronicle.post("/jobs", {"order": order}, status=400)["error"]


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        ({"do": "rate", "fighter": 9, "trait": "dodge", "dots": 1}, "has left the cast"),
        ({"do": "rate", "fighter": 1, "trait": "stamina", "dots": 0}, "cannot be 0"),
        ({"do": "edit", "fighter": 1, "name": " "}, "write a name"),
        ({"do": "build", "fighter": 1, "sets": 1}, "needs at least 40"),
        ({"do": "build", "fighter": 1, "style": "mad"}, "unknown style"),
        ({"do": "rule", "house": {"hit_damage": -1}}, "hit_damage"),
        ({"do": "rule", "ban": {"nothing": True}}, "unknown card"),
        (
            {"do": "design", "card": {"name": "Duck", "kind": "dodge", "squares": [1]}},
            "standard card",
        ),
    ],
)
def test_a_change_that_cannot_be_made_is_refused_in_words_and_changes_nothing(
    chronicle, change, complaint
):
    before = chronicle.state()
    assert complaint in chronicle.change(status=400, **change)["error"]
    assert chronicle.state() == before


def test_a_renamed_card_keeps_its_copies_and_a_removed_one_leaves_legal_decks(chronicle):
    card = {"name": "Roll", "kind": "dodge", "squares": [1]}
    chronicle.change("design", card=card)
    chronicle.change("count", fighter=1, card="duck", by=-1)
    chronicle.change("count", fighter=1, card="roll", by=1)
    renamed = chronicle.change("design", card=card | {"name": "Tumble"}, replaces="roll")["fighter"]
    assert (renamed["cards"]["tumble"], renamed["legal"]) == (1, True)
    removed = chronicle.change("design", replaces="tumble")["fighter"]
    assert (
        "tumble" not in removed["cards"] and removed["legal"] and removed["size"] == renamed["size"]
    )


def test_fencing_takes_its_options_and_tabletop_its_folder(chronicle):
    rules = {"hitpoints": 3, "guard": 4, "max_guard": 5, "attack": "45%"}
    _, pdf = chronicle.job("print-fencing", names=["Ann", ""], rules=rules)
    text = " ".join(page.extract_text() for page in PdfReader(io.BytesIO(pdf)).pages)
    assert "Ann" in text and "45%" in text
    choices = {"format": "tts", "only": ["thrust"], "unpacked_in": "C:\\Games\\"}
    archive = zipfile.ZipFile(io.BytesIO(chronicle.job("print", fighters=[1], choices=choices)[1]))
    (deck,) = json.loads(archive.read("cards/swordmaster.json"))["ObjectStates"]
    (sheet,) = deck["CustomDeck"].values()
    assert sheet["FaceURL"].removeprefix("file:///C:/Games/") in archive.namelist()


def test_the_second_formats_of_the_file_and_the_database_open(stopped_server):
    shutil.copy(FROZEN / "duels-2.sqlite", stopped_server.data)
    server = stopped_server.start()
    kept = Chronicle(server, server.chronicle)
    loaded = Chronicle(server, file=(FROZEN / "chronicle-2.json").read_bytes())
    for state in (kept.state(), loaded.state()):
        assert [(each["name"], each["legal"]) for each in state["cast"]] == [
            ("Mara Voss", True),
            ("Half", False),
        ]
        assert (state["house"], list(state["pictures"])) == ({"duel_to": "yield"}, ["deep-cut"])
    (duel,) = web.get(f"{kept.url}/duels").json()["duels"]
    assert (
        web.get(server.url + duel["seats"][0].replace("/table", "/api/seats")).json()["version"]
        == 1
    )


def test_a_card_that_reads_differently_is_new_and_an_unchanged_deck_is_not(chronicle):
    told, _ = chronicle.job("print", fighters=[1])
    chronicle.change("printed", decks=told["result"]["decks"])
    assert "nothing is new" in chronicle.job("print", fighters=[1], cards="new")[0]["error"]
    chronicle.change("rule", house={"hit_damage": 3})
    pages = PdfReader(io.BytesIO(chronicle.job("print", fighters=[1], cards="new")[1])).pages
    text = " ".join(" ".join(page.extract_text() for page in pages).split())
    assert "Hit: 3 damage" in text and "not 3" in text and "Lower Left Block" not in text


def test_homebrew_joins_no_deck_unasked_and_a_newer_sheet_advances_a_fighter(chronicle):
    chronicle.change("design", card={"name": "Roll", "kind": "dodge", "squares": [1]})
    assert "roll" not in chronicle.change("rule", ban={"duck": True})["fighter"]["cards"]
    chronicle.post("/sheets", b"Mara Voss: Strength 5, Dexterity 4, Dodge 2. Weapon: axe")
    chronicle.change("rate", fighter=3, trait="stamina", dots=2)
    state = chronicle.change("advance", fighter=1, newer=3)
    assert (len(state["cast"]), state["fighter"]["endurance"], state["fighter"]["weapon"]) == (
        2,
        22,
        "axe",
    )
