"""Mixed actions in a seeded order. After each, the window must equal a fresh fit."""

import os
from dataclasses import replace

import pytest
from PySide6.QtWidgets import QTableView

from core.errors import InputError
from core.evaluate.forests import forest_curve, held_out_score
from core.evaluate.outcomes import LeafTally
from core.explain import node as about
from core.explain import plain, summary
from core.explain.cards import Part
from core.explain.forest_scores import forest_status
from core.explain.outcomes import compared
from core.explain.veil import Veil
from core.fit import fit
from core.forest.forest import grow_forest
from core.forest.recipe import Recipe
from core.language import tr
from core.progress import Progress
from core.tree.candidates import Candidates
from tests.gui.walker import NOT_WALKED, Walker
from tests.tables import diary, document_from, smooth_data

STEPS, WALKS = (
    int(os.environ.get(f"LEAFWISE_{name}", usual))
    for name, usual in (("WALK_STEPS", 60), ("WALKS", 3))
)
FIRST_SEED = int(os.environ.get("LEAFWISE_FIRST_WALK", "0"))


class CheckingWalker(Walker):
    def check_the_forest(self):
        self.user.settle()
        shown, forest = self.workspace.shown, self.workspace.forest
        if forest is not None and self.workspace.shows_test:
            one = fit(shown)
            fresh = forest_curve(grow_forest(shown), Progress())
            expected = forest_status(fresh, held_out_score(shown, one.data, one.predictions))
            assert self.window.status.line.whole == expected

    def check(self):
        user, workspace = self.user, self.workspace
        user.wait_until(lambda: not workspace.is_stale)
        assert user.find("openedTree").isVisible() == (workspace.opened_tree is not None)
        if workspace.veil.is_down:
            assert bool(user.find("coach").activity) or not workspace.veil.locked
            assert workspace.fit is None
            if user.canvas.isVisible() and not workspace.problem:
                assert user.tree == tr("Parts of the tree are hidden.")
            if not workspace.veil.locked and self.draw.random() < 0.3:
                workspace.set_veil(Veil())
            return
        if self.window.presenter.is_presenting:
            self.window.grab()
            if self.draw.random() < 0.7:  # stay a while
                return
            self.run("present")
        if user.find("forestPanel").isVisible():
            self.check_the_forest()
        if any(one.objectName() == "costScores" for one in self.visible(QTableView)):
            lines = compared(LeafTally.of(fit(workspace.shown))).items()
            expected = [[name, *(one.text for one in figures)] for name, figures in lines]
            assert user.table("costScores") == expected
        if not (
            user.grid.isVisible() and user.canvas.isVisible() and user.find("inspector").isVisible()
        ):
            if self.draw.random() < 0.7:  # stay a while on the other tab
                return
            self.run("escape", "showTree")
            for pane, toggle in (("dataGrid", "toggleGrid"), ("inspector", "toggleInspector")):
                if not user.find(pane).isVisible():
                    self.run(toggle)
            if not all(user.find(one).isVisible() for one in ("dataGrid", "inspector")):
                return  # the lesson editor, or the counts, stand in its place
        if workspace.is_simple:
            if self.draw.random() < 0.7:  # likewise
                return
            self.run("level:full")
        user.wait_until(lambda: not workspace.is_stale)
        shown = workspace.shown
        try:
            anew = shown.with_table(shown.table.replacing(*map(replace, shown.table.columns)))
            number = workspace.opened_tree
            fresh = fit(anew) if number is None else Recipe.of(anew).opened(anew, number)
        except InputError as error:
            assert user.tree == str(error)
            return
        assert user.tree == summary.description(fresh.tree)
        status = plain.status if workspace.is_simple else summary.brief_status
        assert user.window.status.line.whole == status(fresh, with_test=workspace.shows_test)
        for node, own in user.canvas.drawing.placed.items():
            size = int(fresh.tree.sizes[node])
            written = plain.rows(size) if workspace.is_simple else tr("n = {count}", count=size)
            assert own.content.card.size == (written if Part.N in user.canvas.parts else "")
        if len(workspace.nodes) == 1:
            assert user.report == about.report(fresh.tree, workspace.node, workspace.level)
        model = user.grid.model()
        for line in range(min(model.rowCount(), 5)):
            for place in range(model.columnCount()):
                column = model.own_column(place)
                is_told = workspace.shows_truth(shown, model.rows[line])
                if column is not None and (is_told or column is not shown.table.target):
                    assert model.index(line, place).data() == fresh.table.column(column.id).shown(
                        model.rows[line]
                    )
            if not fresh.tree.is_regression:
                assert model.answer(line) == fresh.tree.classes[fresh.predictions[model.rows[line]]]
        if not any(one.objectName() == "candidateTable" for one in self.visible(QTableView)):
            return
        user.settle()  # in which a file may finish opening
        table = user.find("candidateTable")
        if workspace.shown is shown and not workspace.previewed:
            winner = Candidates(fresh.tree, workspace.node).winner
            assert table.model().index(0, 0).data() == (winner and winner.question.text)


@pytest.mark.parametrize("seed", range(FIRST_SEED, FIRST_SEED + WALKS))
def test_a_random_walk(speak, launch, replies, tmp_path, seed):
    speak(("en", "de", "es")[seed % 3])
    user = launch(diary(seed)) if seed % 2 else launch()
    walker = CheckingWalker(user, seed, replies, tmp_path / "walk")
    for _ in range(STEPS):
        walker.note_the_start()
        walker.step()
        walker.note_the_start()
        if walker.draw.random() < 0.9:  # otherwise the next action lands on running work
            walker.check()
    print("Never run:", *sorted(walker.never_run()))
    walker.undo_everything()
    walker.user.settle()
    walker.workspace.open(document_from(*smooth_data(seed, 50_000), max_depth=None))
    assert walker.window.close()


def test_the_walk_runs_every_command(speak, user, replies, tmp_path):
    """Tabs, pages, levels and languages are commands too.

    If a new one fails here, give the walker a `be_` scene in which it applies.
    """
    walker = Walker(user, 0, replies, tmp_path / "walk")
    for scene in walker.scenes():
        walker.run_all_that_is_new(scene)
    assert walker.never_run() == NOT_WALKED
