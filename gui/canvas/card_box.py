"""Measuring a card: where each of its texts goes, at one density."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from PySide6.QtCore import QRectF

from core.explain.cards import Card
from gui.widgets.text import name_shortened, width_of, wrapped

NUMBER_SIZE = 11
_APART = 14  # between two texts on one line
_ARROW = 13  # the room of the arrow after a label
_LINE = 1.2  # of the text's size
_HANDWRITING = 24  # the height of a line that is written in by hand
_LONGEST_WORD = 150  # that a printed card widens for, rather than break it


@dataclass(frozen=True, eq=False)
class Density:
    """How roomy the cards of one drawing are, in pixels, and what they have room to say."""

    title_size: int = 11
    text_size: int = 11
    pad: int = 5
    bar: int = 5
    least_width: int = 56
    widest_question: int = 152
    widest_leaf: int = 77
    gap: int = 4  # between neighbours
    level_gaps: tuple[int, int] = (23, 52)  # least and most
    ribbon: int = 36  # the width that stands for all the rows
    says_total: bool = False  # even beside counts, which add up to it
    is_presented: bool = False  # no node numbers, and counts have their classes' names
    is_printed: bool = False  # with no tooltip to turn to: nothing is shortened, marks are worded


COMPACT = Density()
SIDEWAYS = Density(
    pad=4,
    bar=4,
    least_width=64,
    widest_question=118,
    widest_leaf=130,
    gap=3,
    level_gaps=(14, 50),
    ribbon=26,
)
MEDIUM = Density(
    title_size=12,
    pad=8,
    bar=6,
    least_width=84,
    widest_question=190,
    widest_leaf=130,
    gap=8,
    level_gaps=(30, 56),
    says_total=True,
)
LOW = replace(
    MEDIUM, pad=6, bar=5, least_width=112, widest_question=280, widest_leaf=176, level_gaps=(23, 40)
)  # for a narrow, tall tree
FULL = Density(
    title_size=13,
    text_size=12,
    pad=11,
    bar=7,
    least_width=138,
    widest_question=236,
    widest_leaf=176,
    gap=14,
    level_gaps=(38, 62),
    ribbon=40,
    says_total=True,
)
PRINTED = replace(FULL, least_width=120, level_gaps=(52, 52), widest_question=280, is_printed=True)
PRINTED_TO_FIT = (
    replace(PRINTED, least_width=96, level_gaps=(44, 70)),
    replace(MEDIUM, pad=7, bar=7, least_width=72, level_gaps=(38, 64), is_printed=True),
    *(
        replace(
            COMPACT,
            pad=pad,
            bar=7,
            least_width=44,
            widest_question=question,
            widest_leaf=leaf,
            gap=gap,
            level_gaps=(gaps, 56),
            ribbon=28,
            says_total=True,
            is_printed=True,
        )
        for pad, question, leaf, gap, gaps in (
            (6, 220, 130, 8, 34),
            (6, 170, 104, 6, 34),
            (5, 130, 72, 4, 34),
            (4, 96, 52, 3, 32),
            (4, 60, 44, 3, 30),
        )
    ),
)  # for a page or a slide, from the roomiest to the tightest
PRINTED_SIDEWAYS = tuple(
    replace(one, level_gaps=(one.level_gaps[0] // 2, 56), gap=max(one.gap, 6))
    for one in PRINTED_TO_FIT
)


class Words(NamedTuple):
    """One line of text, from the card's top left corner."""

    x: float
    middle: float
    text: str
    size: int
    tone: str = "muted"
    strong: bool = False


