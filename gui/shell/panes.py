"""Every pane of the window. Those that share a place stand, or have their tabs, in this order."""

from gui.below.drawer import Drawer
from gui.below.regions import RegionsPage
from gui.below.splits.page import SplitsPage
from gui.below.which_row import WhichRowPage
from gui.canvas.pane import CanvasPane
from gui.data.column_pane import ColumnPane
from gui.data.pane import DataPane
from gui.forest.pane import ForestPane
from gui.forest.row_panel import RowPanel
from gui.frame.page_group import PageGroup
from gui.frame.pane import Page, Pane
from gui.grid.counts_editor import CountsEditor
from gui.grid.pane import GridPane
from gui.inspector.inspector import Inspector
from gui.inspector.node_page import NodePage
from gui.inspector.row_page import RowPage
from gui.inspector.rules import RulesPage
from gui.journal.pane import JournalPane
from gui.scoring.calibration import CalibrationPage
from gui.scoring.costs.page import CostsPage
from gui.scoring.group import TestPages
from gui.scoring.importance import ImportancePage
from gui.scoring.scores import ScoresPage
from gui.scoring.stability import StabilityPage
from gui.scoring.tree_size import TreeSizePage
from gui.scoring.truth import TruthPage
from gui.teaching.coach import Coach
from gui.teaching.welcome import Welcome
from gui.writing.editor import LessonEditor

PANES: tuple[type[Pane], ...] = (
    DataPane,
    ColumnPane,
    GridPane,
    CountsEditor,
    Welcome,
    CanvasPane,
    Coach,
    LessonEditor,
    ForestPane,
    RowPanel,
    JournalPane,
)
GROUPS: tuple[type[PageGroup], ...] = (Drawer, Inspector, TestPages)
PAGES: tuple[type[Page], ...] = (
    SplitsPage,
    WhichRowPage,
    RegionsPage,
    NodePage,
    RowPage,
    RulesPage,
    ScoresPage,
    CostsPage,
    CalibrationPage,
    TreeSizePage,
    StabilityPage,
    ImportancePage,
    TruthPage,
)
