"""Getting ready for a game: deck files, the cards, and the odds between the fighters."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from math import comb
from pathlib import Path
from typing import TYPE_CHECKING

from swordmaster.cards.rules import RuleSet
from swordmaster.deckbuilder.deck import Deck
from swordmaster.deckbuilder.deckfile import deck_file, deck_paths
from swordmaster.deckbuilder.fighters import Fighter
from swordmaster.files.errors import InputError
from swordmaster.files.reading import PathLike
from swordmaster.files.writing import check_outputs, write_files
from swordmaster.printout.choices import Choices
from swordmaster.printout.dressing import dress_files, dresses
from swordmaster.printout.duel import extra_pdf, pull_lists, save_decks
from swordmaster.printout.output import Progress, check_place, unwatched

if TYPE_CHECKING:
    from swordmaster.engine.summary import Summary

MAX_PREPARED = 50
_DUELS_A_PAIR = range(1000, 20_001)
_DUELS_IN_ALL = 400_000


@dataclass(frozen=True)
class Prepared:
    decks: tuple[Deck, ...]
    deck_files: tuple[Path, ...]
    cards: Path
    """A PDF, or a folder of images."""
    pages: int
    """Or how many images."""
    other_files: tuple[Path, ...]
    """The pull lists and the extras."""
    odds: Mapping[tuple[int, int], "Summary"]
    """For each pair of places in `decks`, the earlier one first and as fighter A."""
    warnings: tuple[str, ...]


def prepare(
    fighters: Sequence[Fighter],
    folder: Path,
    rules: RuleSet,
    choices: Choices,
    *,
    shared: bool = False,
    extras: Sequence[str] = (),
    n: int | None = None,
    seed: int | None = None,
    jobs: int | None = None,
    force: bool = False,
    spare: Iterable[PathLike] = (),
    progress: Progress = unwatched,
) -> Prepared:
    """Nothing is written until the duels and the drawing succeed. `spare` names more inputs."""
    if len(fighters) > MAX_PREPARED:
        raise InputError(
            f"{len(fighters)} fighters are over prep's limit of {MAX_PREPARED}; "
            "name fewer, or use build and print"
        )
    decks = tuple(fighter.deck for fighter in fighters)
    inputs = [*(fighter.source for fighter in fighters), *spare, *dress_files(choices)]
    paths = deck_paths(decks, folder)
    files: dict[Path, bytes | str] = {}
    for fighter, path in zip(fighters, paths, strict=True):
        if not fighter.lies_at(path):
            files |= deck_file(fighter.deck, path, force)
    cards = folder / ("cards" if choices.makes_folder else "cards.pdf")
    check_place(cards, choices.makes_folder, inputs)
    dresses(choices, [deck.name for deck in decks])  # a wrong one need not wait for the duels
    printed = {name: extra_pdf(name, decks, rules, choices, shared) for name in extras}
    others = {folder / f"{name}.pdf": each.content for name, each in printed.items()}
    if shared and decks:
        others[folder / "pull-lists.txt"] = pull_lists(decks).encode()
    check_outputs([*files, *others], inputs)
    odds = _odds(decks, rules, n, seed, jobs, progress) if len(decks) > 1 else {}
    saved = save_decks(
        fighters, rules, cards, choices, shared=shared, inputs=inputs, progress=progress
    )
    write_files(files | others, inputs)
    warnings = (*saved.warnings, *(text for each in printed.values() for text in each.warnings))
    return Prepared(decks, tuple(paths), cards, saved.pages, tuple(others), odds, warnings)


def _odds(
    decks: Sequence[Deck],
    rules: RuleSet,
    n: int | None,
    seed: int | None,
    jobs: int | None,
    progress: Progress,
) -> dict[tuple[int, int], "Summary"]:
    from swordmaster.engine.dice import seed_or_new
    from swordmaster.studies.tournament_pairs import all_pairs

    if n is None:
        n = min(max(_DUELS_IN_ALL // comb(len(decks), 2), _DUELS_A_PAIR[0]), _DUELS_A_PAIR[-1])
    return all_pairs(decks, rules, n, seed_or_new(seed), jobs, progress)
