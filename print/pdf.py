"""Stacks of cards as a PDF to print and cut up."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from io import BytesIO

from reportlab import rl_config
from reportlab.pdfgen.canvas import Canvas

from swordmaster.files.errors import InputError, quoted
from swordmaster.printing.face import HEIGHT, WIDTH, Face, Stack
from swordmaster.printing.layout import PER_PAGE, Layout
from swordmaster.printing.lettering import Font, load, missing_glyphs
from swordmaster.printing.margins import draw_margins
from swordmaster.printing.pen import Pen

MAX_CARDS = 20_000

# Binary streams are a fifth smaller than ASCII85 ones, and much quicker to write.
rl_config.useA85 = 0


@dataclass(frozen=True)
class Printed:
    content: bytes
    pages: int
    """Pages of backs count too."""
    cards: int
    """Character and rules cards count too."""
    warnings: tuple[str, ...]


def make_pdf(stacks: Sequence[Stack], layout: Layout) -> Printed:
    """Every card of every stack, nine to a page, with no gap between stacks."""
    cards = [card for stack in stacks for card in stack.cards()]
    if not cards:
        raise InputError("there are no cards to print; name a fighter")
    if len(cards) > MAX_CARDS:
        raise InputError(
            f"{len(cards):,} cards are over the limit of {MAX_CARDS:,} in one PDF; "
            "print fewer fighters at a time"
        )
    sides = [[front for front, _ in cards]]
    if layout.backs == "duplex":
        sides.append([back for _, back in cards])
    content = BytesIO()
    pen = Pen(_new_canvas(content, layout))
    forms = _draw_forms(pen.canvas, (face for side in sides for face in side), layout.ink_saver)
    starts = range(0, len(cards), PER_PAGE)
    for sheet, start in enumerate(starts, start=1):
        draw_margins(pen, layout, f"Sheet {sheet} of {len(starts)}")
        for is_back, side in enumerate(sides):
            for slot, face in enumerate(side[start : start + PER_PAGE]):
                with pen.placed(layout.corner(slot, bool(is_back))):
                    pen.canvas.doForm(forms[face])
            pen.canvas.showPage()
    pen.canvas.save()
    return Printed(content.getvalue(), len(starts) * len(sides), len(cards), _warnings(forms))


def _new_canvas(content: BytesIO, layout: Layout) -> Canvas:
    canvas = Canvas(
        content,
        layout.page_size,
        invariant=True,  # no date, so the same cards make the same file
        # The default, Helvetica, would not be embedded. The stubs take this name for a number.
        initialFontName=load(Font.BODY).fontName,  # type: ignore[arg-type]
    )
    canvas.setTitle("Swordmaster cards")
    canvas.setAuthor("")
    canvas.setSubject("Print at 100% (actual size)")
    canvas.setCreator("Swordmaster")
    canvas.setViewerPreference("PrintScaling", "None")
    if layout.backs == "duplex":
        canvas.setViewerPreference("Duplex", "DuplexFlipLongEdge")
    return canvas


def _draw_forms(canvas: Canvas, faces: Iterable[Face], ink_saver: bool) -> dict[Face, str]:
    """Draw each distinct face once. A form's box clips it, so no card paints over another."""
    forms = {face: f"face{number}" for number, face in enumerate(dict.fromkeys(faces))}
    for face, form in forms.items():
        canvas.beginForm(form, 0, 0, WIDTH, HEIGHT)
        face.draw(canvas, ink_saver)
        canvas.endForm()
    return forms


def _warnings(faces: Iterable[Face]) -> tuple[str, ...]:
    """One for each face that is the first to use a character that the font lacks."""
    told: set[str] = set()
    warnings = []
    for face in faces:
        if missing := [sign for sign in missing_glyphs(face.alt) if sign not in told]:
            told.update(missing)
            signs = ", ".join(f"{sign} (U+{ord(sign):04X})" for sign in missing)
            warnings.append(
                f'card {quoted(face.name)}: the font lacks {signs}, printed as "?"; '
                "spell the name in Latin, Greek or Cyrillic letters"
            )
    return tuple(warnings)
