"""Edit a table, watch the tree change, click a node, export the picture."""

from xml.etree import ElementTree

import pyqtgraph as pg
import pytest
from PySide6.QtGui import QImage
from PySide6.QtWidgets import QApplication, QComboBox, QGraphicsView, QLabel, QTableView

from core.document.cell_edits import empty_document
from core.places import RESOURCES
from core.tree.folding import MOST_SHOWN
from tests.gui.user import CTRL, Key
from tests.tables import document_of

CHURN = "6 rows (churn 2, stay 4). First question: visits ≤ 3. 3 leaves."


def export(user, replies, path, format_name):
    replies.file = path
    user.click("exportButton")
    user.choose("exportFormat", format_name)
    user.click("go")
    user.activate()


def svg_texts(path):
    return [one.text for one in ElementTree.parse(path).iter("{http://www.w3.org/2000/svg}text")]


def test_the_churn_lesson(user, replies, tmp_path):
    assert user.tree == CHURN
    assert user.card(1).badges == ("tied split",)
    assert (
        user.report
        == "Class order (churn, stay): probabilities (0.3333, 0.6667), predicted label stay."
    )
    user.click_node(5)
    assert (
        user.report
        == "Class order (churn, stay): probabilities (1.0000, 0.0000), predicted label churn."
    )
    assert list(user.find("probabilityChart").bars.opts["height"]) == [1, 0]
    assert "visits ≤ 3 and late_payment > 0.5" in user.text("inspector")
    assert "It is pure" in user.text("inspector")

    user.edit(5, "label", "churn")
    assert user.tree == "6 rows (churn 3, stay 3). First question: late_payment ≤ 0.5. 2 leaves."
    assert user.column("predicted")[6:] == ["churn", "stay", "churn"]
    user.press(Key.Key_Z, CTRL)
    assert user.tree == CHURN
    assert user.workspace.node == 4

    export(user, replies, tmp_path / "tree.png", "PNG image")
    export(user, replies, tmp_path / "tree.svg", "SVG image")
    export(user, replies, tmp_path / "tree.pdf", "PDF")
    svg = ElementTree.parse(tmp_path / "tree.svg").getroot()
    assert QImage(str(tmp_path / "tree.png")).width() == pytest.approx(
        2 * float(svg.get("viewBox").split()[2]), abs=1
    )
    assert {"visits ≤ 3?", "late_payment ≤ 0.5?", "yes (0)", "tied split"} <= set(
        svg_texts(tmp_path / "tree.svg")
    )
    pdf = (tmp_path / "tree.pdf").read_bytes()
    assert pdf.startswith(b"%PDF") and b"/Font" in pdf and b"/Subtype /Image" not in pdf


def test_the_names_that_others_rely_on(user):
    kinds = {
        "dataGrid": QTableView,
        "treeCanvas": QGraphicsView,
        "probabilityChart": pg.PlotWidget,
        "tieRule": QComboBox,
        "candidateTable": QTableView,
    }
    assert all(isinstance(user.find(name), kind) for name, kind in kinds.items())
    rules = user.find("tieRule")
    assert [rules.itemText(place) for place in range(rules.count())] == [
        "First in class order",
        "Last in class order",
        "Follow the parent",
        "Prefer churn",
        "Prefer stay",
    ]
    model = user.grid.model()
    assert model.setData(model.index(5, user.place("label")), "churn")
    assert "late_payment" in user.tree


def test_penguins_through_open(user, replies, tmp_path):
    replies.file = RESOURCES / "samples" / "penguins.csv"
    user.menu("File", "Open a file")
    assert user.tree.startswith(
        "344 rows (Adelie 152, Chinstrap 68, Gentoo 124). First question: flipper_length_mm ≤ 206.5"
    )
    user.edit(0, "body_mass_g", "3751.125")
    user.edit(0, "species", "Gentoo")
    assert user.column("body_mass_g")[0] == "3751.125"
    assert user.tree.startswith("344 rows (Adelie 151, Chinstrap 68, Gentoo 125)")
    user.click_node(3)
    assert user.report.endswith("predicted label Gentoo.")
    replies.file = tmp_path / "part.svg"
    user.click("exportButton")
    user.choose("exportPart", "From node #3 down")
    user.click("go")
    assert "#3" in svg_texts(replies.file)
    assert "#1" not in svg_texts(replies.file)


