import os
import re
import shutil
import signal
import subprocess
import sys

import pytest
from staged import stage

BROWSERS = ("chromium", "chromium-browser", "google-chrome")


class Server:
    """`swordmaster serve` in a process of its own, on loopback. A restart keeps its address."""

    def __init__(self, folder, *options):
        self.data, self.log = folder / "duels.sqlite", folder / "errors.txt"
        self.options, self.port, self.process = options, 0, None

    def start(self):
        words = ["serve", "--port", str(self.port), "--data", str(self.data), *self.options]
        with self.log.open("a") as log:
            self.process = subprocess.Popen(
                [sys.executable, "-m", "swordmaster", *words],
                stdout=subprocess.PIPE,
                stderr=log,
                text=True,
                cwd=self.data.parent,
                start_new_session=True,
            )
        address = re.search(r"http://127\.0\.0\.1:(\d+)", self.process.stdout.readline())
        assert address, self.log.read_text()
        self.url, self.port = address[0], int(address[1])
        self.chronicle = self.process.stdout.readline().split()[-1]
        return self

    def interrupt(self):
        """Ctrl-C, which reaches the worker too. Returns the exit status and what was printed."""
        os.killpg(self.process.pid, signal.SIGINT)
        printed, _ = self.process.communicate(timeout=20)
        return self.process.returncode, printed + self.log.read_text()

    def kill(self):
        if self.process and self.process.returncode is None:
            self.process.kill()
            self.process.communicate(timeout=60)  # the pipe closes once the worker has left too

    def restart(self):
        self.kill()
        return self.start()


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    shared = Server(tmp_path_factory.mktemp("server"))
    stage(shared.data)
    try:
        yield shared.start()
    finally:
        shared.kill()
    assert "Traceback" not in shared.log.read_text()


@pytest.fixture
def stopped_server(tmp_path):
    """A server that the test may start, kill and restart."""
    own = Server(tmp_path)
    yield own
    own.kill()


@pytest.fixture
def own_server(stopped_server):
    return stopped_server.start()


@pytest.fixture(scope="session")
def browser():
    found = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, BROWSERS)), None)
    if not found:
        give_up = pytest.fail if os.environ.get("SWORDMASTER_NEEDS_BROWSER") else pytest.skip
        give_up("the browser tests need Chromium; install it, or set CHROMIUM to its path")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(
            executable_path=found, args=["--disable-background-networking"]
        )
        yield chromium
        chromium.close()


@pytest.fixture
def visit(browser):
    """Open an address in a browser of its own. No page may throw, or break its content policy."""
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    contexts, faults = [], []

    def visit(url, size=(1366, 650), beside=None, stored=None, **options):
        if not beside:
            viewport = dict(zip(("width", "height"), size, strict=True))
            origin = {"origin": re.match(r"http://[^/]+", url)[0]}
            origin["localStorage"] = [{"name": k, "value": v} for k, v in (stored or {}).items()]
            state = {"cookies": [], "origins": [origin]}
            contexts.append(browser.new_context(viewport=viewport, storage_state=state, **options))
        page = (beside.context if beside else contexts[-1]).new_page()
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", lambda said: "Security Policy" in said.text and faults.append(said.text))
        page.on("dialog", lambda dialog: (faults.append(dialog.message), dialog.accept()))
        page.goto(url)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert faults == []
