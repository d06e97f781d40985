import pytest
from PySide6.QtCore import QEvent, QPoint, QPointF, QRect, Qt
from PySide6.QtGui import QInputMethodEvent, QKeyEvent, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox, QLabel

from core.document.opening import new_document
from core.formats.samples import open_sample
from core.table.columns import NumberColumn
from gui.widgets.cell_model import SPOKEN
from tests.gui.seeing import painted
from tests.gui.user import CTRL, LEFT, NONE, SHIFT, Key


def paste(user, text):
    QApplication.clipboard().setText(text)
    user.press(Key.Key_V, CTRL)


def test_text_in_a_number_column_is_refused_in_place(user):
    user.edit(0, "visits", "many")
    assert user.column("visits")[0] == "1"
    assert user.grid.refusal.isVisible()
    assert "“many” is not a number" in user.grid.refusal.text()
    assert not user.workspace.is_unsaved
    user.edit(0, "visits", "0.12345")
    assert user.column("visits")[0] == "0.12345"
    assert not user.grid.refusal.isVisible()


def test_a_category_cell_offers_its_values_and_takes_a_new_one(user):
    user.click_cell(user.grid, 5, "label", twice=True)
    editor = user.grid.findChild(QComboBox)
    assert [editor.itemText(place) for place in range(editor.count())] == ["churn", "stay"]
    editor.showPopup()
    view = editor.view()
    user.wait_until(view.isVisible)
    QTest.keyClick(view, Key.Key_Up)
    QTest.keyClick(view, Key.Key_Return)
    user.activate()
    assert user.column("label")[5] == "churn"
    user.edit(4, "label", "st")
    assert user.workspace.document.colours == {"churn": 0, "st": 2, "stay": 1}


def names(user):
    return [text.split("\n")[0] for text in user.headings()]


def whole_in_view(user):
    grid, model = user.grid, user.grid.model()
    cells = [grid.visualRect(model.index(0, place)) for place in range(model.scrolling_count)]
    return [
        name
        for name, cell in zip(names(user), cells, strict=False)
        if cell.left() >= 0 and cell.right() < grid.free_width()
    ]


def answers_shown(user, target):
    model = user.grid.model()
    return [model.cell(line, user.place(target)).aside.text for line in range(model.count)]


def test_wrong_predictions_are_marked_and_stay_in_view(user):
    user.open_sample("voting")
    pairs = zip(user.column("party"), user.column("predicted"), strict=True)
    expected = ["" if own == said else f"✗ {said}" for own, said in pairs]
    assert answers_shown(user, "party") == expected and any(expected)
    user.click_cell(user.grid, 0, 0)
    for step in range(1, 17):
        user.press(Key.Key_Right)
        assert user.grid.currentIndex().column() == step
        assert names(user)[step] in [*whole_in_view(user), "party"]
        cell = user.grid.seen_rect(user.grid.model().index(0, user.place("party")))
        assert cell.width() > 40 and user.grid.viewport().rect().contains(cell)


def test_the_targets_cell_has_the_answer_for_eyes_and_ears_but_gives_its_own_value(user):
    assert answers_shown(user, "label") == [""] * 6 + [
        "→ churn",
        "→ stay",
        "→ stay",
    ]
    case = user.grid.model().index(6, user.place("label"))
    assert case.data() == "" and case.data(SPOKEN).endswith("says churn")
    user.menu("View", "Hide", "Leaves")
    assert answers_shown(user, "label") == [""] * 6 + ["?"] * 3
    assert case.data(SPOKEN) == ""
    user.open_sample("auto_mpg")
    user.menu("View", "Hide", "Leaves")
    assert answers_shown(user, "mpg")[0] == "13.82" and user.column("mpg")[0] == "18"


def test_sorting_by_the_trees_answer(user):
    user.column_menu("label", "Sort by the tree’s answer, up")
    assert user.column("customer") == [*"ABGCDEFHI"]


def test_asked_features_come_first_unless_the_tree_is_hidden(launch):
    user = launch(open_sample("penguins"))
    user.window.resize(1366, 720)
    user.click_node(2)
    assert whole_in_view(user)[:4] == [
        "flipper_length_mm",
        "bill_length_mm",
        "island",
        "bill_depth_mm",
    ]
    assert user.grid.rows.lit_place == user.place("bill_length_mm")
    user.grid.horizontalScrollBar().setValue(999)
    user.click_node(1)
    assert whole_in_view(user)[0] == "flipper_length_mm"
    user.menu("View", "Hide", "Leaves")
    assert names(user)[:-1] == [one.name for one in user.workspace.document.table.features]
    assert user.grid.rows.lit_place is None


