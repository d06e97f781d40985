"""A planned formula: operations whose names are resolved and whose kinds fit.

`evaluation.py` works each operation out on arrays, and the Python export writes each as code.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from core.table.formula_sort import Sort

NO_AND_YES = ("no", "yes")  # categories, which stay the same in every language
TRUTH_OF = {"no": 0.0, "false": 0.0, "0": 0.0, "yes": 1.0, "true": 1.0, "1": 1.0}
SECONDS_IN_A_DAY = 86_400


@dataclass(frozen=True, eq=False)
class Term:
    """One operation, on the results of its parts and on its constants."""

    operation: str
    sort: Sort
    parts: tuple[Term, ...] = ()
    constants: tuple[Any, ...] = ()
    order: tuple[str, ...] = ()  # of text that has one

    def walk(self) -> Iterator[Term]:
        """Itself, and every term under it."""
        yield self
        for part in self.parts:
            yield from part.walk()
