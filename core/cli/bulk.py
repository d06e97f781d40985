"""Writing a million numbers as they would be written one at a time."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import repeat

import msgspec
import numpy as np
from numpy.typing import NDArray

from core.arrays import Floats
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


def rounded_texts(write: Callable[[float], str], values: Floats) -> Strings:
    """`write` of each. It must round: what lies between two values that read alike reads so too."""
    order = np.argsort(values, kind="stable")  # quick on values that are nearly in order
    ascending, texts = values[order], np.empty(len(values), object)
    last = len(values) - 1
    spans = (
        [(0, write(ascending.item(0)), last, write(ascending.item(last)))] if len(values) else []
    )
    starts, found = [0], [span[1] for span in spans]
    while spans:
        low, low_text, high, high_text = spans.pop()
        if low_text != high_text and high - low == 1:
            starts.append(high)
            found.append(high_text)
        elif low_text != high_text:
            middle = (low + high) // 2
            text = write(ascending.item(middle))
            spans += (middle, text, high, high_text), (low, low_text, middle, text)
    if found:
        texts[order] = strings(found).repeat(np.diff([*starts, len(values)]))
    return texts


def aligned(lines: Sequence[Sequence[str]]) -> Iterator[str]:
    """Rows of cells as lines: the first column set to the left, the rest to the right."""
    return aligned_columns(list(zip(*lines, strict=True)))


def aligned_columns(columns: Sequence[Sequence[str]]) -> Iterator[str]:
    """`aligned`, from the columns."""
    padded: list[Iterable[str]] = [
        map(str.rjust if place else str.ljust, cells, repeat(max(map(len, cells))))
        for place, cells in enumerate(columns)
    ]
    return map(one_line, map(str.rstrip, map("  ".join, zip(*padded, strict=True))))
