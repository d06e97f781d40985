"""Asking your own question, and labelling your own leaf, through real clicks, drags and keys."""

import re
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtGui import QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.document import tree_edits
from core.explain.level import Level
from core.formats.opening import open_named
from core.formats.project.writing import save_project
from core.formats.samples import open_sample
from gui import preferences
from gui.canvas.painter import Offer
from tests import pseudo
from tests.gui.seeing import every_text
from tests.gui.user import CTRL, LEFT, Key
from tests.tables import document_of

SURVEY = Path(__file__).parent.parent / "cases" / "class_survey.csv"


def by_hand(user):
    user.choose("growChoice", "By hand")
    user.come_to_rest()
    return user


def ask(user, node=1):
    user.click_node(node)
    user.press(Key.Key_U, CTRL)
    assert is_open(user)


def is_open(user):
    return user.find("askCard").isVisible()


def offers(user):
    user.come_to_rest()
    return [shape for shape in user.canvas._shapes if isinstance(shape, Offer)]


def click_scene(user, point):
    QTest.mouseClick(user.canvas.viewport(), LEFT, pos=user.canvas.mapFromScene(point))
    user.settle()


def click_title(user, number):
    user.come_to_rest()
    drawing = user.canvas.drawing
    corner = drawing.placed[number - 1].rect.topLeft()
    click_scene(user, corner + drawing.boxes[number - 1].title_rect.center())


def tick(user, name):
    view = user.reach("askCategories")
    model = view.model()
    (index,) = model.match(model.index(0), Qt.ItemDataRole.DisplayRole, name, 1)
    view.scrollTo(index)
    QTest.mouseClick(view.viewport(), LEFT, pos=view.visualRect(index).center())
    user.settle()


def sides(user):
    return user.find("askSides").accessibleDescription().split("\n")


def test_a_pupil_asks_in_their_own_words(launch):
    user = by_hand(launch(open_sample("penguins")))
    (offer,) = offers(user)
    click_scene(user, offer.bounds().center())
    assert not offers(user)
    user.choose("askColumn", "flipper_length_mm")
    assert user.grid.rows.lit_place == user.place("flipper_length_mm")
    user.choose("askComparison", "is more than")
    user.choose("askBlanks", "yes")
    user.fill("askValue", "200", enter=False)
    assert sides(user)[1] == "no: 144 Adelie, 50 Chinstrap"
    assert user.text("askScore") == "192 mistakes → 76"
    user.press(Key.Key_Return)
    assert not is_open(user) and user.canvas.hasFocus()
    assert user.card(1).title == "flipper_length_mm > 200?" and len(offers(user)) == 4
    ask(user)
    choices = [user.find(f"ask{name}").currentText() for name in ("Comparison", "Blanks")]
    assert [*choices, user.find("askValue").text()] == ["is more than", "yes", "200"]
    user.press(Key.Key_Return)  # the same question again is no step to undo
    user.undo()
    assert len(user.canvas.drawing.placed) == 1


def test_dragging_and_the_arrow_keys(user):
    ask(by_hand(user))
    dots, value = user.find("askDots"), user.find("askValue")
    user.drag(dots, QPoint(round(dots.x_of(5)), 30), QPoint(round(dots.x_of(2.2)), 30))
    assert (value.text(), sides(user)) == ("2", ["yes: 2 churn, 1 stay", "no: 3 stay"])
    user.press(Key.Key_Left)
    assert (value.text(), user.text("askScore")) == ("1", "2 mistakes → 1")
    user.click(value)
    user.press(Key.Key_Up, times=9)
    assert value.text() == "6"
    assert user.workspace.document.pins == ()


@pytest.mark.parametrize(
    ("typed", "message"),
    [
        ("lots", "“lots” is not a number"),
        ("", "Type a value"),
        ("1e999", "is not a number"),
        ("6", "Every row would answer yes"),
        ("-1e300", "Every row would answer no"),
    ],
)
def test_what_cannot_be_asked_says_why(user, typed, message):
    ask(user)
    user.fill("askValue", typed)
    user.find("askCard").grab()
    assert message in user.text("askTrouble") and not user.find("askIt").isEnabled()
    assert is_open(user) and user.workspace.document.pins == ()
    user.fill("askValue", "1.25")
    assert user.card(1).title == "visits ≤ 1.25?"


