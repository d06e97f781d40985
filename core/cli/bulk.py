"""Writing a million numbers as they would be written one at a time."""

from collections.abc import Callable, Iterator, Sequence
from itertools import chain, repeat
from typing import NamedTuple

import msgspec
import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats, Ints
from core.words import one_line

Strings = NDArray[np.object_]  # which, unlike NumPy's own texts, can share one text among many
_LINES_AT_ONCE = 20_000


def strings(texts: Sequence[str]) -> Strings:
    return np.array(texts, object)


def batches(count: int) -> Iterator[slice]:
    """Few enough lines at a time that their texts take little memory."""
    return (slice(start, start + _LINES_AT_ONCE) for start in range(0, count, _LINES_AT_ONCE))


def reprs(values: Floats) -> list[str]:
    """`repr` of each. msgspec finds the same digits ten times as fast, but has other exponents."""
    texts = msgspec.json.encode(values.tolist()).decode()[1:-1].split(",")[: len(values)]
    sizes = np.abs(values)
    for place in np.flatnonzero(~((sizes >= 1e-4) & (sizes < 1e16)) & (sizes != 0)).tolist():
        texts[place] = repr(values.item(place))
    return texts


class Cells(NamedTuple):
    """A column in which many cells read alike."""

    texts: list[str]
    places: Ints  # each cell's, in `texts`


def rounded_texts(write: Callable[[float], str], values: Floats) -> Cells:
    """`write` of each. It must round: what lies between two values that read alike reads so too."""
    order = np.argsort(values, kind="stable")  # quick on values that are nearly in order
    if not len(values):
        return Cells([], order)
    ascending, last = values[order], len(values) - 1
    texts, starts = [write(ascending.item(0))], [0]
    spans = [(0, texts[0], last, write(ascending.item(last)))]
    while spans:
        low, low_text, high, high_text = spans.pop()
        if low_text != high_text and high - low == 1:
            starts.append(high)
            texts.append(high_text)
        elif low_text != high_text:
            middle = (low + high) // 2
            text = write(ascending.item(middle))
            spans += (middle, text, high, high_text), (low, low_text, middle, text)
    places = np.empty_like(order)
    places[order] = np.arange(len(texts)).repeat(np.diff([*starts, len(values)]))
    return Cells(texts, places)


def aligned(lines: Sequence[Sequence[str]]) -> Iterator[str]:
    """Rows of cells as lines: the first column set to the left, the rest to the right."""
    if not lines:
        return iter(())
    first, *rest = zip(*lines, strict=True)
    return aligned_columns(first, [Cells(list(own), np.arange(len(own))) for own in rest])


def aligned_columns(first: Sequence[str], rest: Sequence[Cells]) -> Iterator[str]:
    """`aligned`, from the columns."""
    width, padded = max(map(len, first)), []
    for texts, _ in rest:
        own_width = max(map(len, texts))
        padded.append(strings([f"  {text.rjust(own_width)}" for text in texts]))

    def lines(some: slice) -> list[str]:
        cells = (texts[own.places[some]].tolist() for texts, own in zip(padded, rest, strict=True))
        left = map(str.ljust, first[some], repeat(width))
        found = list(map(str.rstrip, map("".join, zip(left, *cells, strict=True))))
        return found if "".join(found).isprintable() else list(map(one_line, found))

    return chain.from_iterable(map(lines, batches(len(first))))
