"""What is copied from a PDF, or searched for in it, is the text that it shows."""

import pytest
from pypdf import PdfReader

from core.progress import Progress
from core.teach.hand_in import HandIn
from core.teach.paper import Paper, Text
from core.teach.worksheet import worksheet
from gui.export import images, papers
from gui.export.tree_picture import Framing, tree_picture
from gui.journal.handing_in import save_hand_in
from tests.gui.seeing import figure_of
from tests.tables import document_of

# Inter redraws marks that stand beside capitals or digits, and joins some pairs into arrows.
PHRASES = [
    "<5", ">5", "N = 12", "(3, 4)", "[A]", "{B}", "A ≤ 3", "A → B", "3 × 4", "1 − 2", "2+2", "A-B",
    "(1/5)²", "log₂", "10:30", "#4", "50%", "A@B", "A*B", "3x4", "a->b", "a<=b", "a<-b", "a=>b",
    "A · B", "1–2", "‹ 3 ›", "“A”", "A…", "A ← B", "fit off flat",
]  # fmt: skip


def text_of(path):
    return "".join("".join(page.extract_text() for page in PdfReader(path).pages).split())


def missing_from(path, phrases):
    text = text_of(path)
    return [phrase for phrase in phrases if phrase.replace(" ", "") not in text]


@pytest.mark.parametrize("style", ["body", "strong"])
def test_every_symbol_is_copied_as_it_was_written(user, tmp_path, style):
    paper = Paper("Symbols", [[[Text(phrase, style)] for phrase in PHRASES]])
    (tmp_path / "symbols.pdf").write_bytes(papers.pdf_of(paper, "a4", Progress()))
    assert missing_from(tmp_path / "symbols.pdf", PHRASES) == []


def test_each_kind_of_pdf_keeps_its_signs(launch, tmp_path):
    columns = {"AGE (Y)": [1, 2, 3, 4, 5, 6], "DOSE": ["<5", "<5", "<5", "[9]", "[9]", "<5"]}
    user = launch(document_of(columns))
    grown = user.workspace.fit
    images.save(tree_picture(grown, Framing()), tmp_path / "tree.pdf")
    images.save(figure_of(user, "thresholdPlot"), tmp_path / "plot.pdf")
    papers.save_worksheet(worksheet(grown, 1, 1), tmp_path / "sheet.pdf", "a4")
    save_hand_in(HandIn(grown.document, grown), tmp_path / "hand-in.pdf", "a4", Progress())
    for name in ("tree", "sheet", "sheet-key", "hand-in"):
        assert missing_from(tmp_path / f"{name}.pdf", ["AGE (Y) ≤ 3.5", "<5", "[9]"]) == [], name
    assert missing_from(tmp_path / "plot.pdf", ["AGE (Y) ≤ 3.5"]) == []
