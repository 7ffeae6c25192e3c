"""The character card and the rules card, which lie beside the deck."""

from dataclasses import dataclass

from reportlab.pdfgen.canvas import Canvas

from swordmaster.cards.card import MAX_RATING, skill_name
from swordmaster.cards.rules import RuleSet
from swordmaster.deckbuilder.character import ATTRIBUTES
from swordmaster.deckbuilder.deck import Deck
from swordmaster.files.messages import counted
from swordmaster.printing.appearance import PLAIN, Appearance
from swordmaster.printing.frame import Window, draw_reference_frame, draw_window_edge
from swordmaster.printing.lettering import (
    CENTRE,
    RIGHT,
    SMALLEST,
    Font,
    Paragraph,
    Style,
    write,
    write_within,
)
from swordmaster.printing.palette import CRIMSON, INK, SLATE, WHITE, Colour
from swordmaster.printing.pen import Pen, circle
from swordmaster.printing.reference import MARGIN, RIGHT_MARGIN, TOP, RulesFace, draw_track

_MOST_SKILLS = 4
PORTRAIT = Window(86, TOP - 97, RIGHT_MARGIN, TOP - 1)
"""It stands where the traits' dots would."""


@dataclass(frozen=True)
class CharacterFace:
    name: str
    traits: tuple[tuple[str, int], ...]
    endurance: int
    deck: str
    appearance: Appearance = PLAIN

    @property
    def alt(self) -> str:
        traits = ", ".join(f"{trait} {rating}" for trait, rating in self.traits)
        return f"{self.name}: {traits}. Endurance {self.endurance}. {self.deck}."

    def draw(self, canvas: Canvas, ink_saver: bool) -> None:
        pen = Pen(canvas, ink_saver)
        draw_reference_frame(pen, self.name, self.deck, colour=self.appearance.colour or INK)
        portrait = self.appearance.portrait
        level = TOP - 7.0
        for trait, rating in self.traits:
            _draw_trait(pen, trait, rating, level)
            if not portrait:
                _draw_dots(pen, rating, level)
            level -= min(19 if portrait else 14, 92 / len(self.traits))
        if portrait:
            portrait.draw(pen, PORTRAIT)
            draw_window_edge(pen, PORTRAIT)
            level = PORTRAIT.bottom - 6
        heading = Style(Font.TITLE, 12, CRIMSON.deep)
        write(pen, f"Endurance {self.endurance}", complex(MARGIN, level - 4), heading)
        note = Style(Font.BODY, SMALLEST, SLATE)
        write(pen, "is also your hand size", complex(RIGHT_MARGIN, level - 5.5), note, RIGHT)
        draw_track(pen, range(self.endurance, 0, -1), self.endurance, level - 13, CRIMSON)


def character_face(deck: Deck, appearance: Appearance = PLAIN) -> CharacterFace:
    """The traits that the deck was built from."""
    character = deck.character
    skills = list(dict.fromkeys(("dodge", "melee", *deck.allow)))[: 2 + _MOST_SKILLS]
    traits = [(name.title(), getattr(character, name)) for name in ATTRIBUTES]
    traits += [(skill_name(skill), character.skill(skill)) for skill in skills]
    summary = f"{counted(deck.size, 'card')}, {counted(deck.sets, 'set')}"
    return CharacterFace(deck.name, tuple(traits), deck.endurance, summary, appearance)


def _draw_trait(pen: Pen, trait: str, rating: int, level: float) -> None:
    write_within(pen, trait, complex(MARGIN, level), Style(Font.BODY, 9), 56)
    write(pen, str(rating), complex(75, level), Style(Font.BOLD, 9.5), CENTRE)


def _draw_dots(pen: Pen, rating: int, level: float) -> None:
    for dot in range(MAX_RATING):
        spot = circle(complex(88 + 8.3 * dot + 3 * (dot >= 5), level), 3)
        pen.shape(spot, INK if dot < rating else WHITE, INK if dot < rating else SLATE, 0.4)


def rules_face(rules: RuleSet, owner: str, colour: Colour | None = None) -> RulesFace:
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
    return RulesFace(f"Rules: {rules.name}", paragraphs, owner, colour=colour)
