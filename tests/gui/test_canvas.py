from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QRectF, QSizeF, Qt
from PySide6.QtTest import QTest

from core.explain.veil import VisibleTree
from core.fit import fit
from core.formats.samples import open_sample, samples
from gui.app import application
from gui.canvas.card_box import PRINTED
from gui.canvas.drawing import Drawing, forms
from gui.canvas.painter import Pill, shapes_of
from gui.export import images
from gui.export.tree_picture import tree_picture
from gui.widgets.text import width_of
from tests.gui.user import CTRL, LEFT, SHIFT, Key
from tests.tables import document_of, random_document


@pytest.mark.parametrize(
    "size", [(1366, 768), (1350, 700)], ids=["whole screen", "with a title bar and taskbar"]
)
def test_every_sample_shows_whole_and_readable(user, size):
    user.window.resize(*size)
    user.settle()
    assert user.window.size().toTuple() == size
    for name in samples():
        user.open_sample(name)
        drawing, canvas = user.canvas.drawing, user.canvas
        assert len(drawing.placed) == len(user.workspace.fit.tree), name
        assert QRectF(canvas.viewport().rect()).contains(
            canvas.viewportTransform().mapRect(drawing.bounds).adjusted(1, 1, -1, -1)
        ), name
        words = [one for own in drawing.placed.values() for one in own.box.words]
        assert min(one.size for one in words) * canvas.zoom >= 11, name
        assert not any("…" in one.text for one in words), name


@pytest.mark.parametrize("form", [*forms(False), *forms(True), (PRINTED, False), (PRINTED, True)])
def test_nothing_overlaps_or_spills(qapp, form):
    application()
    long_names = document_of(
        {
            "a rather long column name " * 3: [f"category number {i % 5} " * 3 for i in range(30)],
            "y": [f"long class {i % 3} " * 4 for i in range(30)],
        },
        multiway=True,
    )
    for document in (long_names, open_sample("voting"), *map(random_document, range(25))):
        result = fit(document)
        drawing = Drawing(VisibleTree(result).contents({}), *form, QSizeF(600, 300)).arranged()
        placed = drawing.placed.values()
        labels = {own.label for own in placed}
        pills = [one for one in shapes_of(drawing) if isinstance(one, Pill) and one.text in labels]
        shapes = [own.rect for own in placed] + [
            one.bounds().adjusted(1, 1, -1, -1) for one in pills
        ]
        assert not any(one.intersects(other) for one, other in combinations(shapes, 2))
        assert all(drawing.bounds.contains(shape) for shape in shapes)
        for own in placed:
            assert all(
                w.x + width_of(w.text, w.size, w.strong) <= own.box.width for w in own.box.words
            )


def test_exports_never_elide_and_can_be_transparent(qapp, tmp_path):
    application()
    name = "a_very_long_name_" * 12
    picture = tree_picture(fit(document_of({name: [1, 2], "y": ["a", "b"]})))
    images.save(picture, tmp_path / "t.svg")
    assert "…" not in (tmp_path / "t.svg").read_text()
    assert images.bitmap(picture, transparent=True).pixelColor(0, 0).alpha() == 0
    assert images.bitmap(picture).pixelColor(0, 0).name() == "#ffffff"


def test_arrow_keys_walk_the_tree(user):
    user.canvas.setFocus()
    for key, number in (
        (Key.Key_Down, 2),
        (Key.Key_Down, 4),
        (Key.Key_Right, 5),
        (Key.Key_Up, 2),
        (Key.Key_Right, 3),
        (Key.Key_Home, 1),
    ):
        user.press(key)
        assert user.workspace.nodes == [number - 1]
    user.press(Key.Key_Down)
    user.press(Key.Key_Right, SHIFT)
    assert user.workspace.nodes == [1, 2]
    user.menu("View", "Cards", "Left to right")
    user.canvas.setFocus()
    user.press(Key.Key_Left)
    assert user.workspace.nodes == [0]
    assert user.node_point(2).x() > user.node_point(1).x()


def test_folding(user):
    QTest.mouseDClick(user.canvas.viewport(), LEFT, pos=user.node_point(2))
    assert len(user.canvas.drawing.placed) == 3
    assert user.canvas.drawing.placed[1].content.folded == 2
    user.click_node(2)
    user.canvas.setFocus()
    user.press(Key.Key_Down)
    assert len(user.canvas.drawing.placed) == 5


def test_zoom_and_selection_survive_an_edit_and_nodes_glide(user):
    user.click_node(3)
    user.press(Key.Key_Equal, CTRL)
    start = user.node_point(1)
    user.drag(user.canvas.viewport(), QPoint(5, 5), QPoint(45, 25))
    assert (user.node_point(1) - start - QPoint(40, 20)).manhattanLength() <= 2
    start = user.node_point(1)
    model = user.grid.model()
    model.setData(model.index(5, user.place("label")), "churn")
    assert user.canvas.glide.state().name == "Running"
    assert user.canvas.zoom == 1.25
    assert (user.node_point(1) - start).manhattanLength() <= 2
    assert user.workspace.nodes == [2]
    user.press(Key.Key_0, CTRL)
    assert user.canvas.zoom == 1


def test_nodes_and_rows_point_at_each_other(user):
    user.click_node(2)
    assert [
        name
        for name, within in zip(user.column("customer"), user.grid.rows.in_node, strict=True)
        if within
    ] == [*"ABCGH"]
    user.click("rowFilter")
    assert user.column("customer") == [*"ABCGH"]
    user.click_node(3)
    assert user.column("customer") == [*"DEFI"]
    user.click("rowFilter")
    user.click_cell(user.grid, 6, "visits")
    assert user.canvas.emphasis.lit == {0, 1, 4}


def test_proportions_on_cards(user):
    user.menu("View", "Cards", "Proportions")
    assert user.card(1).figures == "0.33, 0.67"


def test_a_rubber_band_selects(user):
    corner = QPoint(user.canvas.width() - 4, user.canvas.height() - 4)
    user.drag(user.canvas.viewport(), corner, corner - QPoint(30, 10), user.node_point(4))
    assert sorted(user.workspace.nodes) == [3, 4]
    QTest.mouseClick(
        user.canvas.viewport(), LEFT, Qt.KeyboardModifier.ControlModifier, user.node_point(4)
    )
    assert user.workspace.nodes == [4]