@pytest.mark.parametrize("by_pasting", [False, True])
def test_columns_hold_still_through_an_edit_and_then_follow_the_tree(user, by_pasting):
    user.click_cell(user.grid, 5, "label")
    if by_pasting:
        paste(user, "churn")
    else:
        user.edit(5, "label", "churn")
    assert "First question: late_payment" in user.tree
    assert names(user) == ["customer", "visits", "late_payment", "label"]
    user.click_node(1)
    assert names(user) == ["customer", "late_payment", "visits", "label"]
    user.click_cell(user.grid, 0, "late_payment")
    paste(user, "0\t9\n")
    assert (user.column("late_payment")[0], user.column("visits")[0]) == ("0", "9")


def test_moving_a_column_shows_the_order_that_decides_ties(launch):
    user = launch(open_sample("penguins"))
    user.column_menu("flipper_length_mm", "Move left")
    assert names(user)[:-1] == [one.name for one in user.workspace.document.table.features]
    assert names(user)[2:4] == ["flipper_length_mm", "bill_depth_mm"]


@pytest.mark.parametrize("over_frozen", [False, True])
def test_a_trackpad_scrolls_both_ways(launch, over_frozen):
    grid = (user := launch(open_sample("voting"))).grid
    viewport, at = (grid.frozen if over_frozen else grid).viewport(), QPointF(20, 20)
    for delta, bar in (
        (QPoint(-4, 0), grid.horizontalScrollBar()),
        (QPoint(0, -4), grid.verticalScrollBar()),
    ):
        for _ in range(60):
            phase = Qt.ScrollPhase.ScrollUpdate
            wheel = QWheelEvent(
                at, at, delta, delta * 2, Qt.MouseButton.NoButton, NONE, phase, False
            )
            QApplication.sendEvent(viewport, wheel)
        user.settle()
        assert 100 < bar.value() < 400
    assert grid.frozen.rowViewportPosition(20) == grid.rowViewportPosition(20)


def test_the_frozen_target_is_edited_where_it_is_seen(launch):
    user = launch(open_sample("voting"))
    user.click_cell(user.grid, 2, "party")
    user.type("green")
    assert user.grid.frozen.isAncestorOf(editor := QApplication.focusWidget())
    assert editor.visibleRegion().boundingRect().size() == editor.size()
    user.press(Key.Key_Return)
    assert user.column("party")[2] == "green" and user.grid.hasFocus()
    assert user.grid.horizontalScrollBar().value() == 0


def test_a_drag_out_of_the_frozen_target_ends_where_it_is_seen_to(launch):
    grid = (user := launch(open_sample("voting"))).grid
    end = grid.visualRect(grid.model().index(3, 1)).center() - QPoint(grid.free_width(), 0)
    user.drag(grid.frozen.viewport(), QPoint(20, 10), end)
    assert grid.selected_places() == list(range(1, 17))
    assert list(grid.selected_lines()) == [0, 1, 2, 3]


@pytest.mark.parametrize("heading", ["customer", "label"])
@pytest.mark.parametrize("by_alt_gr", [False, True])
def test_input_methods_and_alt_gr_start_an_edit(user, heading, by_alt_gr):
    user.click_cell(user.grid, 0, heading)
    if by_alt_gr:
        event = QKeyEvent(
            QEvent.Type.KeyPress, Key.Key_L, CTRL | Qt.KeyboardModifier.AltModifier, "ł"
        )
    else:
        event = QInputMethodEvent()
        event.setCommitString("ł")
    QApplication.sendEvent(user.grid, event)
    user.type("a")
    user.press(Key.Key_Return)
    assert user.column(heading)[0] == "ła"


def test_finding_rows_by_text_and_by_number(launch):
    user = launch(open_sample("penguins"))
    user.press(Key.Key_F, CTRL)
    user.fill("findField", "chinS", enter=False)
    found = [line for line, name in enumerate(user.column("species")) if name == "Chinstrap"]
    assert (user.text("findCount"), user.grid.currentIndex().row()) == ("1 of 68", found[0])
    user.press(Key.Key_Return, SHIFT)
    assert (user.text("findCount"), user.grid.currentIndex().row()) == ("68 of 68", found[-1])
    user.press(Key.Key_F3, times=2)
    assert list(user.workspace.row_ids) == [found[1]]
    user.fill("findField", "200", enter=False)
    assert user.grid.currentIndex().row() == 199
    user.fill("findField", "walrus")
    assert user.text("findCount") == "0 rows"
    user.press(Key.Key_Escape)
    assert user.grid.hasFocus() and not user.find("findField").isVisible()


