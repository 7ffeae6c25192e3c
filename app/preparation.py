"""Getting ready for a game: deck files, one PDF, and the odds between the fighters."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import TYPE_CHECKING

from swordmaster.cards.rules import RuleSet
from swordmaster.deckbuilder.deck import Deck
from swordmaster.deckbuilder.deckfile import deck_file, deck_paths
from swordmaster.deckbuilder.fighters import Fighter
from swordmaster.files.errors import InputError
from swordmaster.files.reading import PathLike
from swordmaster.files.writing import check_outputs, write_files
from swordmaster.printing.duel import deck_stack
from swordmaster.printing.layout import Layout
from swordmaster.printing.pdf import Printed, make_pdf

if TYPE_CHECKING:
    from swordmaster.engine.summary import Summary

PDF_NAME = "cards.pdf"
MAX_PREPARED = 50
_DUELS_A_PAIR = range(1000, 20_001)
_DUELS_IN_ALL = 400_000


@dataclass(frozen=True)
class Prepared:
    decks: tuple[Deck, ...]
    deck_files: tuple[Path, ...]
    pdf: Path
    pages: int
    odds: Mapping[tuple[int, int], "Summary"]
    """For each pair of places in `decks`, the earlier one first and as fighter A."""
    warnings: tuple[str, ...]


def print_decks(fighters: Sequence[Fighter], rules: RuleSet, layout: Layout) -> Printed:
    return make_pdf([deck_stack(fighter.deck, rules) for fighter in fighters], layout)


def prepare(
    fighters: Sequence[Fighter],
    folder: Path,
    rules: RuleSet,
    layout: Layout,
    *,
    n: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    force: bool = False,
    spare: Iterable[PathLike] = (),
    progress: Callable[[int, int], None] | None = None,
) -> Prepared:
    """Nothing is written until all the work has succeeded. `spare` names further inputs."""
    if len(fighters) > MAX_PREPARED:
        raise InputError(
            f"{len(fighters)} fighters are over prep's limit of {MAX_PREPARED}; "
            "name fewer, or use build and print"
        )
    decks = tuple(fighter.deck for fighter in fighters)
    inputs = [*(fighter.source for fighter in fighters), *spare]
    paths = deck_paths(decks, folder)
    files: dict[Path, bytes | str] = {}
    for fighter, path in zip(fighters, paths, strict=True):
        if not fighter.lies_at(path):
            files |= deck_file(fighter.deck, path, force)
    pdf = folder / PDF_NAME
    check_outputs([*files, pdf], inputs)
    printed = print_decks(fighters, rules, layout)
    odds = _odds(decks, rules, n, seed, jobs, progress) if len(decks) > 1 else {}
    write_files(files | {pdf: printed.content}, inputs)
    return Prepared(decks, tuple(paths), pdf, printed.pages, odds, printed.warnings)


def _odds(
    decks: Sequence[Deck],
    rules: RuleSet,
    n: int | None,
    seed: int | None,
    jobs: int | None,
    progress: Callable[[int, int], None] | None,
) -> dict[tuple[int, int], "Summary"]:
    from swordmaster.engine.dice import seed_or_new
    from swordmaster.engine.duel.bots import BOTS
    from swordmaster.engine.duel.matchup import Matchup
    from swordmaster.engine.duel.simulation import simulate_matchup

    pairs, seed = list(combinations(range(len(decks)), 2)), seed_or_new(seed)
    if n is None:
        n = min(max(_DUELS_IN_ALL // len(pairs), _DUELS_A_PAIR[0]), _DUELS_A_PAIR[-1])
    odds = {}
    for a, b in pairs:
        matchup = Matchup.of(decks[a], decks[b], rules)
        odds[a, b] = simulate_matchup(matchup, (BOTS["steady"], BOTS["steady"]), n, seed, jobs)
        if progress:
            progress(len(odds), len(pairs))
    return odds
