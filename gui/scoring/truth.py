"""Sample against truth: the simulated population's dials, and each leaf beside its true share."""

from dataclasses import replace

from PySide6.QtWidgets import QWidget

from core.document.records import LARGEST_SEED, Population
from core.evaluate import population
from core.evaluate.sampling import next_seed
from core.language import Message
from core.words import decimals
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.pane import Page, Place, pointed_at
from gui.theme import px
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import Cell, Heading
from gui.widgets.controls import STRETCH, Button, Whole, boxed, column, row
from gui.widgets.text import Label, Paragraph


class TruthPage(Page):
    id, place, title = "truthPage", Place.TEST, Message("Truth")
    watches = Change.FIT

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        self._dials = {
            "Customers": Whole(
                "populationSize", "Customers", 10, 100_000, lambda size: self._draw(size=size)
            ),
            "Noise, %": Whole(
                "populationNoise", "Noise", 0, 50, lambda noise: self._draw(noise=noise / 100)
            ),
            "Seed": Whole(
                "populationSeed", "Seed", 0, LARGEST_SEED, lambda seed: self._draw(seed=seed)
            ),
        }
        self._dials["Customers"].setSingleStep(100)
        self._dials["Noise, %"].setSingleStep(5)
        again = Button(
            "Draw again",
            lambda: self._draw(seed=next_seed(self._dials["Seed"].value())),
            "primary",
            "drawAgain",
        )
        self._side = boxed(
            column(
                *(row(Label(name), STRETCH, dial) for name, dial in self._dials.items()),
                row(again, STRETCH),
                STRETCH,
                gap=4,
            )
        )
        self._leaves = CellTable("truthTable", "Each leaf's estimate and true share", selects=True)
        self._leaves.text_size, self._leaves.row_height = 12, 21
        self._leaves.picked.connect(self._select_leaf)
        self._simulated = boxed(row(self._side, self._leaves, gap=16, grow=self._leaves))
        self._otherwise = boxed(
            column(
                Paragraph(
                    "Nobody knows the truth behind a real table. The simulated sample comes "
                    "from a population whose probabilities are known, as long as its "
                    "columns stay as they are.",
                    "muted",
                ),
                row(
                    Button(
                        "Open the simulated sample",
                        actions.runner("sample:simulated"),
                        name="openSimulated",
                    ),
                    STRETCH,
                ),
                STRETCH,
            )
        )
        self.setLayout(column(self._simulated, self._otherwise))

    def refresh(self, change: Change) -> None:
        fit = self.workspace.fit
        truths = population.true_shares(fit) if fit else None
        self._simulated.setVisible(truths is not None)
        self._otherwise.setVisible(truths is None)
        if fit is None or truths is None or (source := fit.document.population) is None:
            return
        for dial, value in zip(
            self._dials.values(), (source.size, round(source.noise * 100), source.seed), strict=True
        ):
            dial.setFixedWidth(px(88))
            dial.show_value(value)
        tree, churn = fit.tree, fit.tree.classes.index(population.CHURN)

        def cell(line: int, place: int) -> Cell:
            leaf = int(tree.leaves[line])
            true = "–" if truths[leaf] != truths[leaf] else decimals(truths[leaf])
            return Cell(
                (
                    f"#{leaf + 1}",
                    f"{tree.sizes[leaf]:,}",
                    decimals(tree.probabilities[leaf, churn]),
                    true,
                )[place],
                place > 0,
            )

        headings = [
            Heading("Leaf", 56),
            Heading("Rows", 52, True),
            Heading("Churn: estimate", right=True),
            Heading("True share", right=True),
        ]
        self._leaves.fill(headings, len(tree.leaves), cell)

    def _select_leaf(self, line: int) -> None:
        if fit := self.workspace.fit:
            self.workspace.select(int(fit.tree.leaves[line]))

    def _draw(self, **changed: float) -> None:
        source = self.workspace.document.population or Population()
        self.workspace.attempt(population.redraw, replace(source, **changed))  # type: ignore[arg-type]

    @pointed_at("truth")
    def _show_truth(self) -> QWidget:
        return self._side