def test_tags_in_the_gutter_cover_no_names(user):
    user.click_cell(user.grid, 0, "visits")
    user.press(Key.Key_T, CTRL)
    gutter = user.grid.gutter
    (tag,) = (one for one in painted(user.window) if one.widget is gutter.viewport())
    assert tag.text == "test"
    assert tag.box.right() < gutter.width() <= user.grid.viewport().x()


def test_presenting_keeps_the_place_in_the_table_and_it_can_be_edited(launch):
    user = launch(open_sample("iris"))
    user.grid.scrollTo(user.grid.model().index(100, 0), user.grid.ScrollHint.PositionAtTop)
    height = user.grid.rowHeight(0)
    user.press(Key.Key_F5)
    user.press(Key.Key_1, CTRL)
    user.wait_until(lambda: user.grid.rowHeight(0) > height)
    assert user.grid.rowAt(0) == user.grid.frozen.rowAt(0) == 100
    user.edit(101, "petal_width", "1.5")
    assert user.column("petal_width")[101] == "1.5" and user.canvas.isVisible()
    user.press(Key.Key_F5)


def test_the_source_is_shown_whole(launch):
    user = launch(open_sample("penguins"))
    user.click("sourceButton")
    popup = QApplication.activePopupWidget()
    assert popup.findChild(QLabel).text() == user.workspace.document.credit
    popup.close()


def test_kinds_and_roles_from_the_header(user):
    user.column_menu("late_payment", "Category")
    assert "late_payment\ncategory" in user.headings()
    user.column_menu("visits", "Ignored")
    assert "First question: late_payment is 0." in user.tree
    user.column_menu("label", "Number")
    assert "“churn” is not a number" in user.text("notices")


@pytest.mark.parametrize(
    ("key", "modifier", "step", "names"),
    [
        (Key.Key_Delete, CTRL, "Delete 2 rows", [*"ADEFGHI"]),
        (Key.Key_D, CTRL | SHIFT, "Duplicate 2 rows", [*"ABCBCDEFGHI"]),
        (Key.Key_I, CTRL, "Add 2 rows", ["A", "", "", *"BCDEFGHI"]),
        (Key.Key_D, CTRL, "Fill down", [*"ABBDEFGHI"]),
        (Key.Key_Delete, CTRL & SHIFT, "Clear 2 cells", ["A", "", "", *"DEFGHI"]),
        (Key.Key_X, CTRL, "Clear 2 cells", ["A", "", "", *"DEFGHI"]),
    ],
)
def test_each_block_edit_is_one_named_step(user, key, modifier, step, names):
    user.click_cell(user.grid, 1, "customer")
    user.press(Key.Key_Down, SHIFT)
    user.press(key, modifier)
    assert user.column("customer") == names
    assert step in user.find("undoButton").toolTip()
    user.undo()
    assert user.column("customer") == [*"ABCDEFGHI"]
    assert not user.workspace.is_unsaved
    user.click("redoButton")
    assert user.column("customer") == names


def test_copy_and_paste_grow_the_table(user):
    user.click_cell(user.grid, 0, "customer")
    user.click_cell(user.grid, 1, "label", SHIFT)
    user.press(Key.Key_C, CTRL)
    assert QApplication.clipboard().text().split() == [
        "A",
        "1",
        "1",
        "churn",
        "B",
        "2",
        "1",
        "churn",
    ]
    user.click_cell(user.grid, 8, "late_payment")
    paste(user, "0\tstay\tnorth\r\n1\tchurn\tsouth\r\n")
    assert user.column("label")[8:] == ["stay", "churn"]
    assert user.column("column 5")[7:] == ["", "north", "south"]
    user.undo()
    assert len(user.headings()) == 4


def test_a_clipboard_without_text_pastes_nothing(user):
    user.click_cell(user.grid, 0, "visits")
    QApplication.clipboard().clear()
    user.press(Key.Key_V, CTRL)
    assert "no text on the clipboard" in user.text("notices")
    assert not user.workspace.is_unsaved


def test_scattered_cells_are_copied_in_their_places(user):
    user.click_cell(user.grid, 0, "late_payment")
    user.click_cell(user.grid, 2, "label", CTRL)
    user.press(Key.Key_C, CTRL)
    assert QApplication.clipboard().text() == "1\t\n\tstay\n"


@pytest.mark.parametrize("cancelled", [False, True])
def test_a_large_cut_works_in_the_background_and_clears_only_what_it_copied(user, cancelled):
    numbers = [str(row % 7) for row in range(300_000)]
    columns = [NumberColumn.of(id, name, numbers) for id, name in enumerate("xy")]
    user.workspace.open(new_document("Large", columns)[0])
    user.settle()
    user.click_cell(user.grid, 0, "x")
    user.press(Key.Key_A, CTRL)
    QApplication.clipboard().setText("old")
    user.window.commands.runner("cut")()
    user.window.commands.runner("paste")()
    assert "still being copied" in user.workspace.message
    if cancelled:
        user.workspace.jobs.cancel_all()
    user.settle()
    copied = [line.split("\t")[0] for line in QApplication.clipboard().text().splitlines()]
    assert copied == (["old"] if cancelled else ["x", *numbers])
    assert user.workspace.document.table.columns[0].blanks.all() != cancelled


