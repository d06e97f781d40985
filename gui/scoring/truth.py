"""Sample against truth: the simulated population's dials, and each leaf beside its true share."""

from dataclasses import replace
from typing import Any

from PySide6.QtWidgets import QWidget

from core.document.records import LARGEST_SEED
from core.evaluate import population
from core.evaluate.sampling import next_seed
from core.language import Message, tr
from core.workspace.changes import Change
from core.workspace.workspace import Workspace
from gui.frame.actions import Actions
from gui.frame.pane import Page, Place, pointed_at
from gui.scoring.score_table import TruthTable
from gui.theme import px
from gui.widgets.controls import STRETCH, Button, Whole, row
from gui.widgets.text import Label, Paragraph
from gui.widgets.tile import Abreast, Tile, tiled


class TruthPage(Page):
    """Only a simulated table has it."""

    id, place, title, role = "truthPage", Place.TEST, Message("Truth"), "canvas"
    full_only = True
    watches = Change.FIT

    @staticmethod
    def applies(workspace: Workspace) -> bool:
        return workspace.document.population is not None

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        super().__init__(workspace, actions)
        self._size = Whole(
            "populationSize", tr("Customers"), 10, 100_000, lambda size: self._draw(size=size)
        )
        self._noise = Whole(
            "populationNoise", tr("Noise, %"), 0, 50, lambda noise: self._draw(noise=noise / 100)
        )
        self._seed = Whole(
            "populationSeed", tr("Seed"), 0, LARGEST_SEED, lambda seed: self._draw(seed=seed)
        )
        self._size.setSingleStep(100)
        self._noise.setSingleStep(5)
        self._dials = (self._size, self._noise, self._seed)
        again = Button(
            tr("Draw again"),
            lambda: self._draw(seed=next_seed(self._seed.value())),
            "",
            "drawAgain",
        )
        self._sample = Tile(
            "sampleTile",
            tr("The sample"),
            *(row(Label(dial.accessibleName()), STRETCH, dial) for dial in self._dials),
            row(STRETCH, again),
            Paragraph(tr("Noise is the share of customers who go against the pattern."), "small"),
            STRETCH,
        )
        self._leaves = TruthTable(selects=True)
        self._leaves.picked.connect(self._select_leaf)
        leaves = Tile(
            "truthTile", tr("Each leaf's share of churn"), self._leaves, grow=self._leaves
        )
        self._known = Abreast({self._sample: 1, leaves: 2}, least=660)
        reason = tr(
            "Nobody knows the truth behind a real table. The simulated sample comes from a "
            "population whose probabilities are known, as long as its columns stay as they are."
        )
        sample = Button(
            tr("Open the simulated sample"),
            actions.runner("sample:simulated"),
            name="openSimulated",
        )
        self._unknown = Tile(
            "unknownTile",
            tr("The truth is not known"),
            Paragraph(reason),
            row(sample, STRETCH),
            STRETCH,
        )
        self.setLayout(tiled(self._known, self._unknown))

    def refresh(self, change: Change) -> None:
        fit = self.workspace.fit
        truths = population.true_shares(fit) if fit else None
        self._known.setVisible(truths is not None)
        self._unknown.setVisible(truths is None)
        if fit is None or truths is None or (source := fit.document.population) is None:
            return
        values = (source.size, round(source.noise * 100), source.seed)
        for dial, value in zip(self._dials, values, strict=True):
            dial.setFixedWidth(px(96))
            dial.show_value(value)
        self._leaves.show_truths(fit, truths)

    def _select_leaf(self, line: int) -> None:
        if fit := self.workspace.fit:
            self.workspace.select(int(fit.tree.leaves[line]))

    def _draw(self, **changed: Any) -> None:
        if source := self.workspace.document.population:
            self.workspace.attempt(population.redraw, replace(source, **changed))

    @pointed_at("truth")
    def _show_truth(self) -> QWidget:
        return self._unknown if self._known.isHidden() else self._sample
