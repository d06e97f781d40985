"""The array types that pass between modules."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]
Texts = NDArray[Any]  # of dtype TEXT

TEXT = np.dtypes.StringDType()
NO_ROWS: Ints = np.empty(0, np.int64)


def taken(items: NDArray[Any], rows: Ints, blank: float) -> NDArray[Any]:
    """The items of these rows, and `blank` for each -1."""
    if len(items) == 0:
        return np.full(len(rows), blank, items.dtype)
    found = items.take(rows)
    found[rows < 0] = blank
    return found