@dataclass(frozen=True)
class CardBox:
    """A measured card."""

    width: float
    height: float
    words: tuple[Words, ...]
    pad: int
    bar_top: float = 0.0
    bar: int = 0  # its height, if it has one
    rule: float = 0.0  # how far down the line for a blank title is, if it has one
    arrow: tuple[float, float] | None = None  # its centre, after a label that leaves room for it

    @property
    def title_rect(self) -> QRectF:
        """Its title and the arrow's room, from the card's top left corner."""
        rect = QRectF()
        for x, middle, text, size, _, strong in self.words:
            if strong:
                rect |= QRectF(x, middle - size * 0.7, width_of(text, size, True), size * 1.4)
        return rect.adjusted(-3, 0, _ARROW if self.arrow else 3, 0)


@lru_cache(4096)
def measure_card(card: Card, density: Density, least_width: float = 0) -> CardBox:
    """Its title and number, its bar, and then its figures."""
    pad, size, title_size = density.pad, density.text_size, density.title_size
    if card.is_hidden:
        return _measure_hidden(card, density, max(least_width, density.least_width))
    widest = (density.widest_leaf if card.is_leaf else density.widest_question) - 2 * pad
    title = _title_lines(card, density, widest) if card.title else [""]
    number = "" if density.is_presented else card.number
    number_width = width_of(number, NUMBER_SIZE) + 7 * bool(number)
    needs = [width_of(line, title_size, True) for line in title]
    if not card.title:  # the same room for every answer, or it would tell how long that is
        needs = [min(max(widest, 54), 84) if card.is_leaf else min(max(widest, 104), 170)]
    title_end = pad + needs[-1]
    if card.has_label and density.says_total and not density.is_printed:
        needs[-1] += _ARROW
    is_exercise = card.has_gaps or not card.title
    is_roomy = density.says_total and (not density.is_printed or pad > 5 or is_exercise)
    is_number_on_top = is_roomy or needs[0] + number_width <= max(widest, *needs)
    needs[0] += number_width * is_number_on_top
    lines = _figure_lines(card, density, max(widest, *needs), "" if is_number_on_top else number)
    needs += [_line_width(line, size) for line in lines]
    width = round(max(max(needs) + 2 * pad, density.least_width, least_width) + 0.49)

    words, y = [], pad * 0.7
    if not card.title:
        y += _HANDWRITING - title_size * _LINE
    for line in title:
        words.append(Words(pad, y + title_size * 0.62, line, title_size, "ink", strong=True))
        y += title_size * _LINE
    taken = number_width if is_number_on_top and len(title) == 1 else pad / 2
    has_arrow = card.has_label and title_end + _ARROW - 3 <= width - pad - taken + pad / 2
    arrow = (title_end + _ARROW / 2 + 1, words[-1].middle + 0.5) if has_arrow else None
    if number and is_number_on_top:
        x = width - pad - width_of(number, NUMBER_SIZE)
        words.append(Words(x, pad * 0.7 + title_size * 0.62, number, NUMBER_SIZE))
    rule, bar = (0.0 if card.title else y), density.bar * card.has_bar
    y += 3 * bool(rule)
    bar_top = y + pad * 0.35
    y = bar_top + bar + pad * 0.35 * bool(bar)
    for texts in lines:
        y += (_HANDWRITING - size * _LINE - 3) * card.has_gaps
        for place, text in enumerate(texts):
            x = width - pad - width_of(text, size) if place else pad
            tone = "bad" if card.has_mistakes and text == card.verdict else "muted"
            words.append(Words(x, y + size * 0.62, text, size, tone))
        y += size * _LINE
    height = round(y + max(pad * 0.5, 4 * density.is_printed))
    written = tuple(one for one in words if one.text)
    return CardBox(width, height, written, pad, round(bar_top), bar, rule, arrow)


def _title_lines(card: Card, density: Density, widest: float) -> list[str]:
    """A long name may be shortened, but never the rest of a question."""
    size = density.title_size
    if density.is_printed:
        return wrapped(card.title, size, True, _unbroken(card.title, size, True, widest))
    if card.is_leaf:  # a little wider, rather than break a word or a number
        longest = max(width_of(word, size, True) for word in card.title[:99].split() or [""])
        return wrapped(card.title, size, True, max(widest, min(longest, 130)), 3)
    name = name_shortened(card.column, card.column, size, True, 2.4 * widest)
    return wrapped(card.title.replace(card.column, name, 1), size, True, widest)


