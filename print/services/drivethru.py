"""The PDF that DriveThruCards takes: PDF/X-1a:2003, with a page for each side, back then front."""

from collections.abc import Callable, Sequence
from io import BytesIO
from typing import Any

from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFInfo, PDFName, PDFString

from swordmaster.printing.face import HEIGHT, WIDTH, Stack
from swordmaster.printing.raster import draw_centred, new_canvas, scale_to_fit
from swordmaster.printing.services.inks import InkCanvas

_BLEED = 9  # an eighth of an inch; text keeps as far inside the trim
_PAGE = (WIDTH + 2 * _BLEED, HEIGHT + 2 * _BLEED)
_SAFE = (WIDTH - 2 * _BLEED, HEIGHT - 2 * _BLEED)
_STANDARD = b"PDF/X-1a:2003"
# A press that is in the ICC's registry needs no profile in the file.
_PRESS = {
    "OutputConditionIdentifier": "CGATS TR 001",
    "OutputCondition": "SWOP, coated paper",
    "Info": "U.S. Web Coated (SWOP)",
    "RegistryName": "http://www.color.org",
}


class _Info(PDFInfo):
    def format(self, document: Any) -> bytes:
        usual: bytes = super().format(document)
        keys = b"/GTS_PDFXVersion (%s) /GTS_PDFXConformance (%s)" % (_STANDARD, _STANDARD)
        return usual.replace(b"<<", b"<<\n" + keys, 1)


def drivethru_pdf(
    stacks: Sequence[Stack], ink_saver: bool, progress: Callable[[int, int], None]
) -> bytes:
    sides = [side for stack in stacks for front, back in stack.cards() for side in (back, front)]
    forms = {face: f"face{number}" for number, face in enumerate(dict.fromkeys(sides))}
    canvas = new_canvas(content := BytesIO(), _PAGE, InkCanvas)
    _declare_standard(canvas)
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


def _declare_standard(canvas: Any) -> None:
    """reportlab has no public way to add these keys."""
    document: Any = canvas._doc
    document._pdfVersion = (1, 4)
    document.info.__class__ = _Info
    name: Any = PDFName
    intent = {"Type": name("OutputIntent"), "S": name("GTS_PDFX")}
    intent |= {key: PDFString(text) for key, text in _PRESS.items()}
    document.Catalog.__NoDefault__ = [*document.Catalog.__NoDefault__, "OutputIntents"]
    document.Catalog.OutputIntents = PDFArray([PDFDictionary(intent)])
