"""Tick-all-that-apply columns, whose cells are lists such as "Sport, Music"."""

from collections import Counter
from typing import NamedTuple

import numpy as np

from core.table.columns import CategoryColumn

_SEPARATORS = ";|,\n"  # a comma may be part of an answer, where the others seldom are
_MOST_LOOKED_AT = 2_000


class Ticks(NamedTuple):
    """What parts a column's answers, and the answers with the commonest first."""

    separator: str
    answers: tuple[str, ...]


def ticks_in(column: CategoryColumn) -> Ticks | None:
    """None unless the cells are lists of answers that come up again in other company."""
    counts = np.bincount(column.word_of_row + 1)[1:]
    in_use = np.flatnonzero(counts)[:_MOST_LOOKED_AT].tolist()
    cells = {column.words[word]: int(counts[word]) for word in in_use}
    for separator in _SEPARATORS:
        if not any(separator in cell for cell in cells):
            continue
        rows, lists = Counter[str](), Counter[str]()
        spellings: dict[str, str] = {}
        for cell, count in cells.items():
            for answer in filter(None, map(str.strip, cell.split(separator))):
                answer = spellings.setdefault(answer.casefold(), answer)
                rows[answer] += count
                lists[answer] += 1
        # Sentences, and "Surname, Name", have parts that are mostly seen once.
        if 2 * sum(count for answer, count in rows.items() if lists[answer] > 1) > rows.total():
            return Ticks(separator, tuple(answer for answer, _ in rows.most_common()))
    return None


def has_answer(cell: str, answer: str, separator: str) -> bool:
    """Whether the cell has this text, in any case. With a separator, only as a whole answer."""
    if separator:
        cell, answer = (
            separator.join(["", *map(str.strip, text.split(separator)), ""])
            for text in (cell, answer)
        )
    return answer.casefold() in cell.casefold()
