"""Make docs/images/cards.png, the README's picture, from the printed cards themselves."""

from pathlib import Path

import pypdfium2
from PIL import Image
from reportlab.pdfgen.canvas import Canvas

from swordmaster.cards.catalog import load_rules, standard_cards
from swordmaster.printing.duel.card_face import card_face
from swordmaster.printing.face import HEIGHT, WIDTH
from swordmaster.printing.palette import GOLD, INK

PICTURE = Path(__file__).resolve().parent.parent / "docs" / "images" / "cards.png"
HAND = ("upper-right-attack", "upper-right-block", "jump", "low-slash", "head-shot")
PAGE = (1000, 330)
PIXELS_A_POINT = 2
SPREAD = 4.5  # degrees from one card to the next
PIVOT = 2250  # how far below the cards the fan turns


def fan() -> bytes:
    canvas = Canvas(None, PAGE)
    for place, card in enumerate(HAND):
        canvas.saveState()
        canvas.translate(PAGE[0] / 2, PAGE[1] - HEIGHT - 6 - PIVOT)
        canvas.rotate(SPREAD * ((len(HAND) - 1) / 2 - place))
        canvas.translate(-WIDTH / 2, PIVOT)
        outline = canvas.beginPath()
        outline.roundRect(0, 0, WIDTH, HEIGHT, 9)
        canvas.clipPath(outline, stroke=0)
        card_face(standard_cards()[card], load_rules(), "Mara Voss").draw(canvas, False)
        canvas.setStrokeColorRGB(*GOLD.toward(INK, 0.5))  # shows the edge on a dark page
        canvas.setLineWidth(1.2)
        canvas.drawPath(outline)
        canvas.restoreState()
    return canvas.getpdfdata()


def main() -> None:
    page = pypdfium2.PdfDocument(fan())[0]
    large = page.render(scale=2 * PIXELS_A_POINT, fill_color=(0, 0, 0, 0)).to_pil().reduce(2)
    large = large.crop(large.getbbox())
    # Median cut keeps the skies smooth but knows no transparency, so that gets the last colour.
    picture = large.convert("RGB").quantize(255, kmeans=2, dither=Image.Dither.NONE)
    picture.putpalette([*picture.getpalette()[: 3 * 255], 255, 255, 255])
    picture.paste(255, mask=large.getchannel("A").point(lambda alpha: 255 * (alpha < 128)))
    picture.save(PICTURE, optimize=True, transparency=255)
    print(f"{PICTURE.name}: {PICTURE.stat().st_size // 1000} KB")


if __name__ == "__main__":
    main()
