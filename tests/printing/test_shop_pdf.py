"""The DriveThruCards file, read back against the shop's specification."""

from pathlib import Path

import numpy as np
import pytest
from fighters import ANSELM, MARA
from PIL import Image
from pypdf import PdfReader
from pypdf.generic import ContentStream

import swordmaster

OTHER_COLOURS = {b"rg", b"RG", b"g", b"G", b"cs", b"CS", b"sc", b"SC", b"scn", b"SCN", b"sh"}


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("shop")
    Image.linear_gradient("L").resize((800, 800)).convert("RGB").save(folder / "dark.png")
    choices = {"portrait": folder / "dark.png", "colour": "navy", "look": "knight"}
    swordmaster.print_cards([MARA], folder / "cards.pdf", format="drivethru", **choices)
    return PdfReader(folder / "cards.pdf")


def forms_of(reader):
    named = (each for page in reader.pages for each in page["/Resources"]["/XObject"].values())
    return [each.get_object() for each in {each.idnum: each for each in named}.values()]


def test_it_declares_pdf_x_1a_2003_with_an_output_intent(shop):
    assert shop.pdf_header == "%PDF-1.4" and not shop.is_encrypted
    assert shop.metadata["/GTS_PDFXVersion"] == "PDF/X-1a:2003"
    assert shop.metadata["/Trapped"] in ("/False", "/True") and shop.metadata.title
    (intent,) = (each.get_object() for each in shop.trailer["/Root"]["/OutputIntents"])
    assert (intent["/S"], intent["/OutputConditionIdentifier"]) == ("/GTS_PDFX", "CGATS TR 001")
    assert "/ID" in shop.trailer


def test_every_page_has_its_boxes(shop):
    for page in shop.pages:
        assert list(page.mediabox) == list(page["/BleedBox"]) == [0, 0, 2.75 * 72, 3.75 * 72]
        assert list(page["/TrimBox"]) == [9, 9, 9 + 2.5 * 72, 9 + 3.5 * 72]


def test_all_is_cmyk_within_240_percent_with_no_transparency(shop):
    inks, pictures = [], 0
    for drawn in [*shop.pages, *forms_of(shop)]:
        stream = drawn.get_contents() if drawn.get("/Type") == "/Page" else drawn
        steps, resources = ContentStream(stream, shop).operations, drawn["/Resources"]
        assert not {step for _, step in steps} & (OTHER_COLOURS | {b"gs"})
        assert "/Group" not in drawn and "/ExtGState" not in resources
        assert all("/FontFile2" in font["/FontDescriptor"] for font in resources["/Font"].values())
        inks += [sum(given) for given, step in steps if step in (b"k", b"K")]
        for image in (each.get_object() for each in resources.get("/XObject", {}).values()):
            if image["/Subtype"] == "/Image":
                assert image["/ColorSpace"] == "/DeviceCMYK" and "/SMask" not in image
                inks.append(
                    np.frombuffer(image.get_data(), np.uint8).reshape(-1, 4).sum(1).max() / 255
                )
                pictures += 1
    assert pictures and 1.5 < max(inks) <= 2.4


def test_a_folder_gets_a_file_for_each_deck(run):
    run("print", MARA, ANSELM, "--format", "drivethru", "--only", "thrust", "-o", "shop")
    pages = {file.name: len(PdfReader(file).pages) for file in Path("shop").glob("*.pdf")}
    assert pages == {"mara-voss.pdf": 2 * 2, "brother-anselm.pdf": 2 * 2}  # two sets, two sides
    again = run("print", MARA, "--format", "drivethru", "--only", "thrust", "-o", "shop")
    assert [file.name for file in Path("shop").glob("*.pdf")] == ["mara-voss.pdf"]
    assert "cleared of 1 file" in again.stderr