def test_ticking_among_many_categories(launch):
    towns = [f"town {number}" for number in range(40)]
    user = launch(document_of({"town": towns * 2, "y": ("a" * 38 + "bb") * 2}, by_hand=True))
    ask(user)
    assert "Tick the ones" in user.text("askTrouble")
    assert user.find("askCategories").verticalScrollBar().isVisible()
    for name in ("town 0", "town 38", "town 0"):
        tick(user, name)
    user.press(Key.Key_End)
    user.press(Key.Key_Space)
    assert user.text("askScore") == "4 mistakes → 0"
    user.press(Key.Key_Return)
    assert user.card(1).title == "town is town 38 or town 39?"


def test_ordered_and_date_columns(launch):
    columns = {"size": ["S", "M", "L", "L"], "day": [f"2026-05-0{day}" for day in (1, 2, 5, 9)]}
    user = launch(document_of({**columns, "y": "aabb"}, {"size": [*"SML"]}, by_hand=True))
    ask(user)
    user.find("askComparison").setFocus()
    user.press(Key.Key_End)
    user.choose("askCategory", "L")
    assert sides(user) == ["yes: 2 b", "no: 2 a"]
    user.choose("askColumn", "day")
    value = user.find("askValue")
    assert value.fontMetrics().horizontalAdvance(value.text()) < value.width() - 20
    user.fill("askValue", "soon", enter=False)
    assert "“soon”" in user.text("askTrouble")
    user.fill("askValue", "2026-05-03")
    assert user.card(1).title == "day up to 3 May 2026?"


def test_the_card_follows_edits_and_goes_with_its_node(user):
    ask(by_hand(user))
    user.fill("askValue", "3")
    ask(user, 2)
    assert sides(user) == ["yes: 1 churn", "no: 1 churn, 1 stay"]
    user.edit(2, "label", "churn")
    assert sides(user) == ["yes: 1 churn", "no: 2 churn"]
    user.click("askValue")
    user.press(Key.Key_Z, CTRL)
    assert sides(user) == ["yes: 1 churn", "no: 1 churn, 1 stay"]
    user.undo()
    assert not is_open(user) and user.workspace.asked_column is None


def test_the_card_moves_on_when_its_column_is_deleted(user):
    ask(by_hand(user))
    user.column_menu("visits", "Delete")
    assert user.find("askColumn").currentText() == "late_payment"


@pytest.mark.parametrize("how", ["escape", "escape elsewhere", "cross", "node", "tab", "hide"])
def test_ways_to_close_it(user, how):
    ask(user, 2)
    if how == "escape elsewhere":
        user.click_cell(user.grid, 1, 1)
        assert is_open(user)
    {
        "cross": lambda: user.click("askClose"),
        "node": lambda: user.click_node(3),
        "tab": lambda: user.tab("Journal"),
        "hide": lambda: user.menu("View", "Hide", "Leaves"),
    }.get(how, lambda: user.press(Key.Key_Escape))()
    assert not is_open(user) and user.workspace.document.pins == ()


def test_tab_goes_round_the_card(user):
    ask(user)
    names = []
    for _ in range(7):
        user.press(Key.Key_Tab)
        names.append(QApplication.focusWidget().objectName().removeprefix("ask"))
    assert names == ["Dots", "Hint", "It", "Close", "Column", "Comparison", "Value"]


def test_every_way_in(user):
    def right_click():
        point = user.node_point(1)
        at = user.canvas.viewport().mapToGlobal(point)
        event = QContextMenuEvent(QContextMenuEvent.Reason.Mouse, point, at)
        QApplication.sendEvent(user.canvas.viewport(), event)
        user.pick("Ask a question")

    def from_the_journal():
        user.tab("Journal")
        user.menu("Tree", "Ask a question")

    for way in (lambda: user.click("askOwn"), right_click, from_the_journal):
        way()
        assert is_open(user) and user.find("askValue").text() == "3"
        user.press(Key.Key_Escape)


def test_by_hand_a_double_click_on_a_leaf_asks(user):
    point = by_hand(user).node_point(1)
    QTest.mouseDClick(user.canvas.viewport(), LEFT, pos=point)
    assert is_open(user)


def test_a_dropped_header_opens_the_card_on_its_column(user):
    def drop(heading, at):
        viewport, start = user.header_point(heading)
        onto = viewport.mapFromGlobal(at)
        user.drag(viewport, start, (start + onto) / 2, onto)

    by_hand(user)
    on_screen = user.canvas.viewport().mapToGlobal
    drop("customer", on_screen(user.node_point(1)))
    assert "not a feature" in user.text("notices")
    drop("late_payment", on_screen(user.canvas.mapFromScene(offers(user)[0].bounds().center())))
    assert user.find("askColumn").currentText() == "late_payment"
    assert not user.find("notices").isVisible()
    drop("visits", user.find("askSides").mapToGlobal(QPoint()))
    assert is_open(user) and user.find("askColumn").currentText() == "visits"
    assert user.workspace.document.pins == ()


