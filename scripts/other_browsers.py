"""Play one whole duel in Firefox and one in WebKit, at a phone's width.

It needs Debian's firefox-esr and webkit2gtk-driver, `pip install selenium marionette-driver`, and a
display: run it under xvfb-run.
"""

import sys
import tempfile
import time
from contextlib import closing, contextmanager
from pathlib import Path

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from serving import Server

# Each call makes one step, as a player would, and tells how things stand.
STEP = """
const button = (name) => [...document.querySelectorAll("button")].find((b) => b.innerText === name);
const result = document.querySelector(".result"), commit = document.querySelector(".commit");
if (result) return "over: " + result.innerText.split("\\n").filter(Boolean)[1];
if (commit && document.documentElement.scrollHeight > innerHeight) return "failed: it scrolls";
const ready = commit?.getAttribute("aria-disabled") === "false";
const next = ready ? commit : button("Hint");
(button("Start the duel") ?? button("Play it anyway") ?? next)?.click();
return "playing";
"""


@contextmanager
def firefox():
    from marionette_driver.marionette import Marionette

    driver = Marionette(bin="/usr/bin/firefox-esr", headless=True, gecko_log="/dev/null")
    driver.start_session()
    driver.set_window_rect(width=450, height=760)
    try:
        yield driver.navigate, driver.execute_script
    finally:
        driver.quit(in_app=False)


@contextmanager
def webkit():
    from selenium.webdriver import WebKitGTK, WebKitGTKOptions, WebKitGTKService

    options = WebKitGTKOptions()
    options.binary_location = str(next(Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")))
    options.add_argument("--automation")
    with WebKitGTK(options=options, service=WebKitGTKService("/usr/bin/WebKitWebDriver")) as driver:
        driver.set_window_size(450, 760)
        yield driver.get, driver.execute_script


def play(browser, url):
    with browser() as (visit, run):
        visit(url)
        for _ in range(600):
            time.sleep(0.3)
            if (told := run(STEP)) != "playing":
                return told
    return "failed: the duel did not end"


def main():
    with tempfile.TemporaryDirectory() as folder, closing(Server(Path(folder)).start()) as server:
        results = {browser.__name__: play(browser, server.url) for browser in (firefox, webkit)}
    print(*(f"{name}: {told}" for name, told in results.items()), sep="\n")
    sys.exit(any(told.startswith("failed") for told in results.values()))


if __name__ == "__main__":
    main()
