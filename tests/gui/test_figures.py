"""Figures of the tree: the Export window, and the files that it and the command line write."""

import re
from itertools import combinations
from xml.etree import ElementTree

import pytest
from pypdf import PdfReader
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QMessageBox

from core.explain.cards import Part
from core.explain.figure import Blank, FigureOptions, Style
from core.explain.tree_figure import Framing, TreeFigure
from core.fit import fit
from core.formats.samples import open_sample
from gui.canvas.card_box import PRINTED_SIDEWAYS, PRINTED_TO_FIT
from gui.canvas.card_drawing import CardDrawing
from gui.export.tikz import escaped
from gui.theme import load_fonts
from gui.widgets.text import width_of
from main import main
from tests.gui.test_main_job import svg_texts

SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture
def export(qapp, tmp_path):
    def run(name, source, typed="", *more):
        assert main(["export", str(source), "-o", str(tmp_path / name), *typed.split(), *more]) == 0
        return tmp_path / name

    return run


def smallest_text(path):
    """In points, as an SVG prints."""
    sizes = []
    for group in ElementTree.parse(path).iter(f"{SVG}g"):
        for text in group.findall(f"{SVG}text"):
            scale = float(re.match(r"matrix\(([^,]+)", group.get("transform"))[1])
            sizes.append(float(text.get("font-size")) * scale * 0.75)
    return min(sizes)


def aim_at(user, purpose):
    bar = user.find("exportPurpose")
    place = [bar.tabText(one) for one in range(bar.count())].index(purpose)
    QTest.mouseClick(bar, Qt.MouseButton.LeftButton, pos=bar.tabRect(place).center())
    user.settle()


