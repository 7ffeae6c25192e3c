"""The Table page, played in Chromium through its own buttons."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect
from referee import judge

from swordmaster import Character, build_deck

MARKUP = "<img src=x onerror=alert(1)>"
PHONE = {"viewport": {"width": 375, "height": 700}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=20_000)


def deck(name, attribute):
    attributes = dict.fromkeys(("strength", "agility", "stamina"), attribute)
    character = Character(name=name, skills={"dodge": 1, "melee": 1}, **attributes)
    return build_deck(character).to_dict()


class Seat:
    def __init__(self, page, url):
        self.page, self.api = page, url.replace("/table/", "/api/seats/")
        page.goto(url)
        expect(page.locator("#table")).to_be_visible()

    def state(self):
        return self.page.request.get(self.api).json()

    def shows(self, version):
        expect(self.page.locator("#table")).to_have_attribute("data-version", str(version))

    def moved_on(self, state):
        table = self.page.locator("#table")
        expect(table).not_to_have_attribute("data-version", str(state["version"]))

    def control(self, key):
        return self.page.locator(f'[data-key="{key}"]')

    def move(self, passive=False):
        """One decision: the first card on offer in its last way, or else a pass."""
        state = self.state()
        self.shows(state["version"])
        usable = [entry for entry in state["hand"] if entry["actions"]]
        if state["discards_due"]:
            copies = [entry["card"] for entry in usable for _ in range(entry["copies"])]
            for card in copies[: state["discards_due"]]:
                self.control(f"card {card}").click()
            self.control("discard").click()
        elif usable and not (passive and "pass" in state["other_actions"]):
            self.control(f"card {usable[0]['card']}").click()
            self.control(usable[0]["actions"][-1]).click()
        else:
            self.control("pass").click()
        self.moved_on(state)

    def transcript(self):
        with self.page.expect_download() as download:
            self.page.get_by_role("link", name="Download the transcript").click()
        return json.loads(Path(download.value.path()).read_text())


@pytest.fixture
def sit(server, browser):
    """Starts a duel and seats each person in a browser of their own, watched for faults."""
    contexts, faults = [], []

    def note_error(message):
        # Chromium itself logs each request that a test cuts off or makes stale.
        provoked = "ERR_CONNECTION_RESET" in message.text or "status of 409" in message.text
        if message.type == "error" and not provoked:
            faults.append(f"{message.text} {message.location}")

    def note_request(request):
        if not request.url.startswith(f"{server.url}/"):
            faults.append(request.url)

    def new_page(**device):
        contexts.append(browser.new_context(**device))
        page = contexts[-1].new_page()
        page.on("console", note_error)
        page.on("request", note_request)
        page.on("pageerror", faults.append)
        return page

    def start(opponent, attribute=1, name="Ysolde", rules="storyteller", **device):
        pages = [new_page(**device) for _ in range(2 if opponent == "human" else 1)]
        decks = [deck(name, attribute), deck("Corvin", attribute)]
        duel = {"decks": decks, "rules": rules, "opponent": opponent}
        made = pages[0].request.post(f"{server.url}/api/duels", data=duel, timeout=120_000)
        links = filter(None, made.json()["seats"])
        return [Seat(page, server.url + link) for page, link in zip(pages, links, strict=True)]

    yield start
    for context in contexts:
        context.close()
    assert faults == []


def mover_first(seats):
    return seats if seats[0].state()["active"] == 0 else seats[::-1]


def test_a_whole_duel_against_a_bot_with_a_reload_and_a_replay(sit):
    (seat,) = sit("steady", attribute=2, name=MARKUP)
    page = seat.page
    seat.move()
    before = page.locator("#table").inner_text()
    page.reload()
    expect(page.locator("#me h2")).to_contain_text(MARKUP)
    assert page.locator("#recent").inner_text() in before
    while not seat.state()["over"]:
        seat.move(passive=seat.state()["step"] == "defend")

    transcript = seat.transcript()
    judge(transcript)
    won = transcript["winner"] == 0
    expect(page.locator(".verdict")).to_have_text("Victory" if won else "Defeat")

    page.get_by_role("button", name="Watch the replay").click()
    hands = page.locator(".replay-hand")
    expect(hands.locator("h3")).to_have_text(
        [f"Hand of {name} · Endurance 12" for name in (MARKUP, "Corvin")]
    )
    assert all(hand.locator("img").count() for hand in hands.all())
    page.keyboard.press("End")
    earlier, last = (turn["endurance"] for turn in transcript["turns"][-2:])
    winner = transcript["winner"]
    expect(hands.nth(winner)).to_contain_text(f"Endurance {last[winner]}")
    expect(hands.nth(1 - winner)).to_contain_text(f"Endurance {earlier[1 - winner]}, falling")
    expect(page.locator("#replay .told h3")).to_contain_text(f"Turn {len(transcript['turns'])} ")
    page.keyboard.press("Escape")
    page.get_by_role("button", name="Log", exact=True).click()
    expect(page.locator("#sheet")).to_contain_text(MARKUP)
    assert page.locator("img:not(.drawing)").count() == 0


def test_a_whole_duel_between_two_phones(sit):
    seats = sit("human", rules="classic", **PHONE)
    while not (state := seats[0].state())["over"]:
        seats[state["active"]].move(passive=state["step"] == "defend")
    first, second = (seat.transcript() for seat in seats)
    judge(first)
    assert first == second
    verdicts = [seat.page.locator(".verdict").inner_text() for seat in seats]
    assert verdicts[first["winner"]] == "Victory"
    assert sorted(verdicts) == ["Defeat", "Victory"]
    assert seats[0].page.evaluate("document.documentElement.scrollWidth") == 375


def test_a_turn_by_keyboard_alone(sit):
    seat, other = mover_first(sit("human", attribute=5))
    page, state = seat.page, seat.state()

    def reach(selector, key):
        for _ in range(40):
            if page.locator(f"{selector}:focus").count():
                return
            page.keyboard.press(key)
        pytest.fail(f"{key} never reaches {selector}")

    attack = next(e["card"] for e in state["hand"] if f"play {e['card']} power" in e["actions"])
    reach(".held", "Tab")
    reach(f'[data-key="card {attack}"]', "ArrowRight")
    page.keyboard.press("Enter")
    reach(f'[data-key="play {attack} power"]', "Tab")
    page.keyboard.press("Enter")

    expect(page.locator("#prompt")).to_contain_text("Waiting for")
    expect(page.locator(".held:focus")).to_have_count(1)
    told = f"Power Attack: {state['cards'][attack]['name']}."
    expect(other.page.locator("#announcer")).to_contain_text(told)
    struck = other.page.locator("#target .square").nth(state["cards"][attack]["squares"][0] - 1)
    expect(struck.locator(".mark-strike")).to_be_visible()
    expect(other.page.locator("#target .squares .mark-strike")).to_have_count(1)


def test_a_first_time_player_on_a_phone_gets_a_guide_a_hint_and_reasons(sit):
    seat, _ = mover_first(sit("human", attribute=5, **PHONE))
    page, state = seat.page, seat.state()
    expect(page.locator("#guide [aria-current]")).to_contain_text("Attack")
    page.get_by_role("button", name="Hide guide").tap()
    page.reload()
    expect(page.locator("#hand")).to_be_visible()
    expect(page.locator("#guide")).to_be_hidden()
    page.get_by_role("button", name="Guide", exact=True).tap()
    expect(page.locator("#guide")).to_be_visible()

    barred = next(entry for entry in state["hand"] if not entry["actions"])
    seat.control(f"card {barred['card']}").tap()
    expect(page.locator("#why-not")).to_contain_text(barred["why_not"], ignore_case=True)
    expect(page.locator("#moves button")).to_have_text(["Don’t attack", "Hint"])
    seat.control("hint").tap()
    expect(page.locator("#moves .hinted")).to_be_in_viewport()


def test_a_double_click_sends_one_move_and_discards_go_together(sit):
    seat, other = mover_first(sit("human", attribute=5))
    state, sent = seat.state(), []
    for each in (seat, other):
        each.page.on("request", lambda r: r.post_data and sent.append(r.post_data_json["actions"]))
    attack = next(e["card"] for e in state["hand"] if f"play {e['card']} power" in e["actions"])
    seat.control(f"card {attack}").click()
    seat.control(f"play {attack} power").dblclick()
    other.moved_on(state)
    # The pause lets the next step's "Don't attack" appear under the pointer.
    other.control("pass").dblclick(delay=300)
    expect(other.page.locator("#me .wound")).to_have_text("−4")
    assert sent == [[f"play {attack} power"], ["pass"]]

    while other.state()["step"] != "discard":
        other.move(passive=True)
    expect(other.control("discard")).to_be_disabled()
    due = other.state()["discards_due"]
    other.move()
    assert len(sent[-1]) == due > 1


def test_a_damaged_duel_is_told_in_words(stopped_server, browser):
    shutil.copy(Path(__file__).parents[1] / "frozen" / "duels-1.sqlite", stopped_server.data)
    with closing(sqlite3.connect(stopped_server.data)) as database, database:
        database.execute("UPDATE duels SET saved = '{'")
    with browser.new_page() as page:
        page.goto(f"{stopped_server.start().url}/table/seat-a")
        expect(page.locator("#connection")).to_contain_text("closed: the saved duel is damaged")


def test_a_move_whose_answer_is_lost_is_made_once(sit):
    seat, _ = mover_first(sit("human", attribute=5))
    page, statuses = seat.page, []

    def lose_the_answer(route):
        route.fetch()
        route.abort("connectionreset")

    page.route("**/moves", lose_the_answer, times=1)
    page.on("response", lambda r: r.url.endswith("/moves") and statuses.append(r.status))
    with page.expect_response("**/moves"):
        seat.control("pass").click()
    expect(page.locator("#connection")).to_be_empty()
    expect(page.locator("#prompt")).to_have_text("Choose 1 card to discard.")
    assert statuses == [409]
    expect(page.locator("#moves")).not_to_have_attribute("aria-busy", "true")
