"""Which colour, portrait and look is whose."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from os.path import isfile  # unlike Path, it raises nothing for a name that is too long

from swordmaster.files.errors import InputError, quoted, suggest
from swordmaster.files.messages import option
from swordmaster.files.names import slug
from swordmaster.operations.printout.options import PerFighter, PrintOptions
from swordmaster.printing.appearance import Appearance, read_appearance
from swordmaster.printing.layout import LOOK_NAMES
from swordmaster.printing.pictures import Picture, read_picture


def appearances(choices: PrintOptions, names: Sequence[str]) -> list[Appearance]:
    """One for each fighter."""
    colours = _dealt(option("colour"), choices.colour, names)
    portraits = _dealt(option("portrait"), choices.portrait, names)
    looks = _dealt(option("look"), choices.look, names)
    if [name for name, _ in _pairs(choices.look)] == [None]:  # one look suits the whole cast
        looks = dict.fromkeys(range(len(names)), looks[0])
    pictures = tuple(_pictures(choices))
    return [
        replace(
            read_appearance(colours.get(seat), portraits.get(seat)),
            look=read_look(looks.get(seat, LOOK_NAMES[0])),
            pictures=pictures,
        )
        for seat in range(len(names))
    ]


def read_look(given: str) -> str:
    if slug(given) not in LOOK_NAMES:
        fix = "give each fighter's look by itself" if "," in given else suggest(given, LOOK_NAMES)
        raise InputError(f"unknown look {quoted(given)}; {fix}")
    return slug(given)


def _pictures(choices: PrintOptions) -> Iterator[tuple[str, Picture]]:
    for card, path in _pairs(choices.picture):
        if card is None:
            raise InputError(option("picture") + f": {quoted(path)} names no card; write CARD=FILE")
        yield slug(card), read_picture(path)


def appearance_files(choices: PrintOptions) -> list[str]:
    """The font and the pictures: inputs, never outputs."""
    portraits = [value for _, value in (*_pairs(choices.portrait), *_pairs(choices.picture))]
    return [*portraits, str(choices.font)] if choices.font else portraits


def _pairs(given: PerFighter) -> list[tuple[str | None, str]]:
    """Each value, after the name that it is for, if it has one."""
    if isinstance(given, Mapping):
        return [(name, str(value)) for name, value in given.items()]
    values = given if isinstance(given, Sequence) and not isinstance(given, str) else [given]
    pairs: list[tuple[str | None, str]] = []
    for text in map(str, values):
        name, sign, value = text.partition("=")
        pairs.append((name, value) if sign and not isfile(text) else (None, text))  # noqa: PTH113
    return pairs


def _dealt(what: str, given: PerFighter, names: Sequence[str]) -> dict[int, str]:
    """By seat. Values with no name go, in order, to the fighters who are not named."""
    pairs = _pairs(given)
    if len(pairs) > len(names):
        raise InputError(
            "there are more " + what + f" values ({len(pairs)}) than fighters ({len(names)}); "
            "give at most one for each"
        )
    dealt: dict[int, str] = {}
    for name, value in pairs:
        if name is not None:
            free = [seat for seat in _seats(what, name, names) if seat not in dealt]
            if not free:
                raise InputError(what + f": is given twice for {quoted(name)}; keep one")
            dealt[free[0]] = value
    left = [seat for seat in range(len(names)) if seat not in dealt]
    return dealt | dict(zip(left, (value for name, value in pairs if name is None), strict=False))


def _seats(what: str, name: str, names: Sequence[str]) -> list[int]:
    """Those of that name, or else the one whose name has that word in it."""
    if whole := [n for n, each in enumerate(names) if (slug(each) or each) == (slug(name) or name)]:
        return whole
    partly = [n for n, each in enumerate(names) if slug(name) in slug(each).split("-")]
    if len(partly) == 1:
        return partly
    fix = suggest(name, [names[n] for n in partly] or names)
    raise InputError(what + f": no fighter is named {quoted(name)}; {fix}")
