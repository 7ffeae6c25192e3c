"""The PDF that DriveThruCards takes: a page for each side, back then front."""

from collections.abc import Callable, Sequence
from io import BytesIO

from swordmaster.printing.face import HEIGHT, WIDTH, Stack
from swordmaster.printing.raster import draw_centred, new_canvas, scale_to_fit

_BLEED = 9  # an eighth of an inch; text keeps as far inside the trim
_PAGE = (WIDTH + 2 * _BLEED, HEIGHT + 2 * _BLEED)
_SAFE = (WIDTH - 2 * _BLEED, HEIGHT - 2 * _BLEED)


def drivethru_pdf(
    stacks: Sequence[Stack], ink_saver: bool, progress: Callable[[int, int], None]
) -> bytes:
    sides = [side for stack in stacks for front, back in stack.cards() for side in (back, front)]
    forms = {face: f"face{number}" for number, face in enumerate(dict.fromkeys(sides))}
    canvas = new_canvas(content := BytesIO(), _PAGE)
    canvas.setTitle("Swordmaster cards")
    canvas.setAuthor("")
    canvas.setSubject("A page for each side, back then front")
    canvas.setTrimBox((_BLEED, _BLEED, WIDTH + _BLEED, HEIGHT + _BLEED))
    canvas.setBleedBox((0, 0, *_PAGE))
    for done, (face, form) in enumerate(forms.items(), start=1):
        scale = scale_to_fit(face, _SAFE, ink_saver)
        canvas.beginForm(form, 0, 0, *_PAGE)
        draw_centred(canvas, face, _PAGE, scale, ink_saver)
        canvas.endForm()
        progress(done, len(forms))
    for face in sides:
        canvas.doForm(forms[face])
        canvas.showPage()
    canvas.save()
    return content.getvalue()
