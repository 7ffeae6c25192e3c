"""Breaking text into lines."""

import pytest

from swordmaster.printing.lettering import Font, Paragraph, Style, laid_out

LEAD, TEXT = "Captain Dravik rolls d100, and adds nothing,", "whether striking or defending."


@pytest.mark.parametrize("width", range(60, 220, 7))
def test_a_bold_lead_of_any_length_keeps_within_the_line_and_splits_no_word(width):
    plain, bold = Style(Font.BODY, 9), Style(Font.BOLD, 9)
    (lines,) = laid_out([Paragraph(TEXT, LEAD)], plain, width).paragraphs
    assert all(bold.width(lead) + plain.width(text) <= width for text, lead in lines)
    assert " ".join(f"{lead} {text}" for text, lead in lines).split() == f"{LEAD} {TEXT}".split()