def test_a_hint_names_the_column_and_then_the_value(launch):
    user = by_hand(launch(open_sample("penguins")))
    ask(user)
    user.click("askHint")
    assert "Try “flipper_length_mm”" in user.text("askHintText")
    assert (user.find("askValue").text(), user.find("askHint").text()) == ("202", "Show me")
    user.click("askHint")
    assert (user.find("askValue").text(), user.text("askScore")) == ("206.5", "192 mistakes → 72")


@pytest.mark.parametrize("table", ["sample:penguins", "sample:zoo", str(SURVEY)])
def test_the_card_holds_still_through_columns_and_hints(launch, table):
    user = by_hand(launch(open_named(table).document))
    ask(user)
    card, columns = user.find("askCard"), user.find("askColumn")
    place = card.geometry()
    for _ in range(columns.count()):
        columns.setFocus()
        user.press(Key.Key_Down)
        assert card.geometry() == place
    for _ in range(2):
        user.click("askHint")
        assert card.geometry() == place and user.text("askHintText")


def test_a_yes_or_no_column_has_nothing_to_tick(launch):
    columns = {"flies": ["no", "yes", "yes", "no"], "sex": "ffmm", "y": "abbb"}
    user = launch(document_of(columns, by_hand=True))
    ask(user)
    assert user.find("askPiles").isVisible() and not user.find("askCategories").isVisible()
    assert sides(user) == ["yes: 2 b", "no: 1 a, 1 b"]
    user.press(Key.Key_Down)
    tick(user, "m")  # of two categories, the tick moves across
    assert sides(user) == ["yes: 2 b", "no: 1 a, 1 b"]
    user.press(Key.Key_Return)
    assert user.card(1).title == "sex is m?"


def test_the_card_opens_under_a_growing_tree(launch):
    user = by_hand(launch(open_sample("zoo")))
    user.window.resize(1366, 720)
    user.window.commands["level:simple"].trigger()
    QTest.mouseMove(
        user.canvas.viewport(), user.canvas.mapFromScene(offers(user)[0].bounds().center())
    )
    click_scene(user, offers(user)[0].bounds().center())
    user.press(Key.Key_Return)
    assert not any(offer.is_hovered for offer in offers(user))
    ask(user, 2)
    card = user.find("askCard")
    assert card.mapToGlobal(QPoint()).y() > user.canvas.place_on_screen(1).bottom()


def test_changing_and_removing_a_question(user):
    def click_offer(text):
        click_scene(user, next(one for one in offers(user) if one.text == text).bounds().center())

    ask(by_hand(user))
    user.fill("askValue", "4")
    click_offer("Change")
    assert user.find("askValue").text() == "4"
    user.fill("askValue", "2")
    assert user.card(1).title == "visits ≤ 2?"
    click_offer("Remove")
    assert user.workspace.document.pins == ()
    assert user.workspace.history.undo_name == "Remove the question at #1"
    user.undo()
    user.click_node(2)
    assert user.card(1).title == "visits ≤ 2?" and "Change" not in {o.text for o in offers(user)}


def test_questions_and_labels_survive_saving(launch, tmp_path):
    user = by_hand(launch(open_sample("penguins")))
    ask(user)
    tick(user, "Dream")
    user.press(Key.Key_Return)
    ask(user, 3)
    user.choose("askColumn", "flipper_length_mm")
    user.choose("askComparison", "is at least")
    user.fill("askValue", "205")
    click_title(user, 2)
    user.pick("Gentoo")
    save_project(user.workspace.document, tmp_path / "mine.leafwise")
    again = launch(open_named(str(tmp_path / "mine.leafwise")).document)
    titles = [again.card(number).title for number in (1, 2, 3)]
    assert titles == ["island is Dream?", "Gentoo", "flipper_length_mm ≥ 205?"]


