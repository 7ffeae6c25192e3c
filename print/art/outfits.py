"""What a fencer wears. The long coat and the plate armor are drawn here, around given joints."""

from enum import Enum, auto
from typing import NamedTuple

from swordmaster.printing.palette import Colour
from swordmaster.printing.pen import Pen, Point, blob, box, circle, heading, line, polygon


class Outfit(Enum):
    MUSKETEER = auto()
    """A plumed hat and a cape."""
    HEADBAND = auto()
    CAP = auto()
    LONG_COAT = auto()
    PLATE = auto()


class Costume(NamedTuple):
    body: Colour
    cape: Colour
    lining: Colour
    linen: Colour
    steel: Colour
    outfit: Outfit = Outfit.MUSKETEER
    weapon: str = "rapier"

    @property
    def metal(self) -> Colour:
        return self.body.toward(self.steel, 0.55)


def _torso(pen: Pen, colour: Colour) -> None:
    front = (2.5 + 28j, 6.8 + 24j, 8 + 18j, 5.6 + 8j, 6 + 0j)
    pen.fill(blob(*front, -3j, -6, -5.2 + 8j, -7.2 + 18j, -7.4 + 24j, -3 + 28j), colour)


def coat_tails(pen: Pen, waist: Point, wind: float, costume: Costume) -> None:
    """The skirt of a long coat, which flies behind the legs and shows its lining."""
    with pen.placed(waist, (2 * wind + 270) / 3):
        upper = (-3 - 5j, 10 - 9j, 24 - 12j, 37 - 18j, 47 - 19j, 47 - 19j)
        hem = (43 - 9j, 45 - 1j, 45 - 1j, 40 + 6j, 40 + 15j, 40 + 15j, 33 + 18j, 28 + 24j, 28 + 24j)
        pen.fill(blob(*upper, *hem, 13 + 14j, -1 + 6j), costume.body)
        inside = (8 + 5j, 8 + 5j, 24 + 2j, 42.5 - 0.5j, 42.5 - 0.5j, 38.4 + 6j, 38.4 + 14.2j)
        pen.fill(
            blob(*inside, inside[-1], 32 + 16.6j, 27.6 + 21.8j, 27.6 + 21.8j, 17 + 13j),
            costume.cape,
        )
        fold = (12 + 6.5j, 12 + 6.5j, 26 + 9j, 38.4 + 14.2j, 38.4 + 14.2j, 33 + 16j, 24 + 11.5j)
        pen.fill(blob(*fold), costume.cape.toward(costume.body, 0.45))
        pen.stroke(line(12 - 6j, 26 - 8j, 41 - 14j), costume.metal, 0.4)


def _long_coat(pen: Pen, hip: Point, spine: float, wind: float, costume: Costume) -> None:
    with pen.placed(hip, spine - 90):
        _torso(pen, costume.body)
        pen.fill(polygon(3 + 27j, 6.2 + 23.6j, 7.1 + 18j, 5.2 + 9j, 3.8 + 17j), costume.linen)
        pen.stroke(
            line(1 + 27j, -0.6 + 21j, 1.6 + 20.4j, 0.8 + 18.4j, 4.4 + 8j), costume.metal, 0.55
        )
        pen.stroke(line(-5.2 + 7.4j, 5.4 + 6.8j), costume.cape, 1.9)
        pen.fill(box(2.4, 5.8, 4.4, 8.1), costume.lining)
    with pen.placed(hip + 7 * heading(spine) - 4.5, wind - 6):
        belt = blob(0, 0, 8 - 3j, 15 - 2j, 22 - 5j, 22 - 5j, 22.4 - 3j, 22.4 - 3j, 15, 8 - 1j)
        pen.shape(belt, costume.cape, costume.body, 0.3)


def _bare_head(pen: Pen, costume: Costume) -> None:
    nose = (5.2 + 9j, 6.9 + 6.4j, 6.9 + 6.4j, 5.4 + 5.6j, 5.4 + 4j, 5.3 + 1.6j, 5.3 + 1.6j)
    skull = (-2.8 - 1j, -3.4 + 3j, -5.8 + 7j, -4.6 + 12j, 0.4 + 14j, 5.4 + 12.6j, 5.4 + 12.6j)
    pen.fill(blob(*skull, *nose, 2.4 + 1.6j, 2 - 1j), costume.body)
    tail = (-5 + 9.6j, -10 + 11.4j, -15 + 9.4j, -21 + 10.4j, -21 + 10.4j, -17 + 7.6j, -17 + 7.6j)
    pen.fill(blob(*tail, -19 + 5j, -19 + 5j, -13 + 5.6j, -9 + 7.8j, -5 + 7.4j), costume.body)
    pen.stroke(line(-6.6 + 10.2j, -6.8 + 7.6j), costume.lining, 1.1)
    pen.stroke(line(2.2 + 8.6j, 5 + 8.5j), costume.linen, 0.6)
    collar = polygon(-7.6 + 4.4j, -1 + 0.6j, 3.6 - 3.4j, -2 - 3.6j, -6 - 2.6j)
    pen.shape(collar, costume.cape, costume.body, 0.5)


