from itertools import combinations

import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import (
    QAccessible,
    QAccessibleAnnouncementEvent,
    QHelpEvent,
    QInputDevice,
    QNativeGestureEvent,
    QPointingDevice,
    QWheelEvent,
)
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QToolButton, QToolTip

from core.explain import cards
from core.explain.veil import Veil, VisibleTree
from core.fit import fit
from core.formats.samples import open_sample, samples
from core.tree.folding import MOST_SHOWN
from gui.app import application
from gui.canvas.card_box import PRINTED
from gui.canvas.compact import Compact, fits_compactly
from gui.canvas.drawing import Emphasis
from gui.canvas.fitting import Form, forms
from gui.canvas.outline import Outline
from gui.canvas.painter import Pill
from gui.canvas.viewer import TreeViewer
from gui.export import images
from gui.export.tree_picture import tree_picture
from gui.frame.pane import Manner
from gui.theme import value_colour
from gui.widgets.text import width_of
from tests.gui.seeing import painted
from tests.gui.user import CTRL, LEFT, NONE, SHIFT, Key
from tests.tables import document_of, random_method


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
        assert canvas.shows_cards, name
        words = [one for box in drawing.boxes.values() for one in box.words]
        assert min(one.size for one in words) * canvas.zoom >= 11, name
        assert not any("…" in one.text for one in words), name


@pytest.mark.parametrize(
    "form",
    [
        *forms(False),
        *forms(True),
        *forms(None, Manner.PRESENTED),
        Form(PRINTED, False),
        Form(PRINTED, True),
    ],
)
def test_nothing_overlaps_or_spills(qapp, form):
    application()
    long_names = document_of(
        {
            "a rather long column name " * 3: [f"category number {i % 5} " * 3 for i in range(30)],
            "y": [f"long class {i % 3} " * 4 for i in range(30)],
        },
        multiway=True,
    )
    for document in (long_names, open_sample("voting"), *map(random_method, range(25))):
        result = fit(document)
        drawing = form.drawing(VisibleTree(result).contents({}), QSizeF(600, 300)).arranged()
        placed = drawing.placed.values()
        labels = {own.content.label for own in placed}
        pills = [one for one in drawing.shapes() if isinstance(one, Pill) and one.text in labels]
        shapes = [own.rect for own in placed] + [
            one.bounds().adjusted(1, 1, -1, -1) for one in pills
        ]
        assert not any(one.intersects(other) for one, other in combinations(shapes, 2))
        assert all(drawing.bounds.contains(shape) for shape in shapes)
        for box in drawing.boxes.values():
            assert all(w.x + width_of(w.text, w.size, w.strong) <= box.width for w in box.words)


def test_exports_never_elide_and_can_be_transparent(qapp, tmp_path):
    application()
    name = "a_very_long_name_" * 12
    picture = tree_picture(fit(document_of({name: [1, 2], "y": ["a", "b"]})))
    images.save(picture, tmp_path / "t.svg")
    assert "…" not in (tmp_path / "t.svg").read_text("utf-8")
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
    assert (user.card(1).figures, user.card(1).more) == ("2, 4", ("0.33, 0.67",))
    user.menu("View", "Cards", "Counts")
    user.menu("View", "Cards", "Impurity")
    assert (user.card(1).figures, user.card(1).more) == ("0.33, 0.67", ("Gini 0.4444",))
    assert "Gini 0.4444" in texts_on(user) and "2, 4" not in texts_on(user)


def test_a_rubber_band_selects(user):
    corner = QPoint(user.canvas.width() - 4, user.canvas.height() - 4)
    user.drag(user.canvas.viewport(), corner, corner - QPoint(30, 10), user.node_point(4))
    assert sorted(user.workspace.nodes) == [3, 4]
    QTest.mouseClick(
        user.canvas.viewport(), LEFT, Qt.KeyboardModifier.ControlModifier, user.node_point(4)
    )
    assert user.workspace.nodes == [4]


def texts_on(user):
    return [one.text for one in painted(user.window) if user.canvas.isAncestorOf(one.widget)]


def tooltip_at(user, point):
    viewport = user.canvas.viewport()
    QApplication.sendEvent(
        viewport, QHelpEvent(QEvent.Type.ToolTip, point, viewport.mapToGlobal(point))
    )
    text = QToolTip.text()
    QToolTip.hideText()
    user.wait_until(lambda: not QToolTip.isVisible())
    return text


