"""What a column, or a part of a formula, is to the formula that uses it."""

from enum import Enum, auto


class Sort(Enum):
    """What a term gives. All but TEXT are held as floats, with NaN for a blank."""

    NUMBER = auto()
    TRUTH = auto()  # 0 or 1
    TEXT = auto()
    DATE = auto()  # seconds since 1970
    TIME = auto()  # seconds since a midnight
