"""A posable fencer in silhouette: about 100 units tall, facing right, with the floor at y = 0."""

import cmath
import math
from collections.abc import Sequence
from typing import NamedTuple

from swordmaster.printing.art import outfits
from swordmaster.printing.art.outfits import Costume, Outfit
from swordmaster.printing.art.weapons import BLADE, draw_weapon
from swordmaster.printing.pen import Path, Pen, Point, blob, circle, heading, line, polygon

_SPINE, _LEG_BONE, _ARM_BONE, _ANKLE = 27, 23.5, 15.5, 4j


class Pose(NamedTuple):
    """Knees and elbows follow from these. Angles are in degrees: 0 is right, 90 is up."""

    hip: Point
    spine: float
    front_foot: Point
    back_foot: Point
    hand: Point
    """The sword hand, from the shoulder."""
    blade: float
    off_hand: Point
    """The other hand, from the shoulder."""
    wind: float = 205
    """Where the cape flies."""
    reach: float = BLADE

    @property
    def shoulder(self) -> Point:
        return self.hip + (_SPINE - 2.5) * heading(self.spine)

    @property
    def grip(self) -> Point:
        return self.shoulder + self.hand

    @property
    def tip(self) -> Point:
        return self.grip + self.reach * heading(self.blade)

    def extremes(self) -> list[Point]:
        """Points that a picture of the pose has to hold."""
        limbs = [self.front_foot + 9, self.back_foot - 5, self.shoulder + self.off_hand]
        cape = self.shoulder + 30 * heading(self.wind)
        return [*limbs, cape, self.grip + 4, self.tip, self.shoulder + 27j]


def draw_fencer(pen: Pen, pose: Pose, costume: Costume) -> None:
    if costume.outfit is Outfit.MUSKETEER:
        _cape(pen, pose, costume)
    if costume.outfit is Outfit.LONG_COAT:
        outfits.coat_tails(pen, pose.hip + 8 * heading(pose.spine), pose.wind, costume)
    _arm(pen, pose.shoulder - 2, pose.shoulder + pose.off_hand, costume, behind=True)
    _leg(pen, pose.hip - 1.5, pose.back_foot, costume)
    _leg(pen, pose.hip + 1.5, pose.front_foot, costume)
    if costume.outfit in outfits.BODIES:
        outfits.BODIES[costume.outfit](pen, pose.hip, pose.spine, pose.wind, costume)
    else:
        _coat(pen, pose, costume)
    _head(pen, pose, costume)
    _arm(pen, pose.shoulder + 1, pose.grip, costume)
    draw_weapon(pen, costume.weapon, pose.grip, pose.blade, costume.body, costume.steel)


def draw_reaching_arm(pen: Pen, hand: Point, degrees: float, costume: Costume) -> None:
    """The sword arm of someone who stands outside the picture."""
    with pen.placed(hand, degrees):
        pen.fill(_limb(-80, -14, ((0, 7), (0.7, 4.2), (1, 2.8))), costume.body)
        _forearm(pen, -_ARM_BONE, 0, costume)


def _joint(root: Point, end: Point, bone: float, bend: int) -> Point:
    """The knee or elbow between two bones of one length; `bend` 1 is left of root-to-end."""
    half = (end - root) / 2
    return root + half + bend * 1j * half / abs(half) * math.sqrt(max(bone**2 - abs(half) ** 2, 0))


def _limb(start: Point, end: Point, girths: Sequence[tuple[float, float]]) -> Path:
    """A rounded shape along a bone, from (share of its length, half its width) pairs."""
    along = end - start
    unit = along / abs(along)
    left = [start + along * share + unit * 1j * girth for share, girth in girths]
    right = [start + along * share - unit * 1j * girth for share, girth in reversed(girths)]
    return blob(start - unit * girths[0][1] * 0.8, *left, end + unit * girths[-1][1] * 0.8, *right)


def _degrees(step: Point) -> float:
    return math.degrees(cmath.phase(step))