def test_a_long_name_is_shortened_but_never_its_condition(launch):
    name = "How many hours did you sleep on the night before the exam, as far as you recall? " * 3
    user = launch(document_of({name: [1234.5, 1234.7], "y": [*"ab"]}))
    said = " ".join(texts_on(user))
    assert "…" in said and "≤ 1234.6?" in said


def test_a_mark_is_a_sign_that_the_tooltip_explains(user):
    assert "=" in texts_on(user) and "tied split" not in texts_on(user)
    assert "Marked: tied split" in tooltip_at(user, user.node_point(1))


def test_regression_is_coloured_by_value_with_a_key(launch, tmp_path):
    user = launch(open_sample("auto_mpg"))
    grown, image = user.workspace.fit, user.canvas.viewport().grab().toImage()
    for leaf in grown.tree.leaves.tolist():
        box, rect = user.canvas.drawing.boxes[leaf], user.canvas.drawing.placed[leaf].rect
        on_bar = user.canvas.mapFromScene(rect.topLeft() + QPointF(box.pad + 2, box.bar_top + 2))
        position = round(float(grown.data.value_positions(grown.tree.means[leaf])), 2)
        assert image.pixelColor(on_bar).name() == value_colour(position).name()
    assert user.find("legend").accessibleName() == "Colour shows the mean mpg, from 9 to 46.6"
    images.save(tree_picture(grown), tmp_path / "t.svg")
    assert ">46.6<" in (svg := (tmp_path / "t.svg").read_text("utf-8")) and "linearGradient" in svg


def test_a_large_tree_is_an_outline_until_it_is_zoomed(launch):
    user = launch(open_sample("credit"))
    user.choose("depthChoice", "No limit")
    canvas, last = user.canvas, len(user.workspace.fit.tree)
    assert isinstance(canvas.drawing, Outline) and len(canvas.drawing.placed) == last
    assert all(canvas.viewport().rect().contains(user.node_point(n + 1)) for n in range(last))
    assert texts_on(user) == [] and not canvas.minimap.isVisible()
    user.click_node(last)
    assert user.workspace.nodes == [last - 1]
    assert f"Leaf #{last}" in tooltip_at(user, user.node_point(last))
    user.press(Key.Key_Equal, CTRL)
    assert f"#{last}" in texts_on(user) and canvas.viewport().rect().contains(user.node_point(last))

    minimap, bounds = user.reach("minimap"), canvas.drawing.bounds

    def middle():
        return canvas.mapToScene(canvas.viewport().rect().center())

    QTest.mouseClick(minimap, LEFT, pos=minimap.rect().center())
    assert abs(middle().x() - bounds.center().x()) < bounds.width() / 50
    user.drag(minimap, minimap.rect().center(), QPoint(-40, -40))
    assert (middle() - bounds.topLeft()).manhattanLength() < 6
    assert user.workspace.nodes == [last - 1]
    user.press(Key.Key_Minus, CTRL)
    assert isinstance(canvas.drawing, Outline) and not minimap.isVisible()


def test_a_huge_tree_starts_folded_and_an_edit_words_hardly_a_card(launch, monkeypatch):
    rows = range(2048)
    user = launch(
        document_of(
            {
                **{f"bit {bit}": [row >> bit & 1 for row in rows] for bit in range(11)},
                "y": ["ab"[row.bit_count() % 2] for row in rows],
            },
            max_depth=None,
        )
    )
    worded, real = [], cards.card
    monkeypatch.setattr(
        cards, "card", lambda *given, **more: worded.append(1) or real(*given, **more)
    )
    user.edit(0, "y", "b")
    placed = user.canvas.drawing.placed.values()
    assert len(worded) <= 1 and len(placed) <= MOST_SHOWN
    assert (
        len(placed) + sum(own.content.folded for own in placed)
        == len(user.workspace.fit.tree)
        > 4000
    )


def test_beside_the_tests_the_tree_is_compact(launch):
    user = launch(open_sample("credit"))
    user.tab("Test")
    assert isinstance(user.canvas.drawing, Compact) and "account" in texts_on(user)
    buttons = user.find("canvasPane").findChildren(QToolButton)
    assert [one.accessibleName() for one in buttons if one.isVisible()] == ["Enlarge"]
    user.click_node(9)
    assert user.workspace.nodes == [8]


