"""Printing, as whole processes: each look beside protograf, and thirty decks beside three."""

import argparse
import json
import os
import sys
import tempfile
from contextlib import chdir
from pathlib import Path
from statistics import median

from measuring import MARA, report, run_process, swordmaster
from pypdf import PdfReader

from swordmaster.cards.catalog import load_rules, standard_cards
from swordmaster.cards.text import rules_text
from swordmaster.printing.duel.scenes import LOOKS

# The peer's cards are a frame, a name and the rules text. Ours have their pictures too.
PEER = """
import json
from protograf import *
Create(filename="peer.pdf", paper="A4", margin=0.5)
Data(data_list=[["Name", "Text"], *json.load(open("cards.json"))])
Deck(cards=COUNT, width=6.35, height=8.89)
Card("*", rectangle(x=0.3, y=0.3, width=5.75, height=8.3))
Card("*", text(text=T("{{ Name }}"), x=3.2, y=1, font_size=12))
Card("*", text(text=T("{{ Text }}"), x=0.6, y=5, width=5.2, height=3.4, wrap=True, font_size=8))
Save()
"""


def beside_peer(python, look):
    """Two sets with 16 more cards and the reference cards, against as many of the peer's."""
    Path("ada.toml").write_text(
        'name = "Ada"\nstrength = 3\nagility = 3\nstamina = 3\n[skills]\ndodge = 4\nmelee = 4\n'
    )
    words = ("print", "ada.toml", "--look", look, "-o", "ours.pdf")
    swordmaster(*words)
    pages = PdfReader("ours.pdf").pages
    count = sum(page.get_contents().get_data().count(b" Do") for page in pages)
    cards = [[card.name, rules_text(card, load_rules())] for card in standard_cards().values()]
    Path("cards.json").write_text(json.dumps((cards * 2)[:count]))
    Path("peer.py").write_text(PEER.replace("COUNT", str(count)))
    # Turn about, so that both meet the same load on the machine.
    runs = [(swordmaster(*words), run_process(python, "peer.py")) for _ in range(12)][1:]
    ours, theirs = (median(run.seconds for run in side) for side in zip(*runs, strict=True))
    assert len(PdfReader("peer.pdf").pages) == len(pages)
    report(f"{count} cards, {look}", ours, "s")
    report("  size", Path("ours.pdf").stat().st_size / 1000, "KB", under=300)
    report("  as many text cards by protograf", theirs, "s")
    gain = median(peer.seconds / own.seconds for own, peer in runs)
    report("  ours is faster by", gain, "×", at_least=3)


def many_decks():
    sheets = [Path(f"fighter-{number}.toml") for number in range(30)]
    for sheet in sheets:
        sheet.write_text(Path(MARA).read_text().replace("Mara Voss", sheet.stem))
    three, thirty = (swordmaster("print", *sheets[:n], "-o", f"{n}.pdf") for n in (3, 30))
    report("three decks", three.seconds, "s")
    report("  size", Path("3.pdf").stat().st_size / 1000, "KB")
    report("thirty decks", thirty.seconds, "s")
    report("  beside three", thirty.seconds / three.seconds, "×", under=10)
    report("  peak memory", thirty.megabytes, "MB", under=300)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer-python", default=sys.executable, help="one that has protograf")
    python = Path(parser.parse_args().peer_python).absolute()
    with tempfile.TemporaryDirectory() as scratch, chdir(scratch):
        # Both sides run from bytecode, as installed packages do; a first run makes it.
        os.environ |= {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": scratch}
        for look in LOOKS:
            beside_peer(python, look)
        many_decks()


if __name__ == "__main__":
    main()
