import pytest
from PySide6.QtCore import QPoint, QRect
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QComboBox

from core.document.opening import new_document
from core.formats.samples import open_sample
from core.table.columns import NumberColumn
from tests.gui.user import CTRL, LEFT, SHIFT, Key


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


def test_wrong_predictions_are_marked_and_stay_in_view(user):
    user.open_sample("voting")
    model = user.grid.model()
    marked = sum(
        model.cell(row, user.place("predicted")).mark == "✗" for row in range(model.rowCount())
    )
    assert (
        marked
        == sum(a != b for a, b in zip(user.column("party"), user.column("predicted"), strict=True))
        > 0
    )
    user.click_cell(user.grid, 0, 0)
    for step in range(1, 17):
        user.press(Key.Key_Right)
        assert user.grid.currentIndex().column() == step
        for place in (step, user.place("party"), user.place("predicted")):
            cell = user.grid.visualRect(model.index(0, place))
            assert cell.width() > 40 and user.grid.viewport().rect().contains(cell)
    assert not model.setData(model.index(0, user.place("predicted")), "x")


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
    assert len(user.headings()) == 5


def test_a_clipboard_without_text_pastes_nothing(user):
    user.click_cell(user.grid, 0, "visits")
    QApplication.clipboard().clear()
    user.press(Key.Key_V, CTRL)
    assert "no text on the clipboard" in user.text("notices")
    assert not user.workspace.is_unsaved


def test_scattered_cells_are_copied_in_their_places(user):
    user.click_cell(user.grid, 0, "label")
    user.click_cell(user.grid, 2, "predicted", CTRL)
    user.press(Key.Key_C, CTRL)
    assert QApplication.clipboard().text() == "churn\t\n\tstay\n"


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
    assert copied == (["old"] if cancelled else numbers)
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
    assert '"77"' in replies.file.read_text()


def test_a_row_number_selects_its_row(user):
    user.open_sample("iris")
    gutter = user.grid.verticalHeader()
    QTest.mouseClick(
        gutter.viewport(), LEFT, pos=gutter.rect().topLeft() + gutter.rect().center() / 8
    )
    assert len(user.grid.selected_places()) == len(user.headings())


def test_the_arrow_beside_a_category_lists_its_values(user):
    user.click_cell(user.grid, 5, "visits")
    assert user.grid.list_button().isEmpty()
    user.click_cell(user.grid, 5, "label")
    QTest.mouseClick(user.grid.viewport(), LEFT, pos=user.grid.list_button().center())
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
