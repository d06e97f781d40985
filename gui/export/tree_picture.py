"""A tree as a picture: whole, unelided, with its legend, and always in the light theme."""

from dataclasses import dataclass, replace

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from core.errors import InputError
from core.explain import member, summary
from core.explain import node as about
from core.explain.cards import Part, colour_key
from core.explain.figure import FigureOptions
from core.explain.level import Level
from core.explain.trace import Trace
from core.explain.veil import VisibleTree
from core.fit import Fit
from core.language import tr
from core.progress import Progress
from core.tree.folding import count_below
from gui.canvas.card_box import PRINTED
from gui.canvas.card_drawing import CardDrawing
from gui.canvas.drawing import Emphasis
from gui.canvas.legend import KeyLayout
from gui.canvas.painter import paint_shapes
from gui.export.images import Picture
from gui.export.subject import framed
from gui.theme import LIGHT, colour
from gui.widgets.paint import draw_text
from gui.widgets.text import wrapped

MOST_NODES = 10_000
_CELLS_A_NODE = 1_000  # drawing a node takes as long as searching this many cells
_MARGIN, _SIZE, _LINE, _LEAST_WIDTH = 18, 13, 21, 380


@dataclass(frozen=True)
class Framing:
    """Which part of a tree a picture shows, and how."""

    root: int = 0
    sideways: bool = False
    proportions: bool = False
    trace: Trace | None = None
    level: Level = Level.FULL


@dataclass(frozen=True)
class TreeSubject:
    """The tree, as a `Subject`."""

    fit: Fit
    framing: Framing = Framing()

    @property
    def name(self) -> str:
        return tr("The tree")

    @property
    def cost(self) -> int:
        return len(self.fit.tree) * _CELLS_A_NODE

    def picture(self, options: FigureOptions, progress: Progress) -> Picture:
        framing = replace(self.framing, proportions=Part.PROPORTIONS in options.show)
        return framed(tree_picture(self.fit, framing, progress), options)


def tree_picture(
    fit: Fit, framing: Framing = Framing(), progress: Progress | None = None
) -> Picture:
    """Raises InputError if the tree is too large for one."""
    tree, progress = fit.tree, progress or Progress()
    if (count := count_below(tree, framing.root) + 1) > MOST_NODES:
        raise InputError(
            tr(
                "This tree has {count} nodes, and a picture can hold {most}. Choose a "
                "smaller depth or one subtree, or export the rules as text.",
                count=count,
                most=MOST_NODES,
            )
        )
    contents = VisibleTree(fit, level=framing.level).contents(
        root=framing.root, proportions=framing.proportions
    )
    progress.report(0.2)
    drawing = CardDrawing(contents, PRINTED, sideways=framing.sideways).arranged()
    progress.report(0.5)
    width = max(drawing.bounds.width(), _LEAST_WIDTH)
    legend = KeyLayout(colour_key(fit), _SIZE, width)
    width = max(width, legend.width)
    captions = [summary.key_to_picture(tree, proportions=framing.proportions, level=framing.level)]
    captions += filter(None, [member.caption(fit)])
    captions += [about.place(tree, framing.root, framing.level)] * bool(framing.root)
    captions += [*framing.trace.steps, framing.trace.outcome] if framing.trace else []
    lines = [line for caption in captions for line in wrapped(caption, _SIZE - 1, False, width)]
    tree_top = _MARGIN + round(legend.height) + 8
    captions_top = tree_top + drawing.bounds.height() + 8
    lit = frozenset(tree.lineage(framing.trace.leaf) if framing.trace else ())

    def draw(painter: QPainter) -> None:
        legend.draw(painter, _MARGIN, _MARGIN, LIGHT)
        for place, line in enumerate(lines):
            middle = captions_top + (place + 0.5) * _LINE
            draw_text(painter, _MARGIN, middle, line, _SIZE - 1, colour("muted", LIGHT))
        corner = QPointF(round(_MARGIN + (width - drawing.bounds.width()) / 2), tree_top)
        painter.translate(corner - drawing.bounds.topLeft())
        paint_shapes(painter, drawing.shapes(Emphasis(lit=lit)), LIGHT)

    height = captions_top + len(lines) * _LINE + _MARGIN / 2
    return Picture(fit.document.title, width + 2 * _MARGIN, height, draw)
