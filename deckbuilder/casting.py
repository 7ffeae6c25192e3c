"""From a command's arguments to its fighters: who is picked, and whom each option is meant for."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import chain

from swordmaster.deckbuilder.builder import BuildOptions
from swordmaster.deckbuilder.entries import Entry, entries_in
from swordmaster.deckbuilder.fighters import Fighter, built, checked_fighter, kept, not_a_deck
from swordmaster.deckbuilder.picking import answers_to, named, picked, some_names
from swordmaster.deckbuilder.sheets.findings import Sheet
from swordmaster.deckbuilder.sheets.settling import NO_FLAGS, Flags
from swordmaster.deckbuilder.wording import counted
from swordmaster.files.errors import InputError, SwordmasterError, quoted, together
from swordmaster.files.names import slug
from swordmaster.files.reading import PathLike

_FROM_FLAGS = Entry("command line", Sheet("trait flags", None, ()))


@dataclass
class Casting:
    """One command's search for its fighters. The notes and errors gather as it goes."""

    options: BuildOptions
    picks: list[str] = field(default_factory=list)
    """Those not yet used."""
    flags: Flags = NO_FLAGS
    owners: Sequence[PathLike] = ()
    """The sheets of the characters whom decks are for."""
    notes: list[str] = field(default_factory=list)
    errors: list[SwordmasterError] = field(default_factory=list)
    _opened: dict[str, list[Entry]] = field(default_factory=dict)

    def several(self, arguments: Sequence[PathLike], old: PathLike | None = None) -> list[Fighter]:
        """All who are picked and can be used. Those who cannot are left in `errors`."""
        owners = [self._one(sheet) for sheet in self.owners]
        groups = [self._open(each) for each in arguments or ([old] if old else [])]
        entries = picked(self.picks, groups, _unread(chain(*groups)))
        if not entries and not self.flags:
            raise InputError(
                "no fighter is given; name a sheet, or give the traits, as in "
                "--name Thug --strength 3 --agility 2 --stamina 3 --melee 2"
            )
        entries = entries or [_FROM_FLAGS]
        self._check_flags(entries)
        earlier = self._earlier(entries, old) if old else [None] * len(entries)
        found = []
        for entry, owner, before in zip(entries, _paired(entries, owners), earlier, strict=True):
            try:
                found.append(self._fighter(entry, self.flags, owner, before))
            except SwordmasterError as error:
                self.errors.append(error)
        return found

    def seats(self, arguments: Sequence[PathLike | None]) -> list[Fighter]:
        """One fighter for each argument. None stands for the one whom the flags describe."""
        entries = [_FROM_FLAGS if each is None else self._one(each) for each in arguments]
        owners = _paired(entries, [self._one(sheet) for sheet in self.owners])
        self._check_picks_are_used(entries)
        if None not in arguments:
            self._check_flags(entries)
        flags = [
            self.flags if each is None or len(entries) == 1 else NO_FLAGS for each in arguments
        ]
        return [self._fighter(*each) for each in zip(entries, flags, owners, strict=True)]

    def unchecked(self, argument: PathLike) -> Fighter:
        """One deck, legal or not."""
        entry, owners = self._one(argument), [self._one(sheet) for sheet in self.owners]
        if not entry.is_deck:
            raise not_a_deck(entry)
        self._check_picks_are_used([entry, *owners])
        return self._noted(kept(entry, self.options, self.flags, _paired([entry], owners)[0]))

    @property
    def sources(self) -> set[str]:
        """Every file that was read, picked or not: none may be written over."""
        return {entry.source for entries in self._opened.values() for entry in entries}

    def raise_errors(self) -> None:
        if self.errors:
            raise together(self.errors)

    def _open(self, argument: PathLike) -> list[Entry]:
        """Each is read once, so that standard input can be named twice."""
        if str(argument) not in self._opened:
            self._opened[str(argument)] = entries_in(argument, self.options.homebrew, self.notes)
        return self._opened[str(argument)]

    def _one(self, argument: PathLike) -> Entry:
        entries = self._open(argument)
        if len(entries) > 1 and self.picks:
            entries = named(self.picks.pop(0), entries, _unread(entries))
            if len(entries) > 1:
                places = " or ".join(f'--pick "{e.place or e.source}"' for e in entries[:3])
                raise InputError(f"{argument}: several are named {entries[0].name}; use {places}")
        if len(entries) > 1:
            raise InputError(
                f"{argument}: holds {len(entries)} fighters where one is needed; "
                f"add --pick NAME, with one of: {some_names(entries)}"
            )
        if isinstance(entries[0].content, InputError):
            raise entries[0].content
        return entries[0]

    def _check_picks_are_used(self, entries: list[Entry]) -> None:
        for pick in self.picks:
            if not any(answers_to(entry, pick) for entry in entries):
                raise InputError(
                    f"--pick {quoted(pick)} is left over; give one --pick for each argument that "
                    f"holds several fighters (here are {some_names(entries)})"
                )

    def _check_flags(self, entries: list[Entry]) -> None:
        if self.flags and len(entries) > 1:
            raise InputError(
                f"the trait flags describe one fighter, and here are {len(entries)}; build that "
                "one alone (`swordmaster build SHEET [--pick NAME] FLAGS -o FOLDER`), "
                "then name the deck file"
            )

    def _earlier(self, entries: list[Entry], old: PathLike) -> list[Entry | None]:
        """Each fighter's old deck: by name, unless there is just one of each."""
        decks = self._open(old)
        if len(decks) == len(entries) == 1:
            return [decks[0]]
        for deck in decks:
            if isinstance(deck.content, InputError):
                raise deck.content
        by_name: dict[str, list[Entry]] = {}
        for deck in decks:
            if deck.is_deck:
                by_name.setdefault(slug(deck.name), []).append(deck)
        found: list[Entry | None] = []
        for entry in entries:
            namesakes = by_name.get(slug(entry.name), [])
            if len(namesakes) > 1:
                raise InputError(f"--from: {old} holds several decks for {entry.name}; name one")
            if not namesakes:
                self.notes.append(f"{old}: holds no deck for {entry.name}, so one is built anew")
            found.append(namesakes[0] if namesakes else None)
        if not any(found):
            raise InputError(
                f"--from: {old} holds no deck for {some_names(entries)}; name one of each"
            )
        return found

    def _fighter(
        self, entry: Entry, flags: Flags, owner: Entry | None, old: Entry | None = None
    ) -> Fighter:
        if old or not entry.is_deck:
            return self._noted(built(owner or entry, self.options, flags, old))
        return self._noted(checked_fighter(kept(entry, self.options, flags, owner), self.options))

    def _noted(self, fighter: Fighter) -> Fighter:
        place = fighter.where.removeprefix(f"{fighter.source}: ")
        self.notes += (f"{fighter.where}: {n.removeprefix(f'{place}, ')}" for n in fighter.notes)
        return fighter


def _unread(entries: Iterable[Entry]) -> list[InputError]:
    return [entry.content for entry in entries if isinstance(entry.content, InputError)]


def _paired(entries: list[Entry], owners: Sequence[Entry]) -> list[Entry | None]:
    """Each entry's --for: in order to the decks, or else to the lists that name nobody."""
    if not owners:
        return [None] * len(entries)
    decks = [entry for entry in entries if entry.is_deck or isinstance(entry.content, InputError)]
    if len(decks) != len(owners):
        decks = [entry for entry in decks if not entry.character]
    if not decks or len(owners) not in (1, len(decks)):
        raise InputError(
            f"--for is given {counted(len(owners), 'time')}, which does not fit the decks here; "
            "give one for each deck list, in their order"
        )
    waiting = iter(list(owners) * len(decks))
    wanting = set(map(id, decks))
    return [next(waiting) if id(entry) in wanting else None for entry in entries]
