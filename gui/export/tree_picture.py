"""A tree as a figure: whole, unelided, with its key, and laid out for the room that it has."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QPointF, QRectF, QSizeF
from PySide6.QtGui import QPainter

from core.errors import InputError
from core.explain.cards import Card, Part
from core.explain.figure import LEAST_POINTS, FigureOptions, Style
from core.explain.tree_figure import Framing, TreeFigure
from core.fit import Fit
from core.language import tr
from core.progress import Progress
from core.tree.folding import count_below
from core.words import decimals, sentences
from gui.canvas.card_box import PRINTED, PRINTED_SIDEWAYS, PRINTED_TO_FIT
from gui.canvas.card_drawing import CardDrawing
from gui.canvas.drawing import Emphasis
from gui.canvas.legend import KeyLayout
from gui.canvas.painter import LABEL_SIZE, paint_shapes
from gui.export.images import DPI, Picture
from gui.export.subject import LEAST_TEXT, PIXELS_A_CM, framed, slide_room, theme_of
from gui.theme import colour
from gui.widgets.inks import pattern
from gui.widgets.paint import draw_text
from gui.widgets.text import wrapped

__all__ = ["Framing", "TreeSubject", "tree_picture"]  # not a message

MOST_NODES, MOST_STEPS = 10_000, 100
CELLS_A_NODE = 1_000  # drawing a node takes as long as searching this many cells
_MARGIN, _SIZE, _LINE, _LEAST_WIDTH = 18, 13, 1.55, 380
_LEAST_SCALE = LEAST_TEXT / LABEL_SIZE  # no text of a tree is smaller than a branch's label
_PAGE_SCALE, _PAGE_CM = 1.1, 17  # a small tree is enlarged no more than this, but for a poster
_SLIDE_SCALE, _LEAST_SLIDE_POINTS = 2.4, 12
_WORTH_CROWDING, _WORTH_TURNING = 1.06, 1.2  # how much larger a slide's text must get by it
_TIGHT = QSizeF(1, 1)


@dataclass(frozen=True)
class TreeSubject:
    """The tree, as a `Subject`."""

    fit: Fit
    framing: Framing = Framing()

    @property
    def name(self) -> str:
        return tr("The tree")

    @property
    def node_count(self) -> int:
        """From the framing's root down."""
        return count_below(self.fit.tree, self.framing.root) + 1

    @property
    def cost(self) -> int:
        return self.node_count * CELLS_A_NODE * len(PRINTED_TO_FIT)

    def picture(self, options: FigureOptions, progress: Progress) -> Picture:
        """Its note says what would do, if the text is too small."""
        return self._pictures(self._figure(options), options, progress, None)[0]

    def steps(self, options: FigureOptions, progress: Progress) -> list[Picture]:
        """The root alone, and then one more split in each. All are of one size."""
        figure = self._figure(options)
        return self._pictures(figure, options, progress, self._splits(figure))

    def step_count(self, options: FigureOptions) -> int:
        """How many pictures `steps` gives."""
        return len(self._splits(self._figure(options))) + 1

    def _splits(self, figure: TreeFigure) -> list[int]:
        if len(splits := figure.splits) > MOST_STEPS:
            raise InputError(
                tr(
                    "This tree has {count} splits, and at most {most} can be saved one at a time. "
                    "Choose a smaller depth or one subtree.",
                    count=len(splits),
                    most=MOST_STEPS,
                )
            )
        return splits

    def _figure(self, options: FigureOptions) -> TreeFigure:
        figure = TreeFigure(self.fit, self.framing, options)
        if figure.is_whole and (count := self.node_count) > MOST_NODES:
            raise InputError(
                tr(
                    "This tree has {count} nodes, and a picture can hold {most}. Choose a "
                    "smaller depth or one subtree, or export the rules as text.",
                    count=count,
                    most=MOST_NODES,
                )
            )
        return figure

    def _pictures(
        self,
        figure: TreeFigure,
        options: FigureOptions,
        progress: Progress,
        splits: list[int] | None,
    ) -> list[Picture]:
        earlier = {node: figure.before_its_split(node) for node in splits or ()}
        layouts = _Layouts(figure, self.framing, earlier, progress)
        width, largest, note = None, 1.0, ""
        if options.is_slide:
            drawing, width = layouts.for_slide(slide_room(options))
            largest = _SLIDE_SCALE
        elif options.width_cm is not None:
            largest = _PAGE_SCALE * max(options.width_cm / _PAGE_CM, 1)
            room = options.width_cm * PIXELS_A_CM
            drawing = layouts.for_width(room)
            width = max(drawing.bounds.width(), room / largest)
            if room / width < _LEAST_SCALE:
                note = self._too_narrow(options, drawing, progress)
        else:
            drawing = CardDrawing(
                figure.contents, PRINTED, sideways=self.framing.sideways, earlier=earlier
            )
        progress.report(0.5)
        stages = [drawing.arranged()]
        if splits is not None:
            stages = [drawing.grown_to(set(splits[:count])) for count in range(len(splits) + 1)]
        bodies = self._bodies(figure, drawing, stages, options, width)
        if options.is_slide:
            note = _about_a_slide(bodies[0], slide_room(options))
        note = sentences(note, _about_patterns(figure, options))
        return [framed(replace(body, note=note), options, largest) for body in bodies]

    def _bodies(
        self,
        figure: TreeFigure,
        drawing: CardDrawing,
        stages: list[CardDrawing],
        options: FigureOptions,
        given: float | None,
    ) -> list[Picture]:
        """Each stage with the key and the caption. Unless its width is given, it has a margin."""
        theme, bounds = theme_of(options), drawing.bounds
        margin, size = (_MARGIN, _SIZE) if given is None else (0, drawing.density.title_size)
        inset = margin or 7  # in line with the outermost card
        width = given or max(bounds.width(), _LEAST_WIDTH)
        within = width - 2 * (inset - margin)
        legend = KeyLayout(key, size, within) if (key := figure.key) else None
        width += max(legend.width - within, 0) if legend else 0
        small = max(size - 1, LABEL_SIZE)
        lines = [line for text in figure.captions for line in wrapped(text, small, False, within)]
        left = round(margin + (width - bounds.width()) / 2)
        tree_top = margin + (round(legend.height) + margin // 2 if legend else 0)
        if legend and options.is_slide:  # where height is scarce, it stands beside the root
            taken = QRectF(-left, 0, legend.width + 3 * inset, legend.height + inset)
            taken.translate(bounds.topLeft())
            tree_top *= any(shape.bounds().intersects(taken) for shape in drawing.shapes())
        captions_top = tree_top + bounds.height() + 6

        def draw(stage: CardDrawing, painter: QPainter) -> None:
            if legend:
                legend.draw(painter, inset, margin, theme)
            for place, line in enumerate(lines):
                middle = captions_top + (place + 0.5) * small * _LINE
                draw_text(painter, inset, middle, line, small, colour("muted", theme))
            painter.translate(QPointF(left, tree_top) - bounds.topLeft())
            paint_shapes(painter, stage.shapes(Emphasis(lit=figure.lit)), theme)

        height = captions_top + len(lines) * small * _LINE + margin / 2
        title, width = self.fit.document.title, width + 2 * margin
        return [Picture(title, width, height, partial(draw, stage)) for stage in stages]

    def _too_narrow(self, options: FigureOptions, drawing: CardDrawing, progress: Progress) -> str:
        """How small the text is, and what would make it large enough."""
        assert options.width_cm is not None
        room, width = options.width_cm * PIXELS_A_CM, drawing.bounds.width()

        def fits(framing: Framing, show: frozenset[Part]) -> bool:
            figure = TreeFigure(self.fit, framing, replace(options, show=show))
            tried = _Layouts(figure, framing, {}, progress).for_width(room)
            return room / tried.bounds.width() >= _LEAST_SCALE

        advice = tr("Or choose a smaller depth, or one subtree.")
        if not self.framing.may_turn and fits(replace(self.framing, may_turn=True), options.show):
            advice = tr("It also fits in the other direction.")
        elif fits(self.framing, options.show & {Part.CAPTION, Part.BAR}):
            advice = tr("It also fits with fewer figures on its cards.")
        return sentences(
            tr(
                "At this width its smallest text is {size} pt. For {least} pt, make it {width} cm "
                "wide.",
                size=_points(room / width),
                least=LEAST_POINTS,
                width=decimals(math.ceil(width * _LEAST_SCALE / PIXELS_A_CM * 10) / 10, 1),
            ),
            advice,
        )


def tree_picture(
    fit: Fit, framing: Framing = Framing(), progress: Progress | None = None
) -> Picture:
    """With the usual options. Raises InputError if the tree is too large for one."""
    return TreeSubject(fit, framing).picture(FigureOptions(), progress or Progress())


@dataclass(frozen=True)
class _Layouts:
    """The ways to lay one tree out, of which the roomiest that fits is chosen."""

    figure: TreeFigure
    framing: Framing
    earlier: Mapping[int, Card]
    progress: Progress

    def for_width(self, room: float) -> CardDrawing:
        """The narrowest, if none keeps its text large enough."""
        tried = []
        for sideways, place in self._forms():
            tried.append(self._drawing(place, _TIGHT, sideways=sideways))
            if room / tried[-1].bounds.width() >= _LEAST_SCALE:
                return self._drawing(place, QSizeF(room, 1), sideways=sideways)
        return min(tried, key=lambda drawing: drawing.bounds.width())

    def for_slide(self, room: QSizeF) -> tuple[CardDrawing, float]:
        """The one with the largest text, and the width that its caption may take."""
        words = len(self.figure.captions) * _SIZE * _LINE + 6
        best, best_size = (False, 0, 1.0), 0.0
        for sideways, place in self._forms():
            drawing = self._drawing(place, _TIGHT, sideways=sideways)
            width, height = drawing.bounds.width(), drawing.bounds.height() + words
            scale = min(room.width() / width, room.height() / height, _SLIDE_SCALE)
            size = scale * drawing.density.text_size
            size /= 1 if sideways == self.framing.sideways else _WORTH_TURNING
            if size > best_size * _WORTH_CROWDING:
                best, best_size = (sideways, place, scale), size
        sideways, place, scale = best
        drawing = self._drawing(place, room / scale - QSizeF(0, words), sideways=sideways)
        return drawing, max(drawing.bounds.width(), room.width() / scale)

    def _forms(self) -> list[tuple[bool, int]]:
        first = self.framing.sideways
        directions = (first, not first) if self.framing.may_turn else (first,)
        return [(way, place) for way in directions for place in range(len(PRINTED_TO_FIT))]

    def _drawing(self, place: int, room: QSizeF, *, sideways: bool) -> CardDrawing:
        self.progress.check()
        density = (PRINTED_SIDEWAYS if sideways else PRINTED_TO_FIT)[place]
        return CardDrawing(
            self.figure.contents, density, room, sideways=sideways, earlier=self.earlier
        )


def _about_a_slide(body: Picture, room: QSizeF) -> str:
    scale = min(room.width() / body.width, room.height() / body.height)
    if LABEL_SIZE * scale * 72 / DPI >= _LEAST_SLIDE_POINTS:
        return ""
    return tr(
        "On a slide its smallest text is {size} pt, which is hard to read from the back. Put less "
        "on the cards, or choose a smaller depth or one subtree.",
        size=_points(scale),
    )


def _about_patterns(figure: TreeFigure, options: FigureOptions) -> str:
    key = figure.key if options.style is Style.PRINT else None
    if key is None or len({pattern(place) for _, place in key.classes}) == len(key.classes):
        return ""
    return tr("Some classes share a pattern, so its bars do not tell them apart.")


def _points(scale: float) -> str:
    """The size of the smallest text, rounded down so that it never seems to be enough."""
    return decimals(math.floor(LABEL_SIZE * scale * 720 / DPI) / 10, 1)
