import re
import tomllib

import pytest
from playwright.sync_api import expect
from pypdf import PdfReader

ADA = "Name: Ada\nStrength 3, Dexterity 3, Stamina 2, Dodge 2, Melee 3, Brawl 5"
ROSTER = "name,strength,agility,stamina,dodge,melee\nBo,2,2,2,1,1\nCy,4,99,3,1,1\nDi,5,4,3,2,2\n"
COMPILING = 240_000


@pytest.fixture
def page(browser, server):
    """The Workshop, which must neither fail, break its policy, nor ask anyone else for anything."""
    context = browser.new_context(permissions=["clipboard-read", "clipboard-write"])
    page, faults, asked = context.new_page(), [], []
    page.on("pageerror", lambda error: faults.append(error))
    page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
    context.on("request", lambda request: asked.append(request.url.removeprefix("blob:")))
    expect.set_options(timeout=30_000)
    page.goto(server.url)
    expect(page.locator("#legality")).to_have_text("Legal")
    yield page
    context.close()
    assert not faults
    assert asked and all(url.startswith(f"{server.url}/") for url in asked)


def paste(page, text):
    page.evaluate("text => navigator.clipboard.writeText(text)", text)
    page.focus("#sheet")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("ControlOrMeta+v")


def downloaded(page, button):
    with page.expect_download(timeout=COMPILING) as coming:
        page.get_by_role("button", name=button).click()
    return coming.value


def odds(page):
    expect(page.locator("#chance-0")).to_contain_text("%", timeout=COMPILING)
    return page.inner_text("#corner-0 .chance")


def test_paste_swap_reload_and_download(page):
    paste(page, ADA)
    # Two sets of 16 core cards, 2 dodges and 3 maneuvers; Endurance is 2 × (3 + 3 + 2).
    expect(page.locator("#deck-size")).to_have_text("Legal · 42 cards · Endurance 16")
    before = odds(page)
    rate, low, high = map(float, re.findall(r"[\d.]+", before))
    assert low < rate < high

    page.get_by_role("button", name="One more Back Away").click()
    expect(page.locator("#verdict")).to_contain_text("5 dodges; 2 sets × Dodge 2 allow 4: remove 1")
    expect(page.locator("#odds")).to_have_text("The odds need two legal decks.")
    page.click("#pdf")
    expect(page.locator("#notice")).to_contain_text("Ada's deck is not legal")
    page.get_by_role("button", name="One fewer Duck").click()
    expect(page.locator("#legality")).to_have_text("Legal")
    after = odds(page)
    assert after != before

    page.reload()
    expect(page.locator("#copies-back-away")).to_have_text("× 1")
    assert odds(page) == after
    file = downloaded(page, "Download deck")
    cards = tomllib.loads(file.path().read_text(encoding="utf-8"))["cards"]
    assert (file.suggested_filename, cards["back-away"], cards["duck"]) == ("ada.deck.toml", 1, 0)
    pages = PdfReader(downloaded(page, "Download PDF").path()).pages
    text = " ".join(each.extract_text() for each in pages)
    assert len(pages) == 5  # 42 cards and 2 for reference, 9 to a page
    assert "Ada" in text and "Back Away" in text and "Duck" not in text

    page.click("#corner-1")
    page.set_input_files("#file", file.path())
    expect(page.locator("#corner-1 .name")).to_have_text("Ada")
    expect(page.locator("#copies-back-away")).to_have_text("× 1")


def test_a_name_stays_text_all_the_way_to_the_links(page, server):
    name = "<img src=x onerror=alert(1)>"
    paste(page, f'name = "{name}"\nstrength = 3\nagility = 3\nstamina = 3')
    expect(page.locator("#deck-title")).to_have_text(f"{name}'s deck")
    page.click("#duel-friend")
    expect(page.locator("#seats")).to_contain_text(f"Your seat: {name}")
    expect(page.locator("#loopback")).to_be_visible()
    assert page.locator("img[onerror], img[src=x]").count() == 0
    mine, theirs = (each.input_value() for each in page.locator("#seats input").all())
    assert mine != theirs and theirs.startswith(f"{server.url}/table/")
    page.get_by_role("button", name="Copy").last.click()
    expect(page.locator("#seats")).to_contain_text("Copied")
    assert page.evaluate("navigator.clipboard.readText()") == theirs


def test_a_dropped_roster_and_the_keyboard_on_a_phone(page):
    page.set_viewport_size({"width": 360, "height": 740})
    dropped = page.evaluate_handle(
        "t => { const d = new DataTransfer(); d.items.add(new File([t], 'us.csv')); return d }",
        ROSTER,
    )
    page.dispatch_event(".drop", "drop", {"dataTransfer": dropped})
    expect(page.locator("#name")).to_have_value("Bo")
    page.select_option("#roster", label="Cy (faulty)")
    expect(page.locator("#sheet-error")).to_contain_text("Agility is 99")
    page.select_option("#roster", label="Di")
    expect(page.locator("#deck-size")).to_contain_text("Endurance 24")

    page.get_by_role("slider", name="Strength").focus()
    for key in ("ArrowRight", "ArrowRight", "Tab", "1"):
        page.keyboard.press(key)
    expect(page.locator("#deck-size")).to_contain_text("Endurance 22")  # 2 × (7 + 1 + 3)
    page.click("summary")
    page.locator("#dots-brawl .dot").nth(4).click()
    page.get_by_label("Approve Brawl").check()
    expect(page.locator("#groups")).to_contain_text("Brawl cards")
    page.get_by_label("Approve Brawl").uncheck()
    expect(page.locator("#groups")).not_to_contain_text("Brawl cards")
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    page.click("#duel-bot")
    page.wait_for_url("**/table/*")


def test_homebrew_is_drawn_and_can_be_put_back(page):
    paste(
        page,
        'sets = 2\n[character]\nname = "Eve"\nstrength = 2\nagility = 2\nstamina = 2\n'
        '[cards]\ntumble = 1\n[[homebrew]]\nname = "Tumble"\nkind = "dodge"\nsquares = [1, 2]',
    )
    expect(page.locator("#verdict")).to_contain_text("0 of each core card")
    expect(page.get_by_alt_text("Tumble, dodge on 1, 2")).to_have_js_property("naturalWidth", 360)
    for button, copies in (("One fewer Tumble", "× 0"), ("One more Tumble", "× 1")):
        with page.expect_response("**/check"):
            page.get_by_role("button", name=button).click()
        expect(page.locator("#copies-tumble")).to_have_text(copies)
    page.click("#refill")
    expect(page.locator("#legality")).to_have_text("Legal")
