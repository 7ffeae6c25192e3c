"""A hundred duels at once against `serve`, on loopback: how soon a move is answered.

Each player keeps one request waiting for news, as the page does, and thinks for 0.5 to 1.5 s
before each move. Half of the duels are against the steady bot, half between two people. All are
dealt before the clock starts, and one that ends is followed by a new one. Then the server is killed
and restarted, and every seat must find its duel as it was last confirmed.
"""

import asyncio
import gc
import json
import random
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections import deque
from contextlib import contextmanager

from measuring import ANSELM, MARA, report

import swordmaster

DUELS, SECONDS, THINKING = 100, 15, (0.5, 1.5)
DECKS = [swordmaster.build_deck(sheet).to_dict() for sheet in (MARA, ANSELM)]


@contextmanager
def server(folder):
    words = ["serve", "--port", "0", "--data", f"{folder}/duels.sqlite"]
    command = [sys.executable, "-m", "swordmaster", *words]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as process:
        try:
            yield int(re.search(r":(\d+)/", process.stdout.readline())[1])
        finally:
            process.kill()


class Client:
    """Bare HTTP with kept connections: a full client would use more processor than the server."""

    def __init__(self, port):
        self.port, self.idle = port, deque()

    async def ask(self, path, body=None):
        line = self.idle.popleft() if self.idle else None
        reader, writer = line or await asyncio.open_connection("127.0.0.1", self.port)
        method, content = ("POST", json.dumps(body)) if body else ("GET", "")
        writer.write(
            f"{method} {path} HTTP/1.1\r\nhost: 127.0.0.1\r\n"
            f"content-length: {len(content)}\r\n\r\n{content}".encode()
        )
        head = await reader.readuntil(b"\r\n\r\n")
        answer = await reader.readexactly(int(re.search(rb"content-length: (\d+)", head)[1]))
        self.idle.append((reader, writer))
        if head.split()[1] != b"200":
            raise SystemExit(f"refused: {answer.decode()}")
        return json.loads(answer) if b"application/json" in head else answer


class Evening:
    def __init__(self, port):
        self.ask, self.dice = Client(port).ask, random.Random(1)
        self.milliseconds, self.confirmed, self.pdfs = [], {}, 0

    async def play(self, with_pdfs):
        opponents = ["steady", "human"] * (DUELS // 2)
        work = [self.table(opponent, await self.deal(opponent)) for opponent in opponents]
        self.end = time.perf_counter() + SECONDS
        await asyncio.gather(*work, *([self.print_decks()] if with_pdfs else []))

    async def print_decks(self):
        while time.perf_counter() < self.end:
            await self.ask("/api/workshop/pdf", {"deck": DECKS[0]})
            self.pdfs += 1

    async def table(self, opponent, seats):
        await self.duel(seats)
        while time.perf_counter() < self.end:
            await self.duel(await self.deal(opponent))

    async def deal(self, opponent):
        dealt = await self.ask("/api/duels", {"decks": DECKS, "opponent": opponent})
        return [seat.replace("/table", "/api/seats") for seat in dealt["seats"] if seat]

    async def duel(self, seats):
        states = [await self.ask(seat) for seat in seats]
        while not states[0]["over"] and time.perf_counter() < self.end:
            state = states[states[0]["active"]]
            news = asyncio.gather(*(self.ask(f"{s}?after={state['version']}") for s in seats))
            await asyncio.sleep(self.dice.uniform(*THINKING))
            plays = [action for each in state["hand"] for action in each["actions"]]
            action = self.dice.choice(plays or state["other_actions"])
            move = {"version": state["version"], "actions": [action]}
            started = time.perf_counter()
            await self.ask(f"{seats[state['seat']]}/moves", move)
            self.milliseconds.append(1000 * (time.perf_counter() - started))
            states = await news
        self.confirmed.update(zip(seats, states, strict=True))


async def count_lost(port, confirmed):
    client = Client(port)
    return sum([await client.ask(seat) != state for seat, state in confirmed.items()])


def main():
    gc.disable()  # a pause of ours would be counted as the server's
    confirmed = {}
    with tempfile.TemporaryDirectory() as folder:
        with server(folder) as port:
            for with_pdfs in (False, True):
                evening = Evening(port)
                asyncio.run(evening.play(with_pdfs))
                confirmed |= evening.confirmed
                times = evening.milliseconds
                beside = f", beside {evening.pdfs} PDFs" if with_pdfs else ""
                report(f"{len(times):,} moves{beside}: median", statistics.median(times), "ms")
                report("  95th percentile", statistics.quantiles(times, n=20)[-1], "ms", under=50)
        with server(folder) as port:
            lost = asyncio.run(count_lost(port, confirmed))
    report(f"seats changed by a kill and restart, of {len(confirmed)}", lost, under=1)


if __name__ == "__main__":
    main()
