"""The Workshop's slow work, for the pressroom. Only its worker loads what the jobs import."""

from collections.abc import Sequence
from typing import TYPE_CHECKING, NamedTuple

from swordmaster.cards.rules import RuleSet
from swordmaster.printing.layout import Layout
from swordmaster.web.workshop_decks import Table, legal_deck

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


def odds(tables: tuple[Table, Table], rules: RuleSet) -> Table:
    """Each fighter's chance, with the steady bot playing both."""
    from swordmaster.engine.duel.matchup import Matchup
    from swordmaster.engine.duel.seating import seat_bot
    from swordmaster.engine.duel.simulation import simulate_matchup
    from swordmaster.engine.summary import wilson

    a, b = (legal_deck(table, rules) for table in tables)
    duels = min(ODDS_DUELS, _CARDS_DEALT // (a.size + b.size))
    bots = seat_bot("steady"), seat_bot("steady")
    summary = simulate_matchup(Matchup.of(a, b, rules), bots, duels, ODDS_SEED, jobs=1)
    return {
        "duels": duels,
        "mean_turns": summary.mean_turns,
        "draws": summary.draws / duels,
        "chances": [{"rate": won / duels, "interval": wilson(won, duels)} for won in summary.wins],
    }


def deck_pdf(table: Table, rules: RuleSet, layout: Layout) -> Pdf:
    from swordmaster.printing.duel import deck_stack

    deck = legal_deck(table, rules)
    return _pdf(deck.name, [deck_stack(deck, rules)], layout)


def fencing_pdf(layout: Layout) -> Pdf:
    from swordmaster.engine.fencing.options import read_options
    from swordmaster.stacks.fencing import fencing_stacks

    return _pdf("Fencing", fencing_stacks(read_options()), layout)


def dirllar_pdf(layout: Layout) -> Pdf:
    from swordmaster.engine.dirllar.rules import load_rules
    from swordmaster.engine.dirllar.table import load_table
    from swordmaster.stacks.dirllar import dirllar_stacks

    return _pdf("Dirllar", dirllar_stacks(load_rules(), load_table()), layout)


def _pdf(name: str, stacks: Sequence["Stack"], layout: Layout) -> Pdf:
    from swordmaster.printing.pdf import make_pdf

    printed = make_pdf(stacks, layout)
    return Pdf(name, printed.content, printed.warnings)
