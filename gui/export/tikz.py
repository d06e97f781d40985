"""A picture as TikZ. The one painter paints on this device, so it looks as the others do."""

import math
import re
import unicodedata
from collections.abc import Callable, Sequence
from itertools import pairwise
from typing import Any

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import (
    QColor,
    QPaintDevice,
    QPaintEngine,
    QPainter,
    QPainterPath,
    QTextItem,
    QTransform,
)

from core.errors import InputError
from core.language import tr

_DPI = 96
_BIG_POINTS = 72 / _DPI  # in a pixel
_MAY_OVERRUN = 1.02
_LONGEST = 500 / 2.54 * _DPI  # TeX has no length beyond 575 cm

_SIGNS = {
    **{sign: rf"\{sign}" for sign in "#$%&_{}"},
    "\\": r"\textbackslash{}", "^": r"\textasciicircum{}", "~": r"\textasciitilde{}",
    "<": r"\textless{}", ">": r"\textgreater{}", "|": r"\textbar{}", '"': r"\texttt{\char34}",
    "'": "'{}", "`": "{}`{}", "-": "-{}", ",": ",{}",
    "≤": r"$\leq$", "≥": r"$\geq$", "≠": r"$\neq$", "±": r"$\pm$", "×": r"$\times$",
    "−": "$-$", "·": r"$\cdot$", "→": r"$\rightarrow$", "…": r"\dots{}", "–": "--{}", "—": "---{}",
    "“": "{}``{}", "”": "''{}", "‘": "{}`{}", "’": "'{}", "°": r"\textdegree{}", "£": r"\pounds{}",
    "ß": r"\ss{}", "æ": r"\ae{}", "Æ": r"\AE{}", "ø": r"\o{}", "Ø": r"\O{}", "œ": r"\oe{}",
    "ł": r"\l{}", "Ł": r"\L{}", "¿": r"\textquestiondown{}", "¡": r"\textexclamdown{}",
    "\N{NO-BREAK SPACE}": "~", "\N{NARROW NO-BREAK SPACE}": r"\,",
}  # fmt: skip
_ACCENTS = dict(zip("\u0300\u0301\u0302\u0303\u0308\u030a\u030c\u0327", "`'^~\"rvc", strict=True))

_DOCUMENT = r"""% {advice}
\RequirePackage{{fix-cm}}
\documentclass{{article}}
\usepackage{{tikz}}
\usepackage[papersize={{{width}bp,{height}bp}}, margin=0pt]{{geometry}}
\pagestyle{{empty}}
\begin{{document}}
\noindent\smash{{\raisebox{{\dimexpr\topskip-\height}}{{%
\begin{{tikzpicture}}[x=1bp, y=-1bp, line join=round,
  words/.style 2 args={{anchor=base west, inner sep=0pt, outer sep=0pt,
    font=\fontsize{{#1bp}}{{#1bp}}\sffamily#2\frenchspacing}}]
\def\within#1#2{{\sbox0{{#2}}\ifdim\wd0>#1bp\resizebox{{#1bp}}{{\height}}{{#2}}\else#2\fi}}
{colours}
\useasboundingbox (0,0) rectangle ({width},{height});
{body}
\end{{tikzpicture}}%
}}}}
\end{{document}}
"""  # not a message


def tikz(width: float, height: float, draw: Callable[[QPainter], None]) -> str:
    """A whole LaTeX document, on a page of the picture's size in pixels."""
    if max(width, height) > _LONGEST:
        raise InputError(
            tr("This picture is too large for LaTeX. Choose a smaller depth or one subtree.")
        )
    device = _Device(width, height)
    with QPainter(device) as painter:
        draw(painter)
    engine = device.engine
    return _DOCUMENT.format(
        advice=tr("Compile this file, or copy its tikzpicture into a document that uses tikz."),
        width=_number(width * _BIG_POINTS),
        height=_number(height * _BIG_POINTS),
        colours="\n".join(rf"\definecolor{{c{one}}}{{HTML}}{{{one}}}" for one in engine.colours),
        body="\n".join(engine.lines),
    )


def escaped(text: str) -> str | None:
    """Text that LaTeX sets as it stands; None if it has a letter that plain LaTeX lacks."""
    written = []
    for letter in unicodedata.normalize("NFC", text):
        parts = unicodedata.normalize("NFD", letter)
        base, marks = parts[0], parts[1:]
        if letter in _SIGNS or " " <= letter <= "~":
            written.append(_SIGNS.get(letter, letter))
        elif base.isascii() and base.isalpha() and marks in _ACCENTS:
            written.append(rf"\{_ACCENTS[marks]}{{{base}}}")
        else:
            return None
    return re.sub(r"(?<= ) |^ ", r"\\ ", "".join(written)).replace(",{} ", ", ")


