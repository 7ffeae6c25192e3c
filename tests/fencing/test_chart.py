"""`fencing solve -o`: each format's picture, read back cell by cell."""

import re
from xml.etree import ElementTree

import pypdfium2
import pytest
from PIL import Image, ImageColor

SIGNS = {"#d55e00": "A", "#f0e442": "q", "#56b4e9": ".", "#009e73": "R"}
WORDS = ("Best action with 3 hit points against 3", "After the foe's miss", "Your guard", "riposte")
WIDTH, HEIGHT, GUARDS = 930, 368, 31


def pixels(image):
    image, scale = image.convert("RGB"), image.width / WIDTH
    signs = {ImageColor.getrgb(code): sign for code, sign in SIGNS.items()}
    return lambda x, y: signs[image.getpixel((int(x * scale), int(y * scale)))]


def read_png(name):
    return pixels(Image.open(name, formats=["PNG"])), None


def read_pdf(name):
    (page,) = pypdfium2.PdfDocument(name)
    return pixels(page.render(2).to_pil()), page.get_textpage().get_text_bounded()


def read_svg(name):
    root = ElementTree.parse(name).getroot()
    blocks = [
        (*map(float, corners), path.get("fill"))
        for path in root.iter("{http://www.w3.org/2000/svg}path")
        for corners in re.findall(r"M([\d.]+) ([\d.]+)H([\d.]+)V([\d.]+)", path.get("d"))
    ]

    def topmost(x, y):
        over = (fill for a, b, c, d, fill in blocks[::-1] if a < x < c and b < y < d)
        return SIGNS[next(over)]

    return topmost, "".join(root.itertext())


@pytest.mark.parametrize(
    ("name", "read"), [("chart.png", read_png), ("chart.svg", read_svg), ("chart.PDF", read_pdf)]
)
def test_the_picture_agrees_with_the_terminals_chart(run, name, read):
    line = "fencing solve --hitpoints 3 --riposte --reverse 0.7 -o"
    shown = run(*line.split(), name).stdout.partition("After the foe's miss\n")[2].splitlines()
    sign_at, text = read(name)
    for row, told in enumerate(shown[:GUARDS]):
        y = HEIGHT - 66 - 8 * (GUARDS - row - 0.5)
        drawn = [
            "".join(sign_at(left + 8 * (foe + 0.5), y) for foe in range(GUARDS))
            for left in (48, 358, 668)
        ]
        assert told.split() == [str(GUARDS - 1 - row), *drawn]
    assert set("".join(shown[:GUARDS])) >= set(SIGNS.values())
    assert text is None or all(words in text for words in WORDS)