def _leg(pen: Pen, hip: Point, foot: Point, costume: Costume) -> None:
    ankle = foot + _ANKLE
    # A leg planted well behind is turned out, as a fencer's is.
    turned_out = foot.real < hip.real - 8 and foot.imag == 0 and hip.imag > 28
    knee = _joint(hip, ankle, _LEG_BONE, -1 if turned_out else 1)
    pen.fill(_limb(hip, knee, ((0, 5), (0.45, 4.9), (0.8, 3.8), (1, 3.1))), costume.body)
    pen.fill(_limb(knee, ankle, ((0, 3.3), (0.4, 3.5), (0.8, 2.3), (1, 2.2))), costume.body)
    shin = _degrees(ankle - knee)
    with pen.placed(knee, shin):
        if costume.outfit is Outfit.PLATE:
            outfits.plates(pen, 19, 3.9, costume)
        elif costume.outfit is not Outfit.LONG_COAT:  # a boot's cuff
            pen.fill(polygon(2.5 + 5.1j, 9 + 3.9j, 9 - 3.9j, 2.5 - 5.1j), costume.body)
            pen.stroke(line(9 + 3.5j, 9 - 3.5j), costume.lining, 0.6)
    tilt = shin + 70 if foot.imag else 0
    with pen.placed(ankle, tilt, mirrored=turned_out):
        sole = (10 - 4j, 10 - 4j, 3 - 4j, 0.6 - 3.1j, 0.6 - 3.1j, 0.4 - 4j, 0.4 - 4j, -2.8 - 4j)
        pen.fill(blob(-2.2 + 1j, 2 + 1.4j, 4 - 0.9j, 8.6 - 2.3j, *sole, sole[-1]), costume.body)


def _arm(pen: Pen, shoulder: Point, hand: Point, costume: Costume, behind: bool = False) -> None:
    bend = 1 if behind and hand.real < shoulder.real and hand.imag > shoulder.imag - 6 else -1
    elbow = _joint(shoulder, hand, _ARM_BONE, bend)
    pen.fill(_limb(shoulder, elbow, ((0, 3.9), (0.35, 4), (0.8, 2.9), (1, 2.7))), costume.body)
    _forearm(pen, elbow, hand, costume)
    if costume.outfit is Outfit.PLATE:
        with pen.placed(elbow, _degrees(hand - elbow)):
            outfits.plates(pen, 8, 3.1, costume)
        with pen.placed(shoulder, _degrees(elbow - shoulder)):
            outfits.pauldron(pen, costume)


def _forearm(pen: Pen, elbow: Point, hand: Point, costume: Costume) -> None:
    pen.fill(_limb(elbow, hand, ((0, 2.7), (0.35, 2.7), (0.8, 1.7), (1, 1.7))), costume.body)
    with pen.placed(hand, _degrees(hand - elbow)):
        pen.fill(blob(-3, -1 + 2.2j, 2 + 2j, 3, 1.8 - 2j, -1 - 2j), costume.body)
        cuff = polygon(-3.4 + 1.9j, -7.6 + 3.5j, -7.6 - 3.5j, -3.4 - 1.9j)
        cloth = {Outfit.LONG_COAT: costume.body, Outfit.PLATE: costume.metal}
        pen.shape(cuff, cloth.get(costume.outfit, costume.linen), costume.body, 0.5)


def _coat(pen: Pen, pose: Pose, costume: Costume) -> None:
    waist = pose.hip + 6 * heading(pose.spine)
    with pen.placed(waist, (pose.wind + 270) / 2):
        hem = (21 - 13j, 23.5 - 5j, 22 + 3j)
        tails = blob(4.5j, -4.8j, 10 - 7.5j, hem[0], *hem, hem[-1], 11 + 6j)
        pen.fill(tails, costume.body)
        pen.stroke(
            line(19.3 - 11.3j, 21.2 - 8j, 21.8 - 4.6j, 21.4 - 1j, 20.4 + 2.6j), costume.lining
        )
    with pen.placed(pose.hip, pose.spine - 90):
        front = (2.5 + 28j, 6.5 + 24j, 7.6 + 18j, 4.9 + 8j, 5.4 + 0j)
        pen.fill(blob(*front, -3j, -5.5, -4.6 + 8j, -6.8 + 18j, -7 + 24j, -3 + 28j), costume.body)
        pen.fill(polygon(-5.2 + 9.6j, 5.6 + 8.6j, 5.5 + 5.4j, -5.5 + 6j), costume.cape)
        pen.stroke(line(-5.6 + 25j, -1 + 17j, 5.3 + 10j), costume.lining, 1)
        for height in (13.5j, 16.5j, 19.5j):
            pen.fill(circle(4 + height + (height.imag - 13) / 6, 0.5), costume.linen)
    with pen.placed(waist - 4.5, pose.wind + 8):
        pen.fill(blob(0, 0, 7 - 2.4j, 13 - 1j, 19 - 3j, 19 - 3j, 14 + 2j, 7 + 0.8j), costume.cape)