class _Engine(QPaintEngine):
    """Qt turns every shape into a path or a polygon."""

    def __init__(self) -> None:
        super().__init__(QPaintEngine.PaintEngineFeature.AllFeatures)
        self.lines: list[str] = []
        self.colours: dict[str, None] = {}

    def begin(self, device: QPaintDevice) -> bool:
        return True

    def end(self) -> bool:
        return True

    def type(self) -> QPaintEngine.Type:
        return QPaintEngine.Type.User

    def updateState(self, state: Any) -> None:
        """Nothing is kept: each shape asks the painter."""

    def drawPixmap(self, *_: Any) -> None:
        raise NotImplementedError  # a tree has none

    def drawPolygon(self, points: Sequence[QPointF], mode: Any) -> None:  # type: ignore[override]
        path = QPainterPath(QPointF(points[0]))
        for point in points[1:]:
            path.lineTo(point)
        if mode != QPaintEngine.PolygonDrawMode.PolylineMode:
            path.closeSubpath()
        self.drawPath(path)

    def drawPath(self, path: QPainterPath) -> None:
        pen, brush, options = self.painter().pen(), self.painter().brush(), []
        if brush.style() == Qt.BrushStyle.LinearGradientPattern:
            self._shade(path, brush.gradient().stops())
        elif brush.style() != Qt.BrushStyle.NoBrush:
            options.append(f"fill={self._colour(brush.color())}")
        if pen.style() != Qt.PenStyle.NoPen:
            width = _number(pen.widthF() * self._to_page.m11())
            options.append(f"draw={self._colour(pen.color())}")
            options.append(f"line width={width}bp")  # not a message
            options += ["dashed"] * (pen.style() != Qt.PenStyle.SolidLine)
        if options:
            self.lines.append(rf"\path[{', '.join(options)}] {self._route(path)};")

    def drawTextItem(self, at: QPointF, item: QTextItem) -> None:  # type: ignore[override]
        font, ink = item.font(), self._colour(self.painter().pen().color())
        if (text := escaped(item.text())) is None:  # as outlines, so that the file still compiles
            outline = QPainterPath()
            outline.addText(at, font, item.text())
            self.lines.append(rf"\fill[{ink}] {self._route(outline)};")
            return
        size = _number(font.pixelSize() * self._to_page.m11())
        series = r"\bfseries" if font.bold() else r"\mdseries"
        style = f"words={{{size}}}{{{series}}}"
        node = rf"\node[{style}, text={ink}] at {self._point(at)}"  # not a message
        # LaTeX's font is not the one that the cards were measured in, so it may need narrowing.
        room = _number(item.width() * self._to_page.m11() * _MAY_OVERRUN)
        self.lines.append(rf"{node} {{\within{{{room}}}{{{text}}}}};")

    @property
    def _to_page(self) -> QTransform:
        return self.painter().transform() * QTransform.fromScale(_BIG_POINTS, _BIG_POINTS)

    def _shade(self, path: QPainterPath, stops: Sequence[Any]) -> None:
        """From left to right, as a key's scale runs."""
        rect = path.boundingRect()
        for (start, left), (end, right) in pairwise(stops):
            corners = (
                self._point(QPointF(rect.left() + rect.width() * along, y))
                for along, y in ((start, rect.top()), (end, rect.bottom()))
            )
            first, last = self._colour(left), self._colour(right)
            ends = f"left color={first}, right color={last}"  # not a message
            self.lines.append(rf"\shade[{ends}] {' rectangle '.join(corners)};")  # not a message

    def _colour(self, colour: QColor) -> str:
        code = colour.name()[1:].upper()
        self.colours[code] = None
        return f"c{code}"

    def _point(self, point: QPointF) -> str:
        placed = self._to_page.map(point)
        return f"({_number(placed.x())},{_number(placed.y())})"

    def _route(self, path: QPainterPath) -> str:
        steps, joints = [], []
        for place in range(path.elementCount()):
            element: Any = path.elementAt(place)
            if element.isCurveTo():
                joints = [".. ", "and ", ".. controls "]  # not a message
            joint = (
                joints.pop() if joints else "-- " if element.isLineTo() else "\n  " * (place > 0)
            )
            steps.append(joint + self._point(QPointF(element.x, element.y)))
        return " ".join(steps)


class _Device(QPaintDevice):
    def __init__(self, width: float, height: float) -> None:
        super().__init__()
        self.engine, self._size = _Engine(), (math.ceil(width), math.ceil(height))

    def paintEngine(self) -> QPaintEngine:
        return self.engine

    def metric(self, metric: QPaintDevice.PaintDeviceMetric) -> int:
        kinds = QPaintDevice.PaintDeviceMetric
        return {
            kinds.PdmWidth: self._size[0],
            kinds.PdmHeight: self._size[1],
            kinds.PdmDepth: 32,
            kinds.PdmDevicePixelRatio: 1,
            kinds.PdmDevicePixelRatioScaled: round(self.devicePixelRatioFScale()),
        }.get(metric, _DPI)


def _number(value: float) -> str:
    return f"{value:.2f}".rstrip("0").rstrip(".")