def test_a_paste_that_does_not_fit_changes_nothing(user):
    user.click_cell(user.grid, 0, "visits")
    paste(user, "7\t0\n8\tlate\n")
    assert "B, number column “late_payment”: “late” is not a number" in user.text("notices")
    assert not user.workspace.is_unsaved


def test_sorting_changes_the_view_alone_and_edits_find_their_row(user):
    tree = user.tree
    user.column_menu("visits", "Sort down")
    assert user.column("customer") == [*"FEIDBCGHA"]
    assert user.tree == tree and not user.workspace.is_unsaved
    user.edit(0, "visits", "0")
    assert user.column("customer")[-1] == "F"
    assert user.grid.currentIndex().row() == 1
    user.column_menu("visits", "Back to")
    assert user.column("visits")[5] == "0"


def test_leaving_a_row_out(user):
    user.click_cell(user.grid, 5, "visits")
    user.press(Key.Key_L, CTRL)
    assert user.tree.startswith("5 rows")
    assert "1 left out" in user.text("gridPane")
    user.press(Key.Key_L, CTRL)
    assert user.tree.startswith("6 rows")


def test_column_edits(user, replies):
    replies.text = "calls"
    user.column_menu("visits", "Rename")
    assert "First question: calls ≤ 3" in user.tree
    user.column_menu("calls", "Move right")
    assert "First question: late_payment ≤ 0.5" in user.tree
    viewport, start = user.header_point("calls")
    user.drag(viewport, start, user.header_point("late_payment")[1])
    assert "First question: calls ≤ 3" in user.tree
    user.column_menu("calls", "Insert a column")
    assert user.place("column 5") == 1
    replies.text = "stay"
    user.column_menu("label", "Categories", "churn", "Rename or merge")
    assert user.tree.startswith("6 rows (stay 6)")


def test_what_is_being_typed_is_saved_too(user, replies, tmp_path):
    replies.file = tmp_path / "work.leafwise"
    user.click_cell(user.grid, 0, "visits")
    user.type("77")
    user.press(Key.Key_S, CTRL)
    assert '"77"' in replies.file.read_text("utf-8")


def test_a_row_number_selects_its_row(user):
    user.open_sample("iris")
    gutter = user.grid.verticalHeader()
    QTest.mouseClick(
        gutter.viewport(), LEFT, pos=gutter.rect().topLeft() + gutter.rect().center() / 8
    )
    assert len(user.grid.selected_places()) == len(user.headings())


def test_the_arrow_beside_a_category_lists_its_values(user):
    for number_or_name in ("visits", "customer"):
        user.click_cell(user.grid, 5, number_or_name)
        assert user.grid.list_button().isEmpty()
    user.click_cell(user.grid, 5, "label")
    frozen = user.grid.frozen
    QTest.mouseClick(frozen.viewport(), LEFT, pos=frozen.list_button().center())
    assert QApplication.activePopupWidget() is not None
    values = user.grid.indexWidget(user.grid.currentIndex()).view()
    QTest.keyClick(values, Key.Key_Up)
    QTest.keyClick(values, Key.Key_Return)
    user.settle()
    assert user.column("label")[5] == "churn"


def test_a_refusal_outlasts_the_click_away_but_not_a_scroll(launch):
    user = launch(open_sample("iris"))
    user.click_cell(user.grid, 0, "sepal_length")
    user.type("long")
    user.click_cell(user.grid, 8, "sepal_length")
    assert user.grid.refusal.isVisible()
    user.grid.verticalScrollBar().setValue(20)
    assert not user.grid.refusal.isVisible()


@pytest.mark.parametrize("by_undo", [False, True])
def test_the_screen_shows_an_edit_as_a_fresh_paint_would(user, by_undo):
    """`grab` paints afresh, so this reads the window's own pixels, as last painted."""

    def on_screen():
        user.settle()
        viewport = user.grid.viewport()
        area = QRect(viewport.mapTo(user.window, QPoint()), viewport.size())
        return user.window.screen().grabWindow(user.window.winId()).toImage().copy(area)

    user.edit(0, "visits", "9")
    before = on_screen()
    if by_undo:
        user.undo()
    else:
        model = user.grid.model()
        model.setData(model.index(3, 1), "77")
    after = on_screen()
    user.grid.viewport().repaint()
    assert before != after == on_screen()
