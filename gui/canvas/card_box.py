"""Measuring a card: where each of its texts goes, at one density."""

from dataclasses import dataclass, replace
from functools import lru_cache
from typing import NamedTuple

from core.explain.cards import Card
from gui.widgets.paint import pill_width
from gui.widgets.text import width_of, wrapped


@dataclass(frozen=True, eq=False)
class Density:
    title_size: int
    text_size: int
    pad: int
    bar: int
    least_width: int
    widest_question: int
    widest_leaf: int
    gap: int  # between neighbours
    level_gaps: tuple[int, int]  # least and most
    ribbon: int  # the width that stands for all the rows
    is_full: bool = False
    most_lines: int | None = 3  # None never elides


FULL = Density(14, 12, 11, 8, 146, 236, 176, 20, (48, 64), 62, is_full=True)
MEDIUM = Density(12, 11, 8, 6, 84, 190, 110, 8, (30, 56), 48)
LOW = Density(12, 11, 6, 5, 112, 236, 176, 8, (23, 40), 44)  # for a narrow, tall tree
COMPACT = Density(11, 11, 5, 5, 56, 152, 77, 4, (24, 52), 40)
SIDEWAYS = Density(11, 11, 4, 4, 64, 118, 130, 3, (14, 50), 26)
PRINTED = replace(
    FULL, least_width=120, gap=12, level_gaps=(52, 52), widest_question=280, most_lines=None
)


class Words(NamedTuple):
    x: float
    middle: float
    text: str
    size: int
    tone: str = "muted"
    strong: bool = False


@dataclass(frozen=True, eq=False)  # `measure_card` gives equal cards the same box
class CardBox:
    width: float
    height: float
    words: tuple[Words, ...]
    bar_top: float
    badges: tuple[Words, ...]  # pills, centred on x


@lru_cache(4096)
def measure_card(card: Card, density: Density) -> CardBox:
    pad, size, title_size = density.pad, density.text_size, density.title_size
    widest = (density.widest_leaf if card.is_leaf else density.widest_question) - 2 * pad
    number = width_of(card.number, size) + 8
    beside_title = density.is_full or width_of(card.title, title_size, True) + number <= widest
    title = wrapped(
        card.title, title_size, True, widest - number * beside_title, density.most_lines
    )
    needs = [max(width_of(line, title_size, True) for line in title) + number * beside_title]

    # Counts already say how many rows there are, so a tight card leaves n out.
    figures = (density.is_full and card.named_counts) or card.figures
    extras = [card.size] * (density is not COMPACT or not card.named_counts) + [card.number] * (
        not beside_title
    )
    most = density.most_lines and 2
    lines = [[line] for line in wrapped(figures, size, False, widest, most)]
    for extra in extras:
        if len(lines[-1]) == 1 and _line_width([*lines[-1], extra], size) <= widest:
            lines[-1].append(extra)
        else:
            lines.append([extra])
    lines += [[line] for note in card.notes for line in wrapped(note, size, False, widest, most)]
    needs += [_line_width(line, size) for line in lines]

    pills = [pill_width(badge, 11) for badge in card.badges]
    needs.append(sum(pills) + 4 * len(pills) if density.is_full else max(pills, default=0) - pad)
    width = max(max(needs) + 2 * pad, density.least_width)

    words, y = [], pad * 0.7
    for line in title:
        words.append(Words(pad, y + title_size * 0.62, line, title_size, "ink", True))
        y += title_size * 1.2
    if beside_title:
        words.append(Words(width - pad - number + 8, words[0].middle, card.number, size))
    bar_top = y + pad * 0.4
    y = bar_top + density.bar + pad * 0.45
    for left, *right in lines:
        words.append(Words(pad, y + size * 0.62, left, size))
        words += [
            Words(width - pad - width_of(text, size), y + size * 0.62, text, size) for text in right
        ]
        y += size * 1.2

    badges, x = [], width - pad
    for badge, pill in zip(card.badges, pills, strict=True):
        if density.is_full:  # on the top edge, where there is room above
            badges.append(Words(x - pill / 2, -2, badge, 11))
            x -= pill + 4
        else:
            badges.append(Words(width / 2, y + 10, badge, 11))
            y += 19
    return CardBox(
        round(width + 0.5), round(y + pad * 0.7), tuple(words), round(bar_top), tuple(badges)
    )


def _line_width(texts: list[str], size: int) -> float:
    return sum(width_of(text, size) for text in texts) + 7 * (len(texts) - 1)