def test_the_tie_rule_and_class_order_change_labels_only(user):
    user.open_sample("tied_leaf")
    user.click_node(2)
    assert "The tie rule decided" in user.text("inspector")
    user.choose("tieRule", "Prefer Class 2")
    assert user.report.endswith("(0.4000, 0.4000, 0.2000), predicted label Class 2.")
    colours = dict(user.workspace.document.colours)
    user.click("classOrder")
    user.pick("Move Class 3 earlier")
    assert user.report.startswith(
        "Class order (Class 1, Class 3, Class 2): probabilities (0.4000, 0.2000, 0.4000)"
    )
    assert user.workspace.document.colours == colours
    user.click("copyReport")
    assert QApplication.clipboard().text() == user.report


def test_the_toolbar_shapes_the_tree(user):
    user.open_sample("iris")
    user.choose("depthChoice", "1")
    assert user.tree.endswith("2 leaves.")
    assert user.text("status") == "2 leaves · training 66.7% right (100 of 150) · baseline 33.3%"
    user.choose("scoreChoice", "Entropy")
    assert "1.5850" in user.text("inspector")
    user.choose("growChoice", "Limits…")
    user.fill("min_samples_leaf", "60")
    QApplication.activePopupWidget().close()
    assert min(user.workspace.fit.tree.sizes) >= 60
    user.choose("targetChoice", "petal_width")
    assert user.find("scoreChoice").currentText() == "Squared error"
    assert "standard deviation" in user.report


def test_a_refused_choice_springs_back(launch):
    user = launch(document_of({"word": [f"w{i}" for i in range(60)], "y": ["a", "b"] * 30}))
    user.choose("targetChoice", "word")
    assert "50 classes" in user.text("notices")
    assert user.find("targetChoice").currentText() == "y"


def test_copying_the_picture(user):
    user.canvas.setFocus()
    user.press(Key.Key_C, CTRL)
    assert QApplication.clipboard().image().width() > 600


@pytest.mark.parametrize(
    ("columns", "needed"),
    [
        ({"x": [], "y": []}, "no rows"),
        ({"x": [1], "y": ["a"]}, "One row"),
        ({"x": [1, 2], "y": ["a", "a"]}, "same “y”"),
        ({"x": [1, 1], "z": [None, None], "y": ["a", "b"]}, "constant or blank"),
        ({"y": ["a", "b", "a"]}, "No column is a feature"),
    ],
)
def test_a_table_that_cannot_split_says_what_it_needs(launch, columns, needed):
    user = launch(document_of(columns))
    assert needed in user.text("canvasPane")
    for tab in ("Which row?", "Test", "Journal", "Splits"):
        user.tab(tab)
        user.window.grab()
    user.click("addRowButton")
    assert len(user.column("y")) == len(columns["y"]) + 1


def test_a_deleted_target_can_be_replaced(user):
    user.column_menu("label", "Delete the column")
    assert "Choose the column to predict" in user.text("problem")
    user.choose("targetChoice", "late_payment")
    assert user.tree.startswith("9 rows (0 4, 1 5)")


def test_typing_into_an_empty_table(launch):
    user = launch(empty_document())
    user.click_cell(user.grid, 0, 0)
    for text in ("1", "red", "yes", "2", "red", "no"):
        user.type(text)
        user.press(Key.Key_Tab)
    assert user.tree == "2 rows (no 1, yes 1). First question: feature 1 ≤ 1.5. 2 leaves."
    assert user.headings()[:2] == ["feature 1\nnumber", "feature 2\ncategory"]


def test_a_chain_two_thousand_levels_deep(launch, replies, tmp_path):
    user = launch(
        document_of({"x": range(2001), "y": ["ab"[i % 2] for i in range(2001)]}, max_depth=None)
    )
    assert user.tree.endswith("2001 leaves.")
    assert len(user.canvas.drawing.placed) <= MOST_SHOWN
    user.edit(2000, "y", "b")
    user.workspace.select(len(user.workspace.fit.tree) - 1)
    (marked,) = user.canvas.emphasis.selected
    assert len(user.canvas.drawing.placed) <= MOST_SHOWN
    assert user.canvas.drawing.placed[marked].content.folded
    assert "earlier conditions" in user.text("inspector")
    export(user, replies, tmp_path / "chain.png", "PNG image")
    assert "Export it as SVG, or choose a smaller depth" in user.text("notices")
    assert not (tmp_path / "chain.png").exists()


def test_users_text_is_never_markup(launch, replies, tmp_path):
    names = ["<b>5 & up", "<15.5"]
    user = launch(document_of({"<i>x": ["<img src=a>", "a&b"] * 2, "y": names * 2}))
    shown = [label for label in user.window.findChildren(QLabel) if label.isVisible()]
    assert {label.textFormat().name for label in shown} == {"PlainText"}
    assert "<b>" not in user.grid.model().index(0, 1).data(3)
    export(user, replies, tmp_path / "t.svg", "SVG image")
    assert set(names) <= set(svg_texts(tmp_path / "t.svg"))
