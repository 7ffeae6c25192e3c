"""A card for a fighter's portrait, in the games whose own cards have no room for one."""

from dataclasses import dataclass

from reportlab.pdfgen.canvas import Canvas

from swordmaster.printing.dress import Dress
from swordmaster.printing.frame import PANEL_FOOT, Window, draw_reference_frame, draw_window_edge
from swordmaster.printing.palette import INK, Colour
from swordmaster.printing.pen import Pen
from swordmaster.printing.pictures import Picture
from swordmaster.printing.reference import MARGIN, RIGHT_MARGIN, TOP

_WINDOW = Window(MARGIN, PANEL_FOOT + 4, RIGHT_MARGIN, TOP - 2)


@dataclass(frozen=True)
class PortraitFace:
    name: str
    portrait: Picture
    colour: Colour | None

    @property
    def alt(self) -> str:
        return f"A portrait of {self.name}."

    def draw(self, canvas: Canvas, ink_saver: bool) -> None:
        pen = Pen(canvas, ink_saver)
        draw_reference_frame(pen, self.name, self.name, "Portrait", self.colour or INK)
        self.portrait.draw(pen, _WINDOW)
        draw_window_edge(pen, _WINDOW)


def portrait_cards(name: str, dress: Dress, warnings: list[str]) -> list[PortraitFace]:
    """One card, or none for a dress with no portrait. Adds to `warnings`."""
    if dress.portrait is None:
        return []
    warnings += dress.portrait.warnings(_WINDOW)
    return [PortraitFace(name, dress.portrait, dress.colour)]
