"""One page to learn the duel from: the turn, the results and a worked turn."""

from swordmaster.cards.card import Card
from swordmaster.cards.catalog import catalog
from swordmaster.cards.effects import Kind
from swordmaster.cards.rules import RuleSet
from swordmaster.cards.text import figures
from swordmaster.files.errors import InputError, quoted
from swordmaster.printing.duel.card_face import card_face
from swordmaster.printing.duel.reference import rules_face
from swordmaster.printing.face import HEIGHT, WIDTH
from swordmaster.printing.frame import too_long, trim_colour
from swordmaster.printing.layout import Layout
from swordmaster.printing.lettering import RIGHT, Font, Paragraph, Style, fit, write, write_within
from swordmaster.printing.palette import CRIMSON, GOLD, INK, PAPER, SLATE
from swordmaster.printing.pdf import Printed, finished, new_canvas
from swordmaster.printing.pen import Pen, box, line

# The part of the page that Letter and A4 share.
_WIDE, _TALL = 528, 728
_COLUMN, _GAP = 160, 24
_STEPS = 3


def play_aid_pdf(rules: RuleSet, layout: Layout) -> Printed:
    pen = Pen(new_canvas(layout, "play aid"), layout.ink_saver)
    # The rules card has the words, so that the two cannot disagree.
    told = rules_face(rules, "").paragraphs
    with pen.placed((complex(*layout.page_size) - complex(_WIDE, _TALL)) / 2):
        _banner(pen, rules)
        _heading(pen, "Your turn", 0, _WIDE, 664)
        for column, step in enumerate(told[:_STEPS]):
            _text(pen, [step], complex(column * (_COLUMN + _GAP), 650), _COLUMN, 70)
        _heading(pen, "What an attack does", 0, 250, 566)
        _results(pen, rules, 542)
        _heading(pen, "Also", 274, _WIDE, 566)
        _text(pen, list(told[_STEPS:]), 274 + 552j, _WIDE - 274, 160)
        _heading(pen, "A worked turn", 0, _WIDE, 376)
        _worked_turn(pen, rules, 358)
    pen.canvas.showPage()
    return finished(pen.canvas)


def _banner(pen: Pen, rules: RuleSet) -> None:
    band = box(0, _TALL - 44, _WIDE, _TALL, 6)
    pen.wash(band, INK)
    pen.stroke(band, trim_colour(pen), 1.2)
    level = (_TALL - 22) * 1j
    title = Style(Font.TITLE, 22, INK if pen.ink_saver else PAPER)
    write(pen, "How to play Swordmaster", 16 + level, title)
    note = Style(Font.BODY, 10, trim_colour(pen))
    write_within(pen, f"Rules: {rules.name}", _WIDE - 16 + level, note, 190, RIGHT)


def _heading(pen: Pen, title: str, left: float, right: float, level: float) -> None:
    write(pen, title, complex(left, level), Style(Font.TITLE, 14))
    pen.stroke(line(complex(left, level - 10), complex(right, level - 10)), GOLD, 0.9)


def _text(pen: Pen, told: list[Paragraph], top: complex, width: float, height: float) -> None:
    passage = fit(told, Style(Font.BODY, 10.5), width, height)
    if passage is None:
        raise too_long("play aid", "text")
    passage.draw(pen, top, CRIMSON.deep)


def _results(pen: Pen, rules: RuleSet, top: float) -> None:
    rows = (
        ("Damage", "Basic", "Power", "Special"),
        ("Dodged", 0, 0, 0),
        ("Blocked", 0, rules.power_blocked_damage, "see card"),
        ("Hit", rules.hit_damage, rules.power_damage, "see card"),
    )
    for row, cells in enumerate(rows):
        level = top - 19 * row
        if row % 2:
            pen.wash(box(0, level - 9.5, 250, level + 9.5), PAPER)
        for column, cell in enumerate(cells):
            style = Style(Font.BODY if row and column else Font.BOLD, 10.5, INK if row else SLATE)
            write(pen, str(cell), complex(5 + 65 * column, level), style)
    notes = [
        Paragraph("An attack that your defense does not wholly cover hits.", "Cover."),
        Paragraph("It is your life and your hand size. Damage comes off it.", "Endurance."),
        Paragraph("If its attack hits you, you lose at once.", "Head Shot."),
    ]
    _text(pen, notes, (top - 74) * 1j, 250, 76)


def _example(rules: RuleSet) -> tuple[Card, Card, Card]:
    """An attack, a block that covers it, and an attack outside: house rules may move squares."""
    cards = catalog(rules).values()
    attacks = [card for card in cards if card.kind is Kind.ATTACK]
    for block in (card for card in cards if card.kind is Kind.BLOCK):
        area = set(block.squares)
        inside = [card for card in attacks if area.issuperset(card.squares)]
        outside = [card for card in attacks if area.isdisjoint(card.squares)]
        if inside and outside:
            return inside[0], block, outside[-1]
    raise InputError(
        f"rules {quoted(rules.name)}: no block covers one attack and leaves another open, "
        "so there is no turn to show; change the cards' squares"
    )


def _worked_turn(pen: Pen, rules: RuleSet, top: float) -> None:
    attack, block, answer = _example(rules)
    blocked = figures(attack, rules, power=True).blocked
    hit = figures(attack, rules, power=True).hit
    endurance = max(18, 2 * hit, 2 * blocked)
    exerting = " exerted and" if rules.exertion_cards else ""
    story = (
        (attack, "Ana", "Coming at Bo.", f"Last turn Ana{exerting} declared this a Power Attack. "
         f"If it hits, Bo loses {hit} of his {endurance} Endurance."),
        (block, "Bo", "Bo defends.", f"His block covers the attack's square, so he loses {blocked} "
         f"and has {endurance - blocked} left. The block closes its area to his own attack."),
        (answer, "Bo", "Bo attacks", "outside that area, face down, as Ana's Power Attack allows. "
         f"He draws or discards to a hand of {endurance - blocked}. Ana must guess, or take "
         f"{figures(answer, rules).hit}."),
    )  # fmt: skip
    scale = _COLUMN / WIDTH
    foot = top - HEIGHT * scale
    for column, (card, owner, lead, text) in enumerate(story):
        corner = complex(column * (_COLUMN + _GAP), foot)
        with pen.placed(corner, 0, scale):
            with pen.within(box(0, 0, WIDTH, HEIGHT)):
                card_face(card, rules, owner).draw(pen.canvas, pen.ink_saver)
            pen.stroke(box(0, 0, WIDTH, HEIGHT), SLATE, 0.4)
        if column:
            tip = corner - 8 + HEIGHT * scale / 2 * 1j
            pen.stroke(line(tip - 8 + 10j, tip, tip - 8 - 10j), CRIMSON.deep, 2.5)
        _text(pen, [Paragraph(text, lead)], corner - 10j, _COLUMN, 110)
