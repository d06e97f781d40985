"""A tree as a picture: whole, unelided, with its legend, and always in the light theme."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainter

from core.errors import InputError
from core.explain import node as about
from core.explain import summary
from core.explain.trace import Trace
from core.explain.veil import VisibleTree
from core.fit import Fit
from core.progress import Progress
from core.tree.folding import count_below
from gui.canvas.card_box import PRINTED
from gui.canvas.drawing import Drawing
from gui.canvas.legend import draw_legend, legend_entries
from gui.canvas.painter import Emphasis, paint_shapes, shapes_of
from gui.export.images import Picture
from gui.theme import LIGHT, colour
from gui.widgets.paint import draw_text
from gui.widgets.text import width_of, wrapped

MOST_NODES = 10_000
_MARGIN, _SIZE, _LINE, _LEAST_WIDTH = 18, 13, 21, 380


@dataclass(frozen=True)
class Framing:
    root: int = 0
    sideways: bool = False
    proportions: bool = False
    trace: Trace | None = None


def tree_picture(
    fit: Fit, framing: Framing = Framing(), progress: Progress | None = None
) -> Picture:
    tree, progress = fit.tree, progress or Progress()
    if (count := count_below(tree, framing.root) + 1) > MOST_NODES:
        raise InputError(
            f"This tree has {count:,} nodes, and a picture can hold {MOST_NODES:,}. Choose a "
            "smaller depth or one subtree, or export the rules as text."
        )
    contents = VisibleTree(fit).contents(root=framing.root, proportions=framing.proportions)
    progress.report(0.2)
    drawing = Drawing(contents, PRINTED, framing.sideways).arranged()
    progress.report(0.5)
    colours = fit.document.colours
    names = (width_of(name, _SIZE) + 2 * _SIZE for name in colours)
    width = max(drawing.bounds.width(), _LEAST_WIDTH, *names)
    legend = legend_entries(colours, _SIZE, width)
    captions = [summary.key_to_picture(tree, proportions=framing.proportions)]
    captions += [about.place(tree, framing.root)] * bool(framing.root)
    captions += [*framing.trace.steps, framing.trace.outcome] if framing.trace else []
    lines = [line for caption in captions for line in wrapped(caption, _SIZE - 1, False, width)]
    tree_top = _MARGIN + (legend[-1][1] + 1) * _LINE + 8 if legend else _MARGIN
    captions_top = tree_top + drawing.bounds.height() + 8
    lit = frozenset(tree.lineage(framing.trace.leaf) if framing.trace else ())

    def draw(painter: QPainter) -> None:
        draw_legend(painter, legend, _MARGIN, _MARGIN, _SIZE)
        for place, line in enumerate(lines):
            middle = captions_top + (place + 0.5) * _LINE
            draw_text(painter, _MARGIN, middle, line, _SIZE - 1, colour("muted", LIGHT))
        corner = QPointF(round(_MARGIN + (width - drawing.bounds.width()) / 2), tree_top)
        painter.translate(corner - drawing.bounds.topLeft())
        paint_shapes(painter, shapes_of(drawing, Emphasis(lit=lit)), LIGHT)

    height = captions_top + len(lines) * _LINE + _MARGIN / 2
    return Picture(fit.document.title, width + 2 * _MARGIN, height, draw)
