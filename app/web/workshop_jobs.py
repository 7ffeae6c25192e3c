"""The Workshop's slow work, for the job worker, which alone loads what the jobs import."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import TYPE_CHECKING, NamedTuple

from swordmaster.engine.summary import wilson
from swordmaster.operations.duels import simulate
from swordmaster.operations.fighters import FighterLoader
from swordmaster.operations.options import read_options
from swordmaster.operations.printout.options import PrintOptions
from swordmaster.printing.layout import Layout
from swordmaster.web.workshop_decks import Json, deck_of, set_up

if TYPE_CHECKING:
    from swordmaster.printing.face import Stack

ODDS_SEED = 1
"""Always the same, so that a swap taken back brings the same odds back."""
ODDS_DUELS = 20_000
_CARDS_DEALT = 4_000_000  # bigger decks make longer duels, so they get fewer


class Pdf(NamedTuple):
    name: str
    content: bytes
    warnings: tuple[str, ...]


def odds(decks: tuple[Json, Json], rules: str) -> Json:
    """Each fighter's chance, with the steady bot playing both."""
    matchup = set_up(decks, rules)
    duels = min(ODDS_DUELS, _CARDS_DEALT // sum(deck.size for deck in matchup.decks))
    summary = simulate(matchup, ("steady", "steady"), n=duels, seed=ODDS_SEED, jobs=1)
    return {
        "duels": duels,
        "mean_turns": summary.mean_turns,
        "draws": summary.draws / duels,
        "chances": [{"rate": won / duels, "interval": wilson(won, duels)} for won in summary.wins],
    }


def deck_pdf(table: Json, rules: str, layout: Layout) -> Pdf:
    from swordmaster.operations.printout.duel import print_fighters

    deck, choices = deck_of(table), PrintOptions(paper=layout.paper, backs=layout.backs)
    with TemporaryDirectory() as folder:
        file = Path(folder, "cards.pdf")
        saved, _ = print_fighters(FighterLoader(read_options(rules)), [deck], file, choices)
        return Pdf(deck.name, file.read_bytes(), saved.warnings)


def fencing_pdf(layout: Layout) -> Pdf:
    from swordmaster.engine.fencing import options
    from swordmaster.games.fencing.cards import fencing_stacks

    return _pdf("Fencing", fencing_stacks(options.read_options()), layout)


def dirllar_pdf(layout: Layout) -> Pdf:
    from swordmaster.engine.dirllar.rules import load_rules
    from swordmaster.engine.dirllar.table import load_table
    from swordmaster.games.dirllar.cards import dirllar_stacks

    return _pdf("Dirllar", dirllar_stacks(load_rules(), load_table()), layout)


def _pdf(name: str, stacks: Sequence["Stack"], layout: Layout) -> Pdf:
    from swordmaster.printing.pdf import make_pdf

    printed = make_pdf(stacks, layout)
    return Pdf(name, printed.content, printed.warnings)