def test_nothing_overlaps_in_the_compact_form(qapp):
    application()
    room, tried = QSizeF(320, 600), 0
    for document in (*map(open_sample, samples()), *map(random_method, range(40))):
        if fits_compactly(contents := VisibleTree(fit(document)).contents(), room):
            drawing, tried = Compact(contents, room), tried + 1
            rects = [own.rect for own in drawing.placed.values()]
            assert not any(one.intersects(other) for one, other in combinations(rects, 2))
            assert all(map(drawing.bounds.contains, rects)) and drawing.scale_within(room) >= 1
    assert tried > 30


def test_presented_the_tree_is_large_and_bare(user):
    user.press(Key.Key_F5)
    user.wait_until(lambda: user.canvas.zoom > 1.2)
    assert {"Customer churn", "churn", "2 churn, 4 stay", "D, E, F"} <= set(texts_on(user))
    assert not any(one.isVisible() for one in user.find("canvasPane").findChildren(QToolButton))
    assert not user.canvas.emphasis.selected
    user.click_node(1)
    assert user.canvas.emphasis.selected == {0}


SAME_ROOT = {"x": [1] * 6 + [2] * 6, "z": [1, 1, 1, 2, 2, 2] * 2}


@pytest.mark.parametrize(
    ("veil", "one", "other"),
    [
        (
            Veil(labels=True),
            {"x": SAME_ROOT["x"], "y": [*"aaaaaabbbbbb"]},
            {"x": [1] * 4 + [2] * 8, "y": [*"abbbaaaaabbb"]},
        ),
        (
            Veil(labels=True),
            {"x": SAME_ROOT["x"], "y": [*"aaaaaabbbbbb"]},
            {"x": SAME_ROOT["x"], "y": [*"aaabbbaaabbb"]},
        ),
        (
            Veil(depth=1),
            {**SAME_ROOT, "y": [*"aaaaaabbbbbb"]},
            {**SAME_ROOT, "y": [*"aaabbbbbbaaa"]},
        ),
        (
            Veil(depth=1),
            {**SAME_ROOT, "y": [1] * 6 + [9] * 6},
            {**SAME_ROOT, "y": [9] * 6 + [1] * 6},
        ),
    ],
    ids=["sizes and labels", "ties and no gain", "questions", "means"],
)
@pytest.mark.parametrize("form", ["cards", "presented", "compact", "outline", "zoomed"])
def test_trees_that_differ_only_in_what_is_hidden_look_and_sound_alike(
    qtbot, veil, one, other, form
):
    application()

    def perceived(columns, veil):
        criterion = "gini" if isinstance(columns["y"][0], str) else "squared_error"
        tree = VisibleTree(fit(document_of(columns, criterion=criterion)), veil)
        viewer, contents = TreeViewer("tree", "Tree"), tree.contents({}, with_truth=True)
        qtbot.addWidget(viewer)
        viewer.manner = {"presented": Manner.PRESENTED, "compact": Manner.BESIDE}.get(
            form, Manner.USUAL
        )
        viewer.setFixedSize(*((100, 80) if form == "outline" else (500, 300)))
        viewer.show()
        viewer.show_contents(contents, Emphasis())
        if form == "zoomed":
            viewer.zoom_by(3)
        assert viewer.minimap.isVisible() == (form == "zoomed")
        assert isinstance(viewer.drawing, Outline) == (form == "outline")
        said = [(tree.spoken(*node), tree.in_brief(*node)) for node in contents.items()]
        return viewer.grab().toImage(), said, tree.description

    assert perceived(one, veil) == perceived(other, veil)
    assert perceived(one, Veil())[0] != perceived(other, Veil())[0]


def test_a_hidden_leaf_keeps_only_its_rows_names(user):
    user.press(Key.Key_L, CTRL | SHIFT)
    assert user.card(3) == cards.Card("#3", "?", is_hidden=True, names="D, E, F")
    assert "stay" not in tooltip_at(user, user.node_point(3))


