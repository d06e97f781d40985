"""The Forest tab's controls, plots and scores, through real clicks and keys."""

import json
import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPoint
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

import main
from core.document import column_edits
from core.document.records import ALL_COLUMNS, Measure
from core.evaluate.measures import set_measure
from core.explain.slices import Slice
from core.forest.forest import grow_forest
from core.formats.project.writing import save_project
from core.formats.samples import open_sample
from core.tree import engine
from core.tree.costs import Costs
from core.words import percent
from core.workspace import forester, jobs
from gui.canvas.legend import Legend
from gui.export import images
from gui.theme import class_colour, colour
from tests.core.formats.tables.helpers import read
from tests.gui.seeing import every_text, figure_of
from tests.gui.user import CTRL, LEFT, SHIFT, Key, Qt
from tests.tables import document_from, document_of, smooth_data

TILES = ("oneTreeTile", "forestTile", "lineTile")
PLOTS = ("oneTreePlot", "forestPlot", "linePlot")


@pytest.fixture
def at_the_forest(launch):
    def go(document="penguins"):
        document = open_sample(document) if isinstance(document, str) else document
        user = launch(replace(document, forest=replace(document.forest, trees=20)))
        user.window.resize(1366, 720)
        assert user.workspace.forest is None
        user.tab("Forest")
        user.come_to_rest()
        return user

    return go


def scores(user):
    return [user.text(name).split("\n")[1] for name in TILES]


def point_of(user, name, row):
    x, y = user.find(name).plane.at(np.array([row]))
    return user.plot_point(name, x[0], y[0])


def class_at(user, name, x, y):
    """By the hue that is painted there."""
    pixel = user.find(name).viewport().grab().toImage().pixelColor(user.plot_point(name, x, y))
    colours = user.workspace.document.colours
    return min(colours, key=lambda one: abs(class_colour(colours[one]).hue() - pixel.hue()))


def test_the_scores_are_the_command_lines(at_the_forest, tmp_path, capsys):
    user = at_the_forest("credit")
    assert all(text.startswith("training ") for text in scores(user))
    assert [name() for name in user.find("forestCurve").series] == ["out of bag"]
    user.click("holdOutForForest")
    assert not user.find("holdOutForForest").isVisible()
    assert user.find("forestHoldOut").currentText() == "30%"
    save_project(user.workspace.document, tmp_path / "credit.leafwise")
    assert main.main(["forest", str(tmp_path / "credit.leafwise"), "--json"]) == 0
    printed = json.loads(capsys.readouterr().out)
    tree, forest, line, out_of_bag = (
        percent(printed[f"{key}_score"], 1)
        for key in ("tree_test", "test", "line_test", "out_of_bag")
    )
    assert scores(user) == [f"test {tree}", f"test {forest}", f"test {line}"]
    status = f"20 trees · out of bag {out_of_bag} · test {forest} · one tree {tree}"
    assert user.window.status.line.whole == status
    tests = next(iter(user.find("forestCurve").series.values()))
    assert tests.tolist() == [one["test_score"] for one in printed["curve"]]
    user.workspace.attempt(set_measure, Measure.COST)
    user.settle()
    assert all(text.startswith("test cost 0.") for text in scores(user))
    user.tab("Tree")
    assert "leaves" in user.window.status.line.whole and user.workspace.forest is None