def _surcoat(pen: Pen, hip: Point, spine: float, wind: float, costume: Costume) -> None:
    waist = hip + 6 * heading(spine)
    for turn, length in (((wind + 270) / 2, 27), (284, 21)):
        with pen.placed(waist, turn):
            dags = [complex(length - 3 * (n % 2), 7.5 - 3.75 * n) for n in range(5)]
            pen.shape(polygon(5j, *dags, -5j), costume.cape, costume.body, 0.6)
            pen.stroke(line(*(0.9 * dag for dag in dags)), costume.lining, 0.7)
    with pen.placed(hip, spine - 90):
        _torso(pen, costume.body)
        chest = (
            3 + 24j,
            6.8 + 21j,
            6.9 + 17j,
            4.9 + 7j,
            4.9 + 7j,
            -4.6 + 7j,
            -4.6 + 7j,
            -6.2 + 18j,
        )
        pen.fill(blob(*chest, -4 + 24j), costume.cape)
        pen.stroke(line(1.6 + 21j, 1 + 9j) + line(-3.6 + 15.5j, 5.8 + 15.5j), costume.lining, 1.5)
        pen.stroke(line(-5.6 + 7j, 5.8 + 5.6j), costume.body, 2.2)
        pen.fill(circle(2.6 + 6j, 1.1), costume.lining)


def _helm(pen: Pen, costume: Costume) -> None:
    plume = (
        -1 + 14j,
        -1 + 21j,
        -8 + 23j,
        -16 + 19j,
        -21 + 11j,
        -21 + 11j,
        -15 + 14.5j,
        -15 + 14.5j,
    )
    pen.shape(
        blob(*plume, -15 + 11j, -15 + 11j, -9 + 16.5j, -4 + 16j), costume.cape, costume.body, 0.5
    )
    shell = (-6.2 - 1.5j, -6.2 - 1.5j, -5.8 + 7j, -4 + 13j, 1 + 15j, 5.6 + 11j, 6.2 + 8j, 6.2 + 8j)
    pen.shape(
        blob(*shell, 9 + 4.6j, 9 + 4.6j, 5.4 - 1j, 5.4 - 1j), costume.metal, costume.body, 0.9
    )
    pen.fill(
        blob(-5.6 - 1j, -5.6 - 1j, -5.4 + 7j, -3.6 + 12.6j, -1 + 14j, -2.2 + 7j, -1.4 - 1j),
        costume.body,
    )
    pen.stroke(line(0.6 + 8.2j, 6.4 + 7.8j), costume.body, 1.4)
    pen.fill("".join(circle(complex(x, 3.8), 0.45) for x in (2.6, 4.2, 5.8)), costume.body)
    pen.stroke(line(0.6 + 13.4j, 3.4 + 12j, 4.6 + 10j), costume.steel, 0.7)
    pen.shape(
        polygon(-6.4 - 0.6j, 5.6 - 0.4j, 6.4 - 3.4j, -7 - 3.4j), costume.metal, costume.body, 0.7
    )


def plates(pen: Pen, length: float, girth: float, costume: Costume) -> None:
    """Over a knee or an elbow at the origin, and along the limb below it."""
    shine = polygon(
        girth + 0.6j * girth, length + 0.35j * girth, length - 0.1j * girth, girth - 0.2j * girth
    )
    pen.fill(shine, costume.metal)
    pen.shape(circle(0, girth), costume.metal, costume.body, 0.8)
    pen.fill(circle(0, 0.8), costume.lining)


def pauldron(pen: Pen, costume: Costume) -> None:
    for x, half in ((6.5, 4.1), (3.5, 4.8), (0, 5.5)):
        lame = blob(
            x - 4.5,
            x - 2 + 0.85j * half,
            x + 2 + half * 1j,
            x + 3.2,
            x + 2 - half * 1j,
            x - 2 - 0.85j * half,
        )
        pen.shape(lame, costume.metal, costume.body, 0.7)
    pen.stroke(line(-2.6 + 1j, -1.4 + 3.2j, 0.8 + 3.9j), costume.steel, 0.6)


BODIES = {Outfit.LONG_COAT: _long_coat, Outfit.PLATE: _surcoat}
HEADS = {Outfit.LONG_COAT: _bare_head, Outfit.PLATE: _helm}
