"""Sharing a text's lines among its characters. Each set of attributes is one character."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from swordmaster.deckbuilder.character import ATTRIBUTES
from swordmaster.deckbuilder.sheets.findings import Evidence, Finding, Sheet
from swordmaster.deckbuilder.sheets.statblock.dots import counted, has_marks
from swordmaster.deckbuilder.sheets.statblock.sections import RatedLine, is_rated_skill
from swordmaster.deckbuilder.sheets.statblock.titles import Source, Title, title_of

KIND = "text stat block"


@dataclass
class _Passage:
    """The lines from one possible name to the next."""

    title: Title | None
    lines: list[RatedLine] = field(default_factory=list)
    attributes: set[str] = field(default_factory=set)

    @property
    def source(self) -> Source | None:
        return self.title.source if self.title else None

    @property
    def level(self) -> int:
        return self.lines[0].line.level if self.source is Source.HEADING else 0


@dataclass
class _Block:
    name: str | None
    lines: list[RatedLine]
    notes: list[str] = field(default_factory=list)


def sheets_in(lines: list[RatedLine]) -> list[Sheet]:
    passages = _passages(lines)
    cores = _cores(passages)
    if not cores:  # prose and dice pools, or a sheet without attributes
        return [_sheet(_Block(_field_in(passages), lines), several=False)]
    starts = [_start(passages, cores, index) for index in range(len(cores))]
    blocks: list[_Block] = []
    strays = [(passages[: starts[0]], 0)]
    for core, start, stop in zip(cores, starts, [*starts[1:], len(passages)], strict=True):
        end = _end(passages, start, core[-1], stop)
        title = passages[start].title
        name = title.name if title else None
        if len(cores) == 1 and passages[start].source is not Source.FIELD:
            name = _field_in(passages[start:end], before_any_heading=bool(name)) or name
        blocks.append(_Block(name, [line for each in passages[start:end] for line in each.lines]))
        strays.append((passages[end:stop], len(blocks) - 1))
    _place_strays(strays, blocks)
    return [_sheet(block, several=len(blocks) > 1) for block in blocks]


def _passages(lines: list[RatedLine]) -> list[_Passage]:
    passages = [_Passage(None)]
    for at, rated in enumerate(lines):
        title = title_of(rated)
        is_empty_field = rated.line.text.endswith(":") and not rated.line.level
        if is_empty_field and not any(each.attributes for each in lines[at : at + 3]):
            title = None
        if title or (rated.attributes & passages[-1].attributes and _starts_anew(lines, at)):
            passages.append(_Passage(title))
        passages[-1].lines.append(rated)
        passages[-1].attributes |= rated.attributes
    return passages


def _starts_anew(lines: list[RatedLine], at: int) -> bool:
    """Whether a further whole set of attributes begins here, without a name."""
    ahead = [each.attributes for each in lines[at : at + len(ATTRIBUTES)]]
    return len(frozenset().union(*ahead)) == len(ATTRIBUTES)


def _cores(passages: list[_Passage]) -> list[list[int]]:
    """For each character, the passages that hold its attributes."""
    cores: list[list[int]] = []
    held: set[str] = set()
    named = False
    for at, passage in enumerate(passages):
        named |= passage.source in (Source.FIELD, Source.LEAD)
        if not passage.attributes:
            continue
        repeats = passage.attributes & held
        is_whole = len(passage.attributes) > 1
        has_skills = passage.title and any(
            is_rated_skill(hit) for each in passage.lines for hit in each.hits
        )
        if not cores or (repeats and (named or is_whole or has_skills)) or (named and is_whole):
            cores.append([])
            held = set()
        cores[-1].append(at)
        held |= passage.attributes
        named = False
    return cores


def _start(passages: list[_Passage], cores: list[list[int]], index: int) -> int:
    """The passage that names a character: the surest, and of those the nearest."""
    first = cores[index][0]
    before = range(first, cores[index - 1][-1] if index else -1, -1)
    heading = next((at for at in before if passages[at].level), None)
    for source in (Source.FIELD, Source.LEAD):
        for at in before:
            if passages[at].source is source and not _is_parted(passages, at, heading, cores):
                return at
    if heading is not None:
        following = range(heading + 1, cores[index + 1][0] + 1 if index + 1 < len(cores) else 0)
        if not following or any(passages[at].level for at in following):
            return heading  # otherwise it stands over several characters
    lines = [at for at in before if passages[at].source is Source.LINE]
    openers = [at for at in lines if passages[at].lines[0].line.after_gap] or lines
    if not openers:
        return first if heading is None else heading
    return (
        openers[-1]
        if len(cores) == 1 and not _opens_paragraph(passages[openers[0]])
        else openers[0]
    )


def _is_parted(
    passages: list[_Passage], at: int, heading: int | None, cores: list[list[int]]
) -> bool:
    """Whether a name field belongs to the character before: a new heading comes after it."""
    return heading is not None and cores[0][0] < at < heading


def _opens_paragraph(passage: _Passage) -> bool:
    return (
        len(passage.lines) > 1 and not passage.lines[1].line.after_gap and bool(passage.attributes)
    )


def _end(passages: list[_Passage], start: int, last: int, stop: int) -> int:
    """Where someone or something else begins: another name field, or a heading of equal rank."""
    opening = passages[start]
    inner = [each.line.level for passage in passages[start : last + 1] for each in passage.lines]
    has_rank = opening.level and all(level > opening.level for level in inner[1:] if level)
    for at in range(last + 1, stop):
        if has_rank and 0 < passages[at].level <= opening.level:
            return at
        if passages[at].source is opening.source is Source.FIELD:
            return at
    return stop


def _field_in(passages: list[_Passage], before_any_heading: bool = False) -> str | None:
    for passage in passages:
        if passage.title and passage.source is Source.FIELD:
            return passage.title.name
        if before_any_heading and any(each.line.level for each in passage.lines[1:]):
            break
    return None


def _place_strays(strays: list[tuple[list[_Passage], int]], blocks: list[_Block]) -> None:
    """Ratings outside every block go to the character they name, or are left out with a note."""
    by_name = {block.name: block for block in blocks}
    for passages, nearest in strays:
        title = None
        for passage in passages:
            if passage.source in (Source.FIELD, Source.HEADING):
                title = passage.title
            if title and title.name in by_name:
                by_name[title.name].lines += passage.lines
            elif not title and len(blocks) == 1:
                blocks[0].lines += passage.lines
            else:
                blocks[nearest].notes += _left_out(passage, title)


def _left_out(passage: _Passage, title: Title | None) -> Iterator[str]:
    where = f'under "{title.name}", which has no attributes' if title else "above every name"
    for rated in passage.lines:
        for hit in rated.hits:
            if hit.trait and hit.evidence is Evidence.RATED:
                yield f"line {rated.line.number}: {hit.label} {hit.value} stands {where}; left out"
                return


def _sheet(block: _Block, several: bool) -> Sheet:
    hits = [(hit, each.line.number) for each in block.lines for hit in each.hits]
    marked = any(has_marks(hit.value) for hit, _ in hits if hit.trait in ATTRIBUTES)
    findings = []
    for hit, number in hits:
        value = counted(hit.value, rings_are_empty=marked)
        boosted = hit.boosted if hit.boosted != value else None
        findings.append(Finding(hit.label, value, f"line {number}", hit.evidence, boosted))
    place = f"line {block.lines[0].line.number}" if several else ""
    return Sheet(KIND, block.name, tuple(findings), tuple(block.notes), place=place)
