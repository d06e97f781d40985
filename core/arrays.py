"""Names for the array types that pass between modules."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]
Ints = NDArray[np.signedinteger[Any]]
Mask = NDArray[np.bool_]
Texts = NDArray[Any]  # of dtype TEXT

TEXT = np.dtypes.StringDType()
NO_ROWS: Ints = np.empty(0, np.int64)
