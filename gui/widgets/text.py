"""Measuring, wrapping and showing text. Users' text is never read as markup."""

import html
import re
from functools import lru_cache

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QSizePolicy

from core.words import one_line
from gui.theme import metrics

_PIECES = re.compile(r"\S+ [≤>] \S+(?: \?)?|\S+ \?|\S+")  # keeps "x ≤ 3 ?" on one line if it fits
_PARTS = re.compile(r"[≤>] \S+(?: \?)?|[^\s_]*_+|\S+(?: \?)?|\s")
_LONG_WORD = re.compile(r"\S{20}(?=\S{8})")
_MOST_MEASURED = 2_000


@lru_cache(20_000)
def width_of(text: str, size: int, strong: bool = False) -> float:
    return metrics(size, strong).horizontalAdvance(text)


@lru_cache(20_000)
def elided(text: str, size: int, strong: bool, width: float, keeps_end: bool = False) -> str:
    text = one_line(text[:_MOST_MEASURED])
    if width_of(text, size, strong) <= width + 0.5:
        return text
    head, tail = text, ""
    while keeps_end and " " in head:  # whole words, or "≤ 206.5" would read "…06.5"
        before, _, word = head.rpartition(" ")
        if width_of(f" {word}{tail}", size, strong) > width - 3 * size:
            break
        head, tail = before, f" {word}{tail}"
    in_middle = keeps_end and not (tail and " " in head)
    where = Qt.TextElideMode.ElideMiddle if in_middle else Qt.TextElideMode.ElideRight
    return (
        metrics(size, strong).elidedText(head, where, width - width_of(tail, size, strong)) + tail
    )


def name_shortened(text: str, name: str, size: int, strong: bool, width: float) -> str:
    """Makes room by shortening only `name` within the text, so it may still be too wide."""
    before, found, after = one_line(text).partition(one_line(name)) if name else (text, "", "")
    room = width - width_of(before + after, size, strong)
    return before + elided(found, size, strong, max(room, 3 * size)) + after


def wrapped(
    text: str, size: int, strong: bool, width: float, most_lines: int | None = None
) -> list[str]:
    """Breaks at spaces, then after underscores, then anywhere. Past `most_lines` it elides."""

    def fits(line: str) -> bool:
        return width_of(line.rstrip(), size, strong) <= width + 0.5

    text = one_line(text if most_lines is None else text[:_MOST_MEASURED])
    if fits(text):
        return [text]
    lines = [""]
    for piece in _PIECES.findall(text):
        for part in [piece] if fits(piece) else _PARTS.findall(piece):
            for bit in [part] if fits(part) else part:
                if lines[-1] and not fits(lines[-1] + bit):
                    lines.append("")
                lines[-1] += bit if lines[-1] else bit.lstrip()
        lines[-1] += " "
    if most_lines is not None and len(lines) > most_lines:
        lines[most_lines - 1 :] = [
            elided("".join(lines[most_lines - 1 :]).rstrip(), size, strong, width)
        ]
    return [line.rstrip() for line in lines]


def tip(text: str) -> str:
    """For setToolTip, which would otherwise guess whether the text is HTML."""
    paragraph = "<p style='white-space:pre-wrap'>{}</p>"  # not a message
    return text and paragraph.format(html.escape(text[:_MOST_MEASURED]))


def menu_text(text: str) -> str:
    """For actions and buttons, where "&" marks a shortcut and a tab starts a column."""
    return elided(text.replace("\t", " "), 13, False, 420).replace("&", "&&")


class Label(QLabel):
    """One line, as wide as it needs."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__()
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.setProperty("role", role)
        self.setText(text)


class Paragraph(Label):
    """Wraps to the room that it is given, and takes none while it is empty."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__("", role)
        self.setWordWrap(True)
        self.setAlignment(Qt.AlignmentFlag.AlignTop)
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self.say(text)

    def say(self, text: str) -> None:
        self.setText(_LONG_WORD.sub("\\g<0>\u200b", text[: 10 * _MOST_MEASURED]))
        if not text:
            self.hide()
        elif self.parentWidget() is not None:
            self.show()


class Line(Label):
    """One line that elides to the room that it is given, with the whole text as its tooltip."""

    def __init__(self, text: str = "", role: str = "") -> None:
        super().__init__("", role)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.say(text)

    def say(self, text: str) -> None:
        self.whole = one_line(text)
        self._fit()

    def resizeEvent(self, event: object) -> None:
        self._fit()

    def _fit(self) -> None:
        self.setText(
            self.fontMetrics().elidedText(self.whole, Qt.TextElideMode.ElideRight, self.width())
        )
        self.setToolTip(tip(self.whole) if self.text() != self.whole else "")