def tick(user, name):
    box = user.find(name)
    assert box.isVisible()
    QTest.mouseClick(box, Qt.MouseButton.LeftButton, pos=QPoint(8, box.height() // 2))
    user.settle()


@pytest.mark.parametrize("name", ["penguins", "credit", "auto_mpg", "churn"])
def test_a_column_s_width_is_true_and_its_text_can_be_read(export, name, capsys):
    path = export("t.svg", f"sample:{name}", "--width-cm 14")
    assert ElementTree.parse(path).getroot().get("width") == "140.00mm"
    assert smallest_text(path) >= 8 and "smallest text" not in capsys.readouterr().err


def test_the_width_that_is_advised_does(export, capsys):
    assert smallest_text(export("t.svg", "sample:credit", "--width-cm 6")) < 8
    advised = re.search(r"make it ([\d.]+) cm", capsys.readouterr().err)[1]
    assert smallest_text(export("t.svg", "sample:credit", f"--width-cm {advised}")) >= 8
    assert "smallest text" not in capsys.readouterr().err


def test_png_and_pdf_print_at_their_width(export):
    image = QImage(str(export("t.png", "sample:iris", "--width-cm 12")))
    assert image.width() / image.dotsPerMeterX() == pytest.approx(0.12, abs=1e-4)
    assert round(image.dotsPerMeterX() * 0.0254) == 300
    page = PdfReader(export("t.pdf", "sample:iris", "--width-cm 12")).pages[0]
    assert float(page.mediabox.width) / 72 * 2.54 == pytest.approx(12, abs=0.04)


@pytest.mark.parametrize("name", ["penguins", "auto_mpg"])
def test_print_has_only_greys(export, name):
    colours = set(
        re.findall(
            r'"#(..)(..)(..)"',
            export("t.svg", f"sample:{name}", "--style print").read_text("utf-8"),
        )
    )
    assert len(colours) > 2 and all(red == green == blue for red, green, blue in colours)


@pytest.mark.parametrize("suffix", [".svg", ".tex", ".png"])
@pytest.mark.parametrize(
    ("options", "one", "other"),
    [
        ("--hide leaves", "aaa|bbbbb", "bbbbb|aaa"),
        ("--hide below-root", "aaa|bbbbb", "bbbbba|aa"),
        ("--hide vectors --show counts,bar,impurity,marks", "aaaa|bbbb", "aaaa|bbab"),
        ("--blank leaves,counts,questions", "aaa|bbbbb", "bbbbbb|aa"),
    ],
)
def test_trees_that_differ_only_in_what_is_hidden_give_one_file(
    export, tmp_path, suffix, options, one, other
):
    def drawn(classes, typed):
        sides = zip((1, 3), classes.split("|"), strict=True)
        rows = [f"{x},{name}" for x, names in sides for name in names]
        (table := tmp_path / "table.csv").write_text("\n".join(["x,y", *rows]), "utf-8")
        return export(f"t{suffix}", table, f"--class-order a,b {typed}").read_bytes()

    assert drawn(one, options) == drawn(other, options)
    assert drawn(one, "") != drawn(other, "")


def test_growth_keeps_every_card_in_its_place(export, tmp_path):
    export("t.svg", "sample:iris", "--steps --slide")
    files = sorted(tmp_path.glob("t*.svg"))
    splits = int((~fit(open_sample("iris")).tree.is_leaf).sum())
    assert [one.name for one in files] == [f"t-{n + 1}.svg" for n in range(splits + 1)]
    places = [
        {
            (text.text, text.get("x"), text.get("y"), group.get("transform"))
            for group in ElementTree.parse(one).iter(f"{SVG}g")
            for text in group.findall(f"{SVG}text")
            if text.text.startswith("#")
        }
        for one in files
    ]
    assert [len(one) for one in places] == list(range(1, 2 * splits + 2, 2))
    assert all(one <= places[-1] for one in places)
    pages = PdfReader(export("t.pdf", "sample:iris", "--steps --slide")).pages
    assert [page.extract_text().count("?") for page in pages] == list(range(splits + 1))
    assert {tuple(page.mediabox[2:]) for page in pages} == {(960, 540)}


def test_users_text_stays_text(export, tmp_path):
    (table := tmp_path / "awkward.csv").write_text("a_1 & <b>,y\n0,\\input{x}%\n3,猫\n", "utf-8")
    title = "$5 </text>\x07"
    assert {"$5 </text>", "a_1 & <b> ≤ 1.5?"} <= set(
        svg_texts(export("t.svg", table, "--target y", "--title", title))
    )
    source = export("t.tex", table, "--target y", "--title", title).read_text("utf-8")
    assert r"\textbackslash{}input\{x\}\%" in source and r"\input" not in source
    assert r"a\_1 \& \textless{}b\textgreater{} $\leq$ 1.5?" in source and source.isascii()
    assert escaped("é--ß") == r"\'{e}-{}-{}\ss{}"


@pytest.mark.parametrize("name", ["credit", "auto_mpg", "churn"])
@pytest.mark.parametrize("blanks", [frozenset(), frozenset(Blank)])
def test_no_printed_form_clips_or_overlaps(qapp, name, blanks):
    load_fonts()
    options = FigureOptions(show=frozenset(Part), blanks=blanks, style=Style.PRINT)
    contents = TreeFigure(fit(open_sample(name)), Framing(), options).contents
    for sideways, densities in ((False, PRINTED_TO_FIT), (True, PRINTED_SIDEWAYS)):
        for density in densities:
            drawing = CardDrawing(contents, density, sideways=sideways).arranged()
            for one, other in combinations(drawing.placed.values(), 2):
                assert not one.rect.intersects(other.rect)
            for box in drawing.boxes.values():
                for words in box.words:
                    assert words.x + width_of(words.text, words.size, words.strong) <= box.width
                    assert words.middle + words.size / 2 <= box.height


def test_an_exercise_is_saved_with_its_key(user, replies, tmp_path):
    user.click("exportButton")
    assert not user.find("exportWidth").isVisible()
    aim_at(user, "Exercise")
    tick(user, "exportBlank:questions")
    user.fill("exportTitle", "Question 4", enter=False)
    assert user.text("exportSize").startswith("14.0 ×") and "key" in user.text("exportNote")
    replies.file = tmp_path / "q.svg"
    user.click("go")
    blank, key = (set(svg_texts(tmp_path / name)) for name in ("q.svg", "q-key.svg"))
    assert key - blank >= {"visits ≤ 3?", "stay", "churn"} and blank >= {"Question 4", "2, 4"}
    assert "q.svg and q-key.svg" in user.workspace.message


def test_a_key_replaces_no_file_unasked(user, replies, tmp_path):
    (kept := tmp_path / "q-key.png").write_text("mine")
    user.click("exportButton")
    aim_at(user, "Exercise")
    replies.file, replies.button = tmp_path / "q.png", QMessageBox.StandardButton.No
    user.click("go")
    assert kept.read_text("utf-8") == "mine" and not replies.file.exists()


def test_the_window_starts_from_the_screen(user, replies, tmp_path):
    user.menu("View", "Cards", "Left to right")
    user.menu("View", "Cards", "Impurity")
    user.menu("View", "Hide", "Leaves")
    user.click("exportButton")
    assert user.find("exportDirection").currentText() == "Left to right"
    formats = user.find("exportFormat")
    assert formats.findText("script", Qt.MatchFlag.MatchContains) < 0
    tick(user, "exportHidden")
    assert formats.findText("script", Qt.MatchFlag.MatchContains) > 0
    tick(user, "exportHidden")
    replies.file = tmp_path / "t.svg"
    user.click("go")
    texts = svg_texts(replies.file)
    assert texts.count("?") == 3 and "Gini 0.4444" in texts and "Gini 0.0000" not in texts


def test_the_preview_follows_the_width_and_warns(launch):
    user = launch(open_sample("credit"))
    user.click("exportButton")
    aim_at(user, "Print")
    assert not user.find("exportNote").isVisible()
    user.find("exportWidth").setValue(6)
    user.settle()
    assert "For 8 pt, make it" in user.text("exportNote")
    assert user.find("exportPreview").picture.width == pytest.approx(6 / 2.54 * 96)


def test_the_clipboard_holds_png_and_svg(user):
    user.click("exportButton")
    aim_at(user, "Slide")
    user.click("exportCopy")
    data = QApplication.clipboard().mimeData()
    assert QImage.fromData(data.data("image/png")).size().toTuple() == (2560, 1440)
    assert "visits ≤ 3?" in bytes(data.data("image/svg+xml").data()).decode()
    assert not QApplication.clipboard().image().isNull()


def test_the_window_saves_each_step_as_tikz(user, replies, tmp_path):
    user.click("exportButton")
    user.choose("exportFormat", "TikZ, for LaTeX")
    tick(user, "exportSteps")
    assert "3 numbered files" in user.text("exportNote")
    replies.file = tmp_path / "t.tex"
    user.click("go")
    steps = [one.read_text("utf-8") for one in sorted(tmp_path.glob("*.tex"))]
    assert [one.count(r"$\leq$") for one in steps] == [0, 1, 2]


def test_the_cards_menu_ticks_parts_and_keeps_hiding_apart(user):
    user.click("viewMenu")
    user.pick("Node numbers")
    assert not user.card(1).number
    user.click("viewMenu")
    user.pick("Hide", "Leaves")
    assert user.card(3).is_hidden and not user.card(3).number


def test_the_next_figure_goes_on_from_the_last(user, replies, tmp_path):
    user.press(Qt.Key.Key_E, Qt.KeyboardModifier.ControlModifier)
    aim_at(user, "Exercise")
    user.choose("exportFormat", "SVG image")
    user.choose("exportDecimals", "2")
    user.fill("exportWidth", "9", enter=False)
    for name in ("exportBlank:counts", "exportShow:impurity"):
        tick(user, name)
    for name in ("first", "second"):
        replies.file = tmp_path / name
        QTest.mouseClick(user.find("exportDialog").go, Qt.MouseButton.LeftButton)
        user.come_to_rest()
        user.activate()
        user.press(Qt.Key.Key_E, Qt.KeyboardModifier.ControlModifier)
    assert (tmp_path / "second-key.svg").read_text() == (tmp_path / "first-key.svg").read_text()
    assert (tmp_path / "second.svg").read_text() == (tmp_path / "first.svg").read_text()
    assert ElementTree.parse(tmp_path / "second.svg").getroot().get("width") == "90.00mm"
