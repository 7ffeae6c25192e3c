"""A card with a picture, for the games that are played with dice."""

from dataclasses import dataclass
from typing import NamedTuple

from reportlab.pdfgen.canvas import Canvas

from swordmaster.printing import frame
from swordmaster.printing.art.scene import Scene, StillLife, draw_scene, draw_still_life
from swordmaster.printing.frame import EMBLEM, Tail
from swordmaster.printing.lettering import (
    CENTRE,
    SMALLEST,
    Font,
    Paragraph,
    Style,
    write,
    write_within,
)
from swordmaster.printing.palette import INK, WHITE, Colour, Hue
from swordmaster.printing.pen import Pen, circle
from swordmaster.printing.reference import in_words


class Banner(NamedTuple):
    """What tells a kind of card at a glance, with or without colour."""

    kind: str
    hue: Hue
    tail: Tail


@dataclass(frozen=True)
class PictureFace:
    name: str
    banner: Banner
    roundel: tuple[str, str]
    """The figure that matters most, at the banner's head, and a word for what it is."""
    picture: Scene | StillLife
    text: tuple[Paragraph, ...]
    owner: str
    note: str
    colour: Colour | None = None

    @property
    def alt(self) -> str:
        return f"{self.name}, {self.banner.kind.lower()}. {in_words(self.text)} {self.owner}."

    def draw(self, canvas: Canvas, ink_saver: bool) -> None:
        pen, (kind, hue, tail) = Pen(canvas, ink_saver), self.banner
        text = frame.fit_text(self.name, self.text)
        window = frame.window_above(text)
        frame.draw_dyed_ground(pen, self.colour)
        frame.draw_title(pen, self.name, self.colour)
        if isinstance(self.picture, Scene):
            draw_scene(pen, self.picture, window, hue, self.name)
        else:
            draw_still_life(pen, self.picture, window, hue, self.name)
        frame.draw_window_edge(pen, window)
        foot = window.bottom + 6
        colour = frame.draw_banner(pen, hue, tail, foot)
        figure, meaning = self.roundel
        pen.shape(circle(EMBLEM, 14.5), WHITE, INK, 0.7)
        write_within(pen, figure, EMBLEM + 3j, Style(Font.BOLD, 12, hue.deep), 25, CENTRE)
        write(pen, meaning, EMBLEM - 6.5j, Style(Font.BODY, SMALLEST), CENTRE)
        frame.letter_banner(pen, kind, self.name, "", foot, colour, hue)
        frame.draw_text(pen, text, hue)
        frame.draw_footer(pen, self.owner, self.note, self.colour)