def test_the_story_takes_no_room_at_first_and_never_moves_the_tree(user):
    strip, places = user.find("changeStrip"), [user.node_point(n) for n in (1, 2, 3)]
    assert strip.height() == 0
    for visits in "78":
        user.edit(5, "visits", visits)
        assert strip.height() > 0 and [user.node_point(n) for n in (1, 2, 3)] == places


def device(kind):
    return QPointingDevice(
        "hand", 7, kind, QPointingDevice.PointerType.Generic, QInputDevice.Capability.Scroll, 2, 0
    )


def scroll(user, kind, pixels, angle, modifier=NONE, times=1):
    hand, at = device(kind), QPointF(user.node_point(1))
    for _ in range(times):
        event = QWheelEvent(
            at,
            at,
            QPoint(*pixels),
            QPoint(*angle),
            Qt.MouseButton.NoButton,
            modifier,
            Qt.ScrollPhase.NoScrollPhase,
            False,
            Qt.MouseEventSource.MouseEventNotSynthesized,
            hand,
        )
        QApplication.sendEvent(user.canvas.viewport(), event)


PAD, MOUSE = QInputDevice.DeviceType.TouchPad, QInputDevice.DeviceType.Mouse


@pytest.mark.parametrize(
    ("pixels", "angle", "moved"),
    [((1, -1), (2, -2), (60, -60)), ((0, 0), (-1, 1), (-30, 30))],
    ids=["pixels", "angles alone"],
)
def test_a_trackpad_pans_both_ways_in_small_steps(user, pixels, angle, moved):
    start = user.node_point(1)
    scroll(user, PAD, pixels, angle, times=60)
    assert (user.node_point(1) - start - QPoint(*moved)).manhattanLength() <= 2
    assert user.canvas.zoom == 1


@pytest.mark.parametrize(
    ("kind", "pixels", "modifier"),
    [(MOUSE, (0, 0), NONE), (MOUSE, (0, 12), NONE), (PAD, (0, 12), CTRL)],
    ids=["wheel", "wheel with pixels", "pinch as Ctrl+wheel"],
)
def test_a_wheel_zooms_about_the_pointer(user, kind, pixels, modifier):
    start = user.node_point(1)
    scroll(user, kind, pixels, (0, 120), modifier)
    assert user.canvas.zoom == pytest.approx(1.2, abs=0.01)
    assert (user.node_point(1) - start).manhattanLength() <= 2


def test_a_pinch_zooms(user):
    hand, at = device(PAD), QPointF(user.node_point(1))
    for _ in range(10):
        pinch = QNativeGestureEvent(
            Qt.NativeGestureType.ZoomNativeGesture, hand, 2, at, at, at, 0.02, QPointF()
        )
        QApplication.sendEvent(user.canvas.viewport(), pinch)
    assert user.canvas.zoom == pytest.approx(1.02**10)


def test_a_screen_reader_hears_each_node_that_is_walked_to(user, monkeypatch):
    heard, summary = [], user.tree

    def hear(event):
        if isinstance(event, QAccessibleAnnouncementEvent) and event.object() is user.canvas:
            heard.append(event.message())

    monkeypatch.setattr(QAccessible, "updateAccessibility", hear)
    user.canvas.setFocus()
    for key in (Key.Key_Down, Key.Key_Right, Key.Key_Up):
        user.press(key)
    assert heard == [
        "Node #2: late_payment ≤ 0.5? Branch yes of #1. 3 rows. 2 churn, 1 stay.",
        "Leaf #3: stay. Branch no of #1. 3 rows. 3 stay. D, E, F.",
        "Node #1: visits ≤ 3? 6 rows. 2 churn, 4 stay. Marked: tied split.",
    ]
    assert user.tree == summary
    user.press(Key.Key_H, CTRL | SHIFT)
    user.press(Key.Key_Down)
    assert heard[-1] == "Node #2 is hidden. Branch yes of #1. A, B, C."
    user.press(Key.Key_Return)
    assert heard[-1] == heard[0]


def test_another_theme_keeps_the_folds_and_the_zoom(user):
    user.canvas.toggle_fold(1)
    user.canvas.zoom_by(1.5)
    before = len(user.canvas.drawing.placed), user.canvas.zoom
    user.menu("View", "Theme", "Dark")
    assert (len(user.canvas.drawing.placed), user.canvas.zoom) == before