def test_a_lesson_can_point_at_the_button_the_card_and_the_label(user):
    def rings(part):
        user.come_to_rest()
        point = user.canvas.viewport().mapTo(user.window, user.canvas.mapFromScene(part.center()))
        user.wait_until(lambda: ring.isVisible() and ring.geometry().contains(point), 5)
        return ring.height() < 50

    ring = by_hand(user).find("pointer")
    user.window.point_at("ask")
    assert rings(offers(user)[0].bounds())
    ask(user)
    user.window.commands["level:simple"].trigger()
    user.window.point_at("ask")
    assert ring.isHidden() and user.workspace.is_simple and is_open(user)
    user.fill("askValue", "3")
    assert rings(offers(user)[0].bounds())  # by the leaf that is still mixed
    user.window.point_at("leaf_label")
    user.click_node(3)
    drawing = user.canvas.drawing
    assert rings(drawing.boxes[2].title_rect.translated(drawing.placed[2].rect.topLeft()))
    user.window.point_at("ask_card")
    assert is_open(user) and ring.geometry().contains(user.find("askCard").geometry())


def test_no_page_tells_of_a_better_question(launch):
    user = by_hand(launch(open_sample("penguins")))
    ask(user)
    tick(user, "Dream")
    user.press(Key.Key_Return)
    root = user.canvas.drawing.placed[0].content
    for command in [name for name in user.window.commands.commands if name.startswith("show:")]:
        user.window.commands[command].trigger()
        user.come_to_rest()
        texts = {*every_text(user.window), user.workspace.visible_tree.spoken(0, root)}
        assert not [text for text in texts if re.search(r"206\.5|loses|Automatic:", text)], command
    user.tab("Test", "Stability")
    user.click("accuracyPanelShowScores")
    user.wait_until(lambda: "206.5" in user.find("thresholdStrips").accessibleDescription())


def test_by_hand_gives_nothing_away_until_asked(launch):
    def tells():
        texts = every_text(user.window)
        return any("206.5" in str(text) for text in texts)

    user = launch(open_sample("penguins"))
    usual_height, drawer_height = user.canvas.height(), user.find("drawer").height()
    assert tells()
    by_hand(user)
    assert not tells() and user.find("candidateTable").model().rowCount() == 0
    user.tab("Which row?")
    assert not user.find("flipTable").isVisible()
    user.tab("Splits")
    assert user.canvas.height() > usual_height
    user.click("drawerShowScores")
    assert tells() and user.find("drawer").height() == drawer_height
    user.choose("growChoice", "Automatic")
    by_hand(user)
    assert not tells()


def test_the_threshold_plot_keeps_a_pupils_wording(user):
    ask(user)
    user.choose("askComparison", "is at least")
    user.fill("askValue", "4")
    plot = user.reach("thresholdPlot")
    assert plot._handle(plot.line)[:2] == (pytest.approx(plot.x_pixel(4)), "‹ ≥ 4 ›")
    plot.setFocus()
    user.press(Key.Key_Right)
    assert user.card(1).title == "visits ≥ 4.5?"


def test_the_simple_level_has_no_gain(user):
    ask(user)
    assert user.text("askGain") == "Gain: 0.2222"
    user.workspace.set_level(Level.SIMPLE)
    assert is_open(user) and not user.find("askGain").isVisible()


def test_choosing_a_label_from_the_card(user):
    click_title(by_hand(user), 1)
    texts = [one.text() for one in QApplication.activePopupWidget().actions() if one.text()]
    assert texts == ["churn\t2 rows", "stay\t4 rows", "Let the count decide"]
    user.pick("churn")
    assert user.card(1).title == "churn"
    user.menu("Tree", "This leaf says", "Let the count decide")
    assert user.card(1).title == "stay"
    user.undo()
    assert user.card(1).title == "churn"


def test_a_leaf_of_an_automatic_tree_is_selected_before_it_offers_labels(user):
    click_title(user, 3)
    assert QApplication.activePopupWidget() is None and not offers(user)
    click_title(user, 3)
    user.pick("churn")
    assert user.card(3).title == "churn"


def test_a_large_tree_makes_one_offer(launch):
    document = document_of({"x": [*range(10)] * 2, "y": "ab" * 10}, by_hand=True, max_depth=None)
    user = launch(document)
    user.window.resize(1920, 1040)
    user.press(Key.Key_G, CTRL, times=9)
    user.click_node(int(user.workspace.fit.tree.leaves[0]) + 1)
    assert len(offers(user)) == 1