def _cape(pen: Pen, pose: Pose, costume: Costume) -> None:
    with pen.placed(pose.shoulder + 2j - 1, pose.wind):
        top = (-1 - 1j, 10 - 5.5j, 22 - 5j, 32 - 7j, 41 - 13j, 41 - 13j)
        hem = (38 - 4j, 39 + 3j, 39 + 3j, 33 + 7j, 32 + 14j, 32 + 14j, 25 + 15j, 20 + 21j, 20 + 21j)
        pen.shape(blob(*top, *hem, 9 + 13j, 1 + 6j), costume.cape, costume.body, 0.5)
        for end in (39 + 3j, 32 + 14j):
            fold = blob(
                5 + 1j, 5 + 1j, end * 0.6 - 0.5j, end, end, end * 0.87 + 3.3j, end * 0.5 + 2j
            )
            pen.fill(fold, costume.cape.toward(costume.body, 0.4))


def _head(pen: Pen, pose: Pose, costume: Costume) -> None:
    neck = pose.hip + _SPINE * heading(pose.spine)
    with pen.placed(neck, (pose.spine - 90) * 0.35):
        if costume.outfit in outfits.HEADS:
            outfits.HEADS[costume.outfit](pen, costume)
            return
        nose = (5.2 + 9j, 6.9 + 6.4j, 6.9 + 6.4j, 5.4 + 5.6j, 5.4 + 4j, 5.5 + 1.8j, 5.5 + 1.8j)
        hair = (-3 - 1j, -7 + 0.5j, -10.5 + 2.5j, -10.5 + 2.5j, -6.6 + 4.6j, -5 + 10j)
        pen.fill(blob(13j, 4.8 + 11.5j, *nose, 2.4 + 2.4j, 2 - 1j, *hair), costume.body)
        collar = polygon(-3.8 + 1.2j, 2.8 + 0.9j, 5.8 - 3.4j, 1.6 - 2.2j, -1 - 3.6j, -5.4 - 1.8j)
        pen.shape(collar, costume.linen, costume.body, 0.4)
        _HEADWEAR[costume.outfit](pen, costume)


def _hat(pen: Pen, costume: Costume) -> None:
    upper = (2 + 14j, -2 + 20.4j, -10 + 22j, -17 + 19j, -22 + 12.5j, -22 + 12.5j)
    lower = (-16.5 + 15.4j, -16.5 + 15.4j, -17 + 13j, -17 + 13j, -11 + 16.4j, -4 + 15j)
    pen.shape(blob(*upper, *lower), costume.linen, costume.body, 0.45)
    crown = blob(-5.2 + 10j, -4.6 + 15.4j, 0.4 + 16.8j, 4.4 + 16j, 5.2 + 11j)
    brim = (12.5 + 11.4j, 12.5 + 11.4j, 5 + 9.4j, -4 + 8.8j, -12.5 + 11j, -12.5 + 11j)
    pen.fill(crown, costume.body)
    pen.fill(blob(*brim, -4 + 11.4j, 5 + 12j), costume.body)
    pen.stroke(line(-5 + 12.1j, 0.2 + 12.2j, 5 + 12.8j), costume.lining, 1)


def _headband(pen: Pen, costume: Costume) -> None:
    pen.fill(circle(-0.4 + 9j, 5.7) + circle(-4.5 + 14.5j, 2.6), costume.body)
    for end in (-21 + 14j, -19 + 6j):
        ribbon = blob(-5 + 9j, -5 + 9j, end * 0.6 + 6j, end, end, end * 0.6 + 3j)
        pen.shape(ribbon, costume.cape, costume.body, 0.4)
    pen.stroke(line(-6 + 9j, 10j, 5.2 + 11.2j), costume.linen, 1.7)


def _cap(pen: Pen, costume: Costume) -> None:
    crown = blob(5.5 + 11j, 7 + 15j, 1 + 18j, -8 + 16.5j, -12 + 10j, -6 + 9.5j)
    pen.shape(crown, costume.cape, costume.body, 0.5)
    pen.stroke(line(-5.6 + 9.6j, 10.6j, 5.4 + 11.2j), costume.lining, 1.2)


_HEADWEAR = {Outfit.MUSKETEER: _hat, Outfit.HEADBAND: _headband, Outfit.CAP: _cap}
