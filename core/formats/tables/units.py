"""Numbers that all carry the same unit, such as $12, 40% or 34.1 mm."""

import re

from core.formats.tables.numbers import Notation, shapes_of
from core.formats.tables.raw_column import JOINT, RawColumn
from core.language import tr
from core.progress import Progress
from core.words import quoted

FEW_CATEGORIES = 10
_SIGNS = "%$€£¥"
_WITH_UNIT = re.compile(r"\s*(?:-?([$€£¥])[^$€£¥]+|.*\d\s*([%$€£¥]|°|°?[^\W\d_][^\d\s.,]{0,5}))\s*")
_entry = Notation().entry


def without_unit(
    name: str, raw: RawColumn, progress: Progress
) -> tuple[RawColumn, str, str] | None:
    """The bare numbers, their unit and a sentence on it, if every filled cell has the same unit."""
    units: set[str] = set()
    distinct: set[str] = set()
    for piece in raw.pieces(progress):
        for shape in set(shapes_of(piece)):
            if _entry(shape) == "":
                continue
            found = _WITH_UNIT.fullmatch(shape)
            if not found or not _entry(shape.replace(unit := found[1] or found[2], "", 1)):
                return None
            units.add(unit)
        if len(units) > 1:
            return None
        if len(distinct) <= FEW_CATEGORIES:
            distinct.update(piece.split(JOINT))
    # A few doses such as 5 mg and 10 mg serve well as categories.
    if not units or ((unit := units.pop()) not in _SIGNS and len(distinct) <= FEW_CATEGORIES):
        return None
    bare = raw.without(re.compile(rf"(?<=[\d\s]){re.escape(unit)}|[{_SIGNS}]"))
    remark = tr(
        "{column} is read as numbers, without the {unit} in each cell.",
        column=quoted(name),
        unit=quoted(unit),
    )
    return bare, unit, remark