@pytest.mark.parametrize("manner", ["Normal", "Larger", "presented"])
@pytest.mark.parametrize("table", ["sample:penguins", "sample:auto_mpg", str(SURVEY)])
def test_the_card_is_whole_and_clear_of_its_node(sight, launch, table, manner):
    preferences.set_text_size("Larger" if manner == "Larger" else "Normal")
    user = launch(open_named(table).document)
    user.window.resize(1024, 700)
    if manner == "presented":
        user.press(Key.Key_F5)
    user.come_to_rest()
    for node in [*user.canvas.drawing.placed][::3]:
        ask(user, node + 1)
        card, columns = user.find("askCard"), user.find("askColumn")
        for _ in range(columns.count()):
            user.settle()
            on_screen = QRect(card.mapToGlobal(QPoint()), card.size())
            assert user.window.rect().contains(card.geometry())
            assert not on_screen.intersects(user.canvas.place_on_screen(node))
            if node == 0:
                assert not [fault for fault in sight.faults(user.window) if "ask" in fault]
            columns.setFocus()
            user.press(
                Key.Key_Down if columns.currentIndex() < columns.count() - 1 else Key.Key_Home
            )
        user.press(Key.Key_Escape)
        user.come_to_rest()
    assert user.window.presenter.is_presenting == (manner == "presented")


def test_the_link_gives_way_to_a_pins_own_links(sight, launch):
    preferences.set_text_size("Larger")
    user = launch()
    user.window.resize(1024, 700)
    user.click("askOwn")
    user.fill("askValue", "4")
    user.come_to_rest()
    assert user.find("unpinButton").isVisible() and not [*sight.faults(user.window)]


def test_the_card_in_a_longer_language(sight, launch):
    with pseudo.speaking_it():
        user, texts = launch(open_sample("penguins")), set()
        user.window.resize(1366, 720)
        user.workspace.apply(tree_edits.change_setting(user.workspace.document, "by_hand", True))
        ask(user)
        for _ in range(3):
            texts |= every_text(user.window)
            assert not [*sight.faults(user.window)]
            user.click("askHint")
        assert not [*pseudo.untranslated(texts, pseudo.words_of(user.workspace.document))]


def grown_by_hand(launch, name, splits):
    user = by_hand(launch(open_sample(name)))
    user.window.resize(1366, 720)
    user.press(Key.Key_G, CTRL, times=splits)
    user.come_to_rest()
    return user


def test_changing_a_question_counts_what_is_below_it(launch):
    user = grown_by_hand(launch, "penguins", 2)
    ask(user)
    user.fill("askValue", "200", enter=False)
    before, after = re.findall(r"\d+", user.text("askScore"))
    assert f"{before} mistakes" in user.text("attemptStrip") and "1 choice" in user.text("askBelow")
    user.press(Key.Key_Return)
    assert f"{after} mistakes, 3 leaves" in user.text("attemptStrip")


def test_the_card_covers_neither_the_table_nor_the_rest_of_the_tree(launch):
    user = grown_by_hand(launch, "zoo", 4)
    tree, grid = user.workspace.fit.tree, user.grid
    for leaf in tree.leaves.tolist():
        ask(user, leaf + 1)
        user.come_to_rest()
        card = user.find("askCard")
        covered = QRect(card.mapToGlobal(QPoint()), card.size())
        assert not any(covered.intersects(user.canvas.place_on_screen(n)) for n in range(len(tree)))
        assert not covered.intersects(QRect(grid.mapToGlobal(QPoint()), grid.size()))
        assert not offers(user)
        user.press(Key.Key_Escape)
        user.come_to_rest()


def test_every_question_of_a_crowded_tree_can_be_changed(launch):
    user = grown_by_hand(launch, "auto_mpg", 7)
    for node in (~user.workspace.fit.tree.is_leaf).nonzero()[0].tolist():
        user.click_node(node + 1)
        assert {"Change", "Remove"} <= {offer.text for offer in offers(user)}


def test_by_hand_the_columns_keep_their_places(launch):
    user = grown_by_hand(launch, "penguins", 0)
    before = user.headings
    user.press(Key.Key_G, CTRL)
    user.click_node(2)
    assert user.headings == before


def test_the_asked_column_is_whole_even_if_the_grid_has_the_focus(launch):
    user = grown_by_hand(launch, "penguins", 0)
    ask(user)
    user.grid.setFocus()
    last = user.workspace.document.table.features[-1]
    user.find("askCard").turn_to(last.id)
    user.settle()
    cell = user.grid.visualRect(user.grid.model().index(0, user.place(last.name)))
    assert 0 <= cell.left() < cell.right() <= user.grid.free_width()


def test_a_date_is_whole_in_its_field(launch):
    days = [f"2011-11-{day}" for day in range(11, 19)]
    user = launch(document_of({"day": days, "y": "aaaabbbb"}, by_hand=True))
    ask(user)
    field = user.find("askValue")
    assert field.fontMetrics().horizontalAdvance("2000-00-00") + 24 < field.width()
