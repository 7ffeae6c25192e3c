import pytest
from pypdf import PdfReader
from pypdf.generic import ContentStream


@pytest.fixture
def read_cards():
    """The text of each card in a PDF file, which has no type under 7 pt and no missing glyph."""

    def read(path):
        reader, cards = PdfReader(path), []
        for page in reader.pages:
            for operands, operator in ContentStream(page.get_contents(), reader).operations:
                if operator == b"Do":
                    form = page["/Resources"]["/XObject"][operands[0]]
                    steps = ContentStream(form, reader).operations
                    assert min(given[1] for given, step in steps if step == b"Tf") >= 7
                    cards.append(" ".join(page.extract_xform_text(form).split()))
        assert "?" not in "".join(cards).replace("Where?", "").replace("there?", "")
        return cards

    return read