def _unbroken(text: str, size: int, strong: bool, widest: float) -> float:
    """`widest`, or more if a word needs it. Only in the narrowest does a name part at "_"."""
    text = text[:999].replace("_", "_ ") if widest < _LONGEST_WORD / 2 else text[:999]
    words = text.replace("≤ ", "≤\N{NO-BREAK SPACE}").split(" ")
    return max(widest, min(max(width_of(word, size, strong) for word in words), _LONGEST_WORD))


def _figure_lines(card: Card, density: Density, widest: float, number: str) -> list[list[str]]:
    """The lines under the bar, each a text on the left and perhaps another on the right."""
    size, figures = density.text_size, card.figures
    if density.is_printed and not (card.has_gaps and density.pad < 5):
        # Counts that wrap would read as two sets of counts.
        needs = (width_of(text, size) for text in (figures, card.size, *card.more))
        widest = max(widest, min(max(needs), _LONGEST_WORD))
    elif card.verdict and density.says_total:  # a little wider, rather than a line taller
        widest = max(widest, _line_width([card.size, card.verdict], size))
    if density.is_presented and card.named_counts:
        is_short = width_of(card.named_counts, size) <= widest
        figures = card.named_counts if is_short else figures
    says_total = not card.named_counts or (density.says_total and not density.is_presented)
    lines = [[line] for line in wrapped(figures or card.size, size, False, widest) if line]
    names = wrapped(card.names, size, False, widest, None if density.is_printed else 2)
    beside = [card.size if says_total and figures else "", card.verdict, number]
    if density.is_presented and len(names) == 1:
        beside.append(names.pop())
    for text in filter(None, beside):
        if lines and len(lines[-1]) == 1 and _line_width([*lines[-1], text], size) <= widest:
            lines[-1].append(text)
        else:
            lines.append([text])
    notes = [*card.notes, *(card.badges if density.is_printed else ())]
    if density.is_printed:
        notes = [line for note in notes for line in wrapped(note, size, False, max(widest, 56))]
    more = [line for text in card.more for line in wrapped(text, size, False, max(widest, 110))]
    return lines + [[text] for text in (*more, *names, *notes) if text]


def _measure_hidden(card: Card, density: Density, least_width: float) -> CardBox:
    """A large question mark, over the rows' names."""
    pad, size, large = density.pad, density.text_size, round(density.title_size * 1.6)
    widest, most = density.widest_leaf - 2 * pad, None if density.is_printed else 2
    names = wrapped(card.names, size, False, widest, most) if card.names else []
    number = "" if density.is_presented else card.number
    needs = [width_of(line, size) for line in names] + [2 * width_of(number, NUMBER_SIZE) + large]
    width = round(max(max(needs) + 2 * pad, least_width))
    filled = large + len(names) * size * _LINE
    height = round(max(filled + pad, (density.title_size + size) * _LINE + density.bar + pad * 1.9))
    y = (height - filled) / 2
    x = (width - width_of(card.title, large, True)) / 2
    words = [Words(x, y + large / 2, card.title, large, strong=True)]
    for place, line in enumerate(names):
        middle = y + large + (place + 0.5) * size * _LINE
        words.append(Words((width - width_of(line, size)) / 2, middle, line, size))
    if number:
        x = width - pad - width_of(number, NUMBER_SIZE)
        words.append(Words(x, pad * 0.7 + density.title_size * 0.62, number, NUMBER_SIZE))
    return CardBox(width, height, tuple(words), pad)


def _line_width(texts: list[str], size: int) -> float:
    return sum(width_of(text, size) for text in texts) + _APART * (len(texts) - 1)
