"""A case's way down the tree, a question at a time."""

from collections.abc import Sequence
from itertools import zip_longest

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from core.explain.trace import Turn
from core.language import tr_n
from core.words import node_name
from gui.widgets.text import Paragraph

_MOST_SHOWN = 40


class Path(QWidget):
    """Each node's number, its question, and under that the case's value and answer."""

    def __init__(self) -> None:
        super().__init__()
        self._grid = QGridLayout(self)
        self._grid.setHorizontalSpacing(8)
        self._grid.setVerticalSpacing(0)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setColumnStretch(1, 1)
        self._lines: list[tuple[Paragraph, ...]] = []  # kept, and filled again

    def show_turns(self, turns: Sequence[Turn]) -> None:
        """Of a very long way, only the start."""
        texts = [(node_name(turn.node), turn.asked, turn.found) for turn in turns[:_MOST_SHOWN]]
        if rest := len(turns) - len(texts):
            texts.append(("…", tr_n("{count} more question", "{count} more questions", rest), ""))
        while len(self._lines) < len(texts):
            self._add_line()
        for line, said in zip_longest(self._lines, texts):
            for label, text in zip(line, said or ("", "", ""), strict=True):
                label.say(text)

    def _add_line(self) -> None:
        number, asked, found = Paragraph(role="muted"), Paragraph(role="heading"), Paragraph()
        number.setWordWrap(False)
        number.setSizePolicy(QSizePolicy())
        found.setContentsMargins(0, 1, 0, 6)
        top = 2 * len(self._lines)
        self._grid.addWidget(number, top, 0, Qt.AlignmentFlag.AlignTop)
        self._grid.addWidget(asked, top, 1)
        self._grid.addWidget(found, top + 1, 1)
        self._lines.append((number, asked, found))
