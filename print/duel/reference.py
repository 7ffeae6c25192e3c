"""The character card and the rules card, which lie beside the deck."""

import math
from dataclasses import dataclass

from reportlab.pdfgen.canvas import Canvas

from swordmaster.cards.card import MAX_RATING, skill_name
from swordmaster.cards.rules import RuleSet
from swordmaster.deckbuilder.character import ATTRIBUTES
from swordmaster.deckbuilder.deck import Deck
from swordmaster.printing.face import WIDTH
from swordmaster.printing.frame import PANEL_FOOT, draw_reference_frame, too_long
from swordmaster.printing.lettering import (
    CENTRE,
    RIGHT,
    SMALLEST,
    Font,
    Paragraph,
    Style,
    fit,
    write,
    write_within,
)
from swordmaster.printing.palette import CRIMSON, INK, SLATE, WHITE
from swordmaster.printing.pen import Pen, box, circle

_LEFT, _RIGHT, _TOP = 11, WIDTH - 11, 221
_MOST_SKILLS = 4


@dataclass(frozen=True)
class CharacterFace:
    name: str
    traits: tuple[tuple[str, int], ...]
    endurance: int
    deck: str

    @property
    def alt(self) -> str:
        traits = ", ".join(f"{trait} {rating}" for trait, rating in self.traits)
        return f"{self.name}: {traits}. Endurance {self.endurance}. {self.deck}."

    def draw(self, canvas: Canvas, ink_saver: bool) -> None:
        pen = Pen(canvas, ink_saver)
        draw_reference_frame(pen, self.name, self.deck)
        level = _TOP - 7.0
        for trait, rating in self.traits:
            _draw_trait(pen, trait, rating, level)
            level -= min(14, 92 / len(self.traits))
        heading = Style(Font.TITLE, 12, CRIMSON.deep)
        write(pen, f"Endurance {self.endurance}", complex(_LEFT, level - 4), heading)
        note = Style(Font.BODY, SMALLEST, SLATE)
        write(pen, "is also your hand size", complex(_RIGHT, level - 5.5), note, RIGHT)
        _draw_track(pen, self.endurance, level - 13)


def character_face(deck: Deck) -> CharacterFace:
    """The traits that the deck was built from."""
    character = deck.character
    skills = list(dict.fromkeys(("dodge", "melee", *deck.allow)))[: 2 + _MOST_SKILLS]
    traits = [(name.title(), getattr(character, name)) for name in ATTRIBUTES]
    traits += [(skill_name(skill), character.skill(skill)) for skill in skills]
    summary = f"{deck.size} cards, {deck.sets} set{'' if deck.sets == 1 else 's'}"
    return CharacterFace(deck.name, tuple(traits), deck.endurance, summary)


def _draw_trait(pen: Pen, trait: str, rating: int, level: float) -> None:
    write_within(pen, trait, complex(_LEFT, level), Style(Font.BODY, 9), 56)
    write(pen, str(rating), complex(75, level), Style(Font.BOLD, 9.5), CENTRE)
    for dot in range(MAX_RATING):
        spot = circle(complex(88 + 8.3 * dot + 3 * (dot >= 5), level), 3)
        pen.shape(spot, INK if dot < rating else WHITE, INK if dot < rating else SLATE, 0.4)


def _draw_track(pen: Pen, endurance: int, top: float) -> None:
    """Boxes from full Endurance down to 1, as large as they can be, for a coin or a pencil."""
    width, height = _RIGHT - _LEFT, top - PANEL_FOOT - 4

    def side(columns: int) -> float:
        return min(width / columns, height / math.ceil(endurance / columns))

    columns = max(range(3, 13), key=side)
    across, down = width / columns, side(columns)
    style = Style(Font.BOLD, max(SMALLEST, min(12, down * 0.45)))
    for place in range(endurance):
        row, column = divmod(place, columns)
        left, upper = _LEFT + column * across, top - row * down
        cell = box(left + 0.8, upper - down + 0.8, left + across - 0.8, upper - 0.8, down / 8)
        pen.shape(cell, WHITE, SLATE if place else CRIMSON.deep, 0.5 if place else 1.3)
        middle = complex(left + across / 2, upper - down / 2)
        write(pen, str(endurance - place), middle, style, CENTRE)


@dataclass(frozen=True)
class RulesFace:
    name: str
    paragraphs: tuple[Paragraph, ...]
    owner: str

    @property
    def alt(self) -> str:
        told = " ".join(f"{lead} {text}" for text, lead in self.paragraphs)
        return f"{self.name}. {told} Owner: {self.owner}."

    def draw(self, canvas: Canvas, ink_saver: bool) -> None:
        pen = Pen(canvas, ink_saver)
        draw_reference_frame(pen, self.name, self.owner)
        text = fit(self.paragraphs, Style(Font.BODY, 9), _RIGHT - _LEFT, _TOP - PANEL_FOOT - 2)
        if text is None:
            raise too_long(self.name, "text")
        text.draw(pen, complex(_LEFT, _TOP), CRIMSON.deep)


def rules_face(rules: RuleSet, owner: str) -> RulesFace:
    told = {
        "1. Defend.": "Play up to one block or dodge per attack; it must cover all the attack's "
        "squares. Against a hidden attack, guess.",
        "2. Attack.": "Play one attack, outside the area of any block you just played. "
        f"A basic hit deals {rules.hit_damage}.",
        "3. Draw.": "If you played no card, discard one. Draw or discard until your hand equals "
        "your Endurance. At 0 you lose.",
        "Power Attack.": f"A basic attack that deals {rules.power_damage}, or "
        f"{rules.power_blocked_damage} if blocked. On their next turn the foe may hide "
        "their first attack.",
        "Specials.": "At most one a turn.",
        "Exhaustion.": f"If you must draw from an empty pile, lose {rules.exhaustion_damage} "
        "Endurance and reshuffle your discards (once a turn).",
    }
    if rules.exertion_cards:
        told["Exert"] = (
            f"once a turn: discard your pile's top {rules.exertion_cards} for a Power Attack "
            "(required), a Power Block (blocked Power Attacks deal 0), or to play a block, "
            "dodge or basic attack among them."
        )
    told["Unofficial"] = "fan-made cards."
    paragraphs = tuple(Paragraph(text, lead) for lead, text in told.items())
    return RulesFace(f"Rules: {rules.name}", paragraphs, owner)