def test_each_drag_of_the_slider_is_one_undo_step(at_the_forest):
    user = at_the_forest()
    slider, counts = user.find("forestTrees"), [20]
    for _ in range(2):
        handle = QPoint(8 + (slider.width() - 16) * slider.value() // slider.maximum(), 10)
        stops = [handle + QPoint(by, 0) for by in (5, 10, 15)]
        user.drag(slider, handle, *stops, release=False)
        counts.append(len(user.workspace.forest.trees))
        assert f"Forest of {counts[-1]}" in user.text("forestTile")
        dragged = user.find("gallery").grab().toImage()
        QTest.mouseRelease(slider, LEFT, pos=stops[-1])
        user.settle()
        pixels = [
            np.array(one.constBits(), int)
            for one in (dragged, user.find("gallery").grab().toImage())
        ]
        assert np.abs(pixels[0] - pixels[1]).mean() < 1  # the pictures kept for a drag are true
    assert counts == sorted(set(counts))
    for count in reversed(counts):
        assert user.window.status.line.whole.startswith(f"{count} trees")
        user.press(Key.Key_Z, CTRL)
    assert user.workspace.history.undo_name is None
    slider.setFocus()
    user.press(Key.Key_Home)
    assert user.window.status.line.whole.startswith("1 tree ·")


def test_its_settings_leave_the_one_tree_alone_and_the_reverse(at_the_forest):
    user = at_the_forest()
    tree = user.workspace.fit.tree
    assert user.find("forestColumns").currentText() == "2 of 7"
    user.choose("forestColumns", "all (bagging)")
    user.choose("forestDepth", "1")
    user.click("reshuffleForest")
    own = user.workspace.document.forest
    assert (own.columns_per_split, own.max_depth, own.seed) == (ALL_COLUMNS, 1, 2)
    assert {len(one.nodes) for one in user.workspace.forest.trees} == {3}
    assert user.workspace.fit.tree is tree and "Tree depth" in user.text("toolbar")
    trees, before = user.workspace.forest.trees, scores(user)
    user.choose("depthChoice", "1")
    assert user.workspace.forest.trees == trees
    assert scores(user)[0] != before[0] and scores(user)[1:] == before[1:]


def test_the_menu_has_the_same_commands_and_turns_to_the_tab(user):
    user.menu("Tree", "Forest", "More trees")
    assert "Forest of 110" in user.text("forestTile")
    user.menu("Tree", "Forest", "Fewer trees")
    user.menu("Tree", "Forest", "Reshuffle the forest")
    assert user.workspace.forest.recipe.seed == 2 and len(user.workspace.forest.trees) == 100
    user.tab("Tree")
    user.window.commands["forestDepth"].trigger()
    user.wait_until(QApplication.activePopupWidget)
    for key in (Key.Key_Home, Key.Key_Return):
        QTest.keyClick(user.find("forestDepth").view(), key)
    assert user.workspace.document.forest.max_depth == 1


def test_the_plots_say_what_they_hold_and_follow_the_selected_row(at_the_forest):
    user = at_the_forest()
    assert "held at typical values: island = Biscoe" in user.text("forestNote")
    assert class_at(user, "oneTreePlot", 176, 54) == "Adelie"
    plane = user.find("linePlot").plane
    chinstrap = int(np.nanargmax(np.where(plane.x.values < 190, plane.y.values, 0)))
    ringless = [user.find(name).grab().toImage() for name in PLOTS]
    QTest.mouseClick(
        user.find("linePlot").viewport(), LEFT, pos=point_of(user, "linePlot", chinstrap)
    )
    user.settle()
    assert user.workspace.row_ids.tolist() == [plane.fit.table.row_ids[chinstrap]]
    assert "selected row’s values: island = Dream" in user.text("forestNote")
    for name, before in zip(PLOTS, ringless, strict=True):
        assert class_at(user, name, 176, 54) == "Chinstrap"
        assert user.find(name).grab().toImage() != before
    QTest.mouseClick(
        user.find("forestPlot").viewport(), LEFT, pos=user.plot_point("forestPlot", 230, 33)
    )
    assert "typical" in user.text("forestNote")

    user.click("usePlottedColumns")
    assert "held" not in user.text("forestNote") and not user.find("usePlottedColumns").isVisible()
    for name in PLOTS:
        corners = [class_at(user, name, *at) for at in ((176, 33), (176, 54), (233, 44))]
        assert corners == ["Adelie", "Chinstrap", "Gentoo"]
    user.undo()
    user.choose("forestAxisX", "body_mass_g")
    assert {user.find(name).plane.x.name for name in PLOTS} == {"body_mass_g"}
    assert user.find("forestPlot").field.x[1] > 6000


def test_dragging_a_row_edits_it_and_regrows_the_forest(at_the_forest):
    user = at_the_forest("iris")
    plot, before = user.find("forestPlot"), user.workspace.forest
    start = point_of(user, "forestPlot", 0)
    user.drag(plot.viewport(), start, start + QPoint(40, -30), start + QPoint(90, -60))
    assert user.workspace.forest.document is user.workspace.document is not before.document
    user.undo()
    assert user.workspace.document is before.document


def test_a_number_on_one_feature_has_steps_smoothed_steps_and_a_line(at_the_forest):
    x = np.arange(60)
    user = at_the_forest(
        document_of({"x": x.tolist(), "y": (x**2 + 0.5).tolist()}, criterion="squared_error")
    )
    forest, line = (user.find(name).field.answers[0] for name in PLOTS[1:])
    assert user.find("oneTreePlot").plane.is_step_function and user.text("forestNote") == ""
    assert len(user.workspace.fit.tree.leaves) < len(np.unique(forest)) < len(forest)
    assert np.allclose(np.diff(line, 2), 0, atol=1e-6) and line[0] < line[-1]
    assert all(text.startswith("training RMSE") for text in scores(user))
    assert user.find("legend").key.target == "y"


def test_without_number_columns_the_scores_stand_alone(at_the_forest):
    user = at_the_forest("voting")
    assert not any(user.find(name).isVisible() for name in (*PLOTS, "forestAxisX"))
    assert all("training 9" in user.text(name) or "100" in user.text(name) for name in TILES)
    assert "Plots need two features" in user.text("forestNote")


def test_enlarged_or_saved_a_plot_keeps_its_key_and_its_note(at_the_forest, tmp_path):
    user = at_the_forest()
    plot = user.find("forestPlot")
    images.save(figure_of(user, "forestPlot"), tmp_path / "forest.svg")
    saved = (tmp_path / "forest.svg").read_text("utf-8")
    assert all(words in saved for words in ("Forest of 20", "Gentoo", "held at typical"))
    coarse = plot.field.answers.size
    plot.setFocus()
    user.press(Key.Key_E, CTRL | SHIFT)
    user.come_to_rest()
    assert "held at typical" in user.text("spotlight") and plot.field.answers.size > coarse
    user.press(Key.Key_Escape)
    assert "held at typical" not in user.text("forestTile")


def test_presented_it_obeys_hide(at_the_forest):
    user = at_the_forest()
    user.press(Key.Key_F5)
    assert user.find("forestPlot").isVisible() and not user.find("forestCurve").isVisible()
    user.press(Key.Key_L, CTRL | SHIFT)
    assert user.workspace.forest is None and not user.find("oneTreePlot").isVisible()
    assert not any("%" in text and "training" in text for text in every_text(user.window))
    user.press(Key.Key_F5)
    user.come_to_rest()
    assert user.find("forestCurve").isVisible() and user.find("forestPlot").field


def test_by_hand_it_waits_to_be_asked(at_the_forest):
    user = at_the_forest()
    user.choose("forestHoldOut", "20%")
    user.choose("growChoice", "By hand")
    assert "find good questions yourself" in user.text("forestCurtain")
    assert user.workspace.forest is None and "out of bag" not in user.text("status")
    user.click("forestShowScores")
    assert all(text.startswith("test ") for text in scores(user))


def test_the_simple_level_has_no_such_tab(at_the_forest):
    user = at_the_forest()
    user.click("levelButton")
    user.press(Key.Key_5, Qt.KeyboardModifier.AltModifier)
    assert user.tab_point("Forest") is None and user.canvas.isVisible()
    user.click("levelButton")
    user.press(Key.Key_5, Qt.KeyboardModifier.AltModifier)
    assert user.find("forestPlot").isVisible()


def test_a_slow_forest_can_be_cancelled_and_shows_nothing_old(at_the_forest):
    user = at_the_forest(document_from(*smooth_data(1, 20_000)))
    user.find("forestTrees").setFocus()
    QTest.keyClick(user.find("forestTrees"), Key.Key_End)
    user.wait_until(lambda: user.find("cancel").isVisible() and scores(user)[1] == "…")
    assert user.find("forestPlot").field is None and user.find("linePlot").field
    user.click("cancel")
    assert "cancelled" in user.text("forestProblem") and scores(user)[1] == "cancelled"
    QTest.mouseClick(user.find("restartForest"), LEFT)
    user.wait_until(lambda: user.find("cancel").isVisible() and scores(user)[1] == "…")
    assert user.workspace.forester.is_growing and not user.find("restartForest").isVisible()
    user.click("cancel")
    user.undo()
    assert scores(user)[1].startswith("training") and user.find("gallery").isVisible()


@pytest.mark.parametrize(
    "columns",
    [
        {"a": [1], "b": [2], "y": ["p"]},
        {"a": [1, 1, 1], "b": [0, 0, 0], "y": [*"pqp"]},
        {"a": [-1e308, 0, 1e308], "b": [1e-300, "", 2e-300], "y": [*"pqp"]},
        {"a": [1, 2, 3, 1e300], "y": [0.5, 1.5, 2.5, ""]},
        {"y": [*"pq"]},
    ],
)
def test_odd_tables(at_the_forest, columns):
    criterion = "squared_error" if 0.5 in columns["y"] else "gini"
    user = at_the_forest(document_of(columns, criterion=criterion))
    user.window.grab()
    assert all("training" in user.text(name) for name in TILES)


def painted(user, name, x, y):
    return user.find(name).viewport().grab().toImage().pixelColor(user.plot_point(name, x, y))


def test_the_plots_follow_a_typed_case(at_the_forest):
    user = at_the_forest()
    user.click("nextForestRow")
    user.click("forestTryCase")
    user.fill("forestCase:flipper_length_mm", "300", enter=False)
    user.fill("forestCase:body_mass_g", "6123", enter=False)
    user.come_to_rest()
    note = user.text("forestNote")
    assert "typed case’s values" in note and "body_mass_g = 6123" in note
    for name in PLOTS:
        plot, at = user.find(name), user.plot_point(name, 300, 39.1)
        image = plot.viewport().grab().toImage()
        ring = [image.pixelColor(at + QPoint(by, by)).hue() for by in range(3, 8)]
        assert plot.x_range[1] > 300 and min(abs(colour("accent").hue() - h) for h in ring) < 6
    user.fill("forestCase:body_mass_g", "heavy", enter=False)
    assert "typed case" not in user.text("forestNote")
    user.workspace.open(open_sample("iris"))
    user.tab("Forest")
    assert user.find("forestTryCase").text() == "Try a case"


def test_narrow_steps_are_one_line_with_no_rules_between_them(at_the_forest):
    document = open_sample("auto_mpg")
    document = column_edits.use_only(document, [document.table.named("weight").id]).document
    user = at_the_forest(replace(document, settings=replace(document.settings, max_depth=None)))
    under_the_rows = [painted(user, "oneTreePlot", x, 8.5) for x in range(2000, 3000, 20)]
    assert min(one.lightness() for one in under_the_rows) > 165


def test_the_invitation_fits_what_is_on_show(at_the_forest):
    user = at_the_forest("titanic")
    text = user.text("forestRowPanel")
    assert "Click a point" not in text and "average their vectors" in text
    assert any(one.isVisible() for one in user.find("forestBoard").findChildren(Legend))


def test_with_costs_it_offers_to_judge_by_them(at_the_forest):
    document, costs = open_sample("credit"), Costs.from_plain([["bad", "good", "5"]])
    user = at_the_forest(replace(document, settings=replace(document.settings, costs=costs)))
    user.click("holdOutForForest")
    assert "give up accuracy" in user.text("forestCurveTile")
    user.click("judgeByCost")
    assert all(text.startswith("test cost") for text in scores(user))
    assert not user.find("judgeByCost").isVisible()


def test_presented_it_shows_every_tree_and_opens_one(at_the_forest):
    user = at_the_forest()
    assert not user.find("forestHalf").isVisible()
    user.press(Key.Key_F5)
    user.come_to_rest()
    place = user.find("forestHalf").mapToGlobal(QPoint())
    user.tab("Every tree")
    user.come_to_rest()
    assert user.find("forestHalf").mapToGlobal(QPoint()) == place
    assert user.find("forestCurve").isVisible() and not user.find("forestPlot").isVisible()
    user.click_cell("galleryTrees", 1, 0)
    assert user.canvas.isVisible() and user.text("whichTree").startswith("Tree 2 of")
    user.click("backToForest")
    assert user.find("galleryTrees").isVisible()
    user.press(Key.Key_F5)
    user.come_to_rest()
    assert user.find("galleryTrees").isVisible() and user.find("forestPlot").isVisible()


def test_a_first_launch_says_why_it_waits_and_draws_a_rough_forest(monkeypatch, launch):
    may_grow, may_draw, field_of = threading.Event(), threading.Event(), Slice.field_of

    def slow_field(own, model, across, progress):
        assert across < 50 or may_draw.wait(30)
        return field_of(own, model, across, progress)

    monkeypatch.setattr(engine, "is_compiling", lambda: not may_draw.is_set())
    monkeypatch.setattr(jobs, "_patience", lambda cells: 0.0)
    monkeypatch.setattr(Slice, "field_of", slow_field)
    monkeypatch.setattr(
        forester, "grow_forest", lambda *given: may_grow.wait(30) and grow_forest(*given)
    )
    user = launch(open_sample("iris"))
    user.window.commands["showForest"].trigger()
    user.wait_until(lambda: "only the first time" in user.text("forestProblem"))
    may_grow.set()
    plot = user.find("forestPlot")
    user.wait_until(lambda: plot.field)
    assert class_at(user, "forestPlot", 1.5, 0.7) == "setosa"
    rough = plot.field
    may_draw.set()
    user.come_to_rest()
    assert plot.field.answers.size > 10 * rough.answers.size


def test_rows_on_one_spot_show_their_commonest_class(at_the_forest):
    rows = "1,1,a\n" * 5 + "1,1,b\n1,1,\n" + "3,3,b\n" * 5 + "3,3,a\n"
    user = at_the_forest(read("x,y,label\n" + rows).document)
    for plot in PLOTS:
        assert [class_at(user, plot, at, at) for at in (1, 3)] == ["a", "b"]


def test_a_background_that_stands_in_may_have_no_width_on_the_new_axes(user):
    user.tab("Forest")
    user.come_to_rest()
    old = user.find("forestPlot").field
    user.tab("Tree")
    user.edit(0, "visits", "1e300")
    user.tab("Forest")
    user.come_to_rest()
    plot = user.find("forestPlot")
    plot.field = old  # as while a slow one is worked out
    assert plot.x_pixel(old.x[0]) == plot.x_pixel(old.x[1])
    plot.grab()  # an error in painting fails the test
