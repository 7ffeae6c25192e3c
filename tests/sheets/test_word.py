"""Word documents: paragraphs, headings and tables."""

import io
import zipfile

import pytest
from reading import read_characters

from swordmaster import InputError
from swordmaster.deckbuilder.sheets.document import Document
from swordmaster.engine.dirllar.sheets import read_duelists

NAMESPACE = "http://schemas.openxmlformats.org/wordprocessingml/2006/main"


def docx(*blocks, doctype=""):
    body = f'<w:document xmlns:w="{NAMESPACE}"><w:body>{"".join(blocks)}</w:body></w:document>'
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", doctype + body)
    return content.getvalue()


def run_of(text, style=""):
    return f"<w:r><w:rPr>{style}</w:rPr><w:t>{text}</w:t></w:r>"


def paragraph(*runs, style="Normal"):
    runs = (each if each.startswith("<") else run_of(each) for each in runs)
    return f'<w:p><w:pPr><w:pStyle w:val="{style}"/></w:pPr>{"".join(runs)}</w:p>'


def table(*rows):
    def cell(text):
        return f"<w:tc>{''.join(map(paragraph, text.splitlines()))}</w:tc>"

    cells = ("".join(map(cell, row.split(","))) for row in rows)
    return f"<w:tbl>{''.join(f'<w:tr>{each}</w:tr>' for each in cells)}</w:tbl>"


TITLE = paragraph("Ana", style="Heading1")
BODY = paragraph("Stren", "gth 3, Dexterity", "<w:r><w:tab/></w:r>", "4, Stamina 2")
DOT = '<w:r><w:sym w:font="Wingdings" w:char="F06C"/></w:r>'


@pytest.mark.parametrize(
    "blocks",
    [
        [TITLE, paragraph("A tale."), BODY, paragraph("Melee 3")],
        [TITLE, BODY, paragraph("Melee ", DOT * 3)],
        [TITLE, BODY, paragraph("Melee ", run_of("2", "<w:strike/>"), "3")],
        [TITLE, BODY, paragraph("Melee ", f"<w:del>{run_of('2')}</w:del>", "3")],
        [TITLE, table("Strength,●●●,Dexterity,●●●●", "Stamina,●●,Melee,●●●")],
        [TITLE, table("Physical\nStrength 3\nDexterity 4\nStamina 2,Skills\nMelee 3")],
        [table("Name,Str,Dex,Sta,Dodge,Melee", "Ana,3,4,2,,3")],
    ],
)
def test_a_word_document_is_read(blocks):
    [reading] = read_characters(Document("sheet", docx(*blocks)))
    assert str(reading.character) == "Ana: Strength 3, Agility 4, Stamina 2, Dodge 0, Melee 3"


def test_a_dirllar_roster_in_a_word_table(tmp_path):
    (tmp_path / "r.docx").write_bytes(docx(table("Name,S,St,D,A,I,C,Foil", "Tam,1,2,3,4,5,6,7")))
    [tam] = read_duelists(tmp_path)
    assert (tam.name, tam.fields["stamina"], tam.fields["foil"]) == ("Tam", "2", "7")


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: docx(paragraph(" " * 20_000_000)), "limit of 20 MB"),
        (lambda: docx(paragraph("&a;"), doctype='<!DOCTYPE d [<!ENTITY a "b">]>'), "damaged"),
        (lambda: docx(BODY)[:-30], "damaged"),
    ],
)
def test_a_bad_document_is_refused(make, cause):
    with pytest.raises(InputError, match=cause):
        read_characters(Document("sheet", make()))
