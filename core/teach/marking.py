"""Reading what a student types, and telling a right answer from the classic slips."""

import re
from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum

from core.table.cells import is_number, tidy

PRECISION = 0.005
NUMBER_FORM = "A fraction, a decimal or a percentage, to within 0.005."


class Slip(StrEnum):
    AVERAGE_FOR_POOLED = "That is the unweighted average. Pooling weighs a larger leaf more."
    POOLED_FOR_AVERAGE = "That is the pooled figure. The average gives each leaf one vote."
    WRONG_ORDER = "Those are the right numbers, but the classes are in the wrong order."
    LABEL_FOR_VECTOR = "That is the label. The vector gives every class its share."
    VECTOR_FOR_LABEL = "That is a vector. The label is the name of one class."
    COUNTS_FOR_SHARES = "Those are counts. Divide each by the number of rows."
    UNWEIGHTED_IMPURITY = "That is unweighted. Weight each branch by its share of the rows."
    GAIN_FOR_IMPURITY = "That is the gain: how far the impurity fell, not what is left."
    IMPURITY_FOR_GAIN = "That is the impurity that is left. The gain is how far it fell."
    SQUARES_ONLY = "That is the sum of the squared shares. Gini is 1 minus that."
    NATURAL_LOG = "That uses the natural logarithm. Entropy is in bits, so use log₂."
    TIE_RULE = "That class is among the tied, but the stated rule picks another."
    SAME_VECTOR = "Sharing a label does not make the shares equal."


@dataclass(frozen=True)
class Verdict:
    is_right: bool | None  # None if it is not marked
    feedback: str
    slip: Slip | None = None
    is_attempt: bool = True  # not if it could not be read


Judge = Callable[[str], Verdict]
RIGHT, WRONG = Verdict(True, "Right."), Verdict(False, "Not quite.")


def slipped(slip: Slip) -> Verdict:
    return Verdict(False, slip.value, slip)


def unreadable(how: str) -> Verdict:
    return Verdict(None, f"That could not be read. {how}", is_attempt=False)


def read_number(text: str) -> float | None:
    text = re.sub(r"\s*([/%])\s*", r"\1", text.rpartition("=")[2].strip())
    text = text.replace(",", ".").replace("\N{MINUS SIGN}", "-")
    top, slash, bottom = text.removesuffix("%").partition("/")
    bottom = bottom if slash else "1"
    if not (is_number(top) and is_number(bottom) and float(bottom)):
        return None
    return float(top) / float(bottom) / (100 if text.endswith("%") else 1)


def read_numbers(text: str, count: int) -> list[float] | None:
    """A comma may part the numbers or be a decimal mark; the count that is wanted tells which."""
    text = re.sub(r"\s*/\s*", "/", re.sub(r"\s+%", "%", text.strip().strip("()[]{} ")))
    every_part = re.split(r"[,;\s]+", text)
    for parts in (
        re.split(r",?[;\s]+,?\s*", text),
        every_part,
        [",".join(every_part[start : start + 2]) for start in range(0, len(every_part), 2)],
    ):
        numbers = [number for part in parts if (number := read_number(part)) is not None]
        if len(numbers) == len(parts) == count:
            return numbers
    return None


def is_close(given: Sequence[float], expected: Sequence[float]) -> bool:
    return all(abs(a - b) <= _tolerance(b) for a, b in zip(given, expected, strict=True))


def _tolerance(expected: float) -> float:
    """Huge figures are printed without their decimals, so none can be asked for."""
    return PRECISION + 1e-12 if abs(expected) < 1e11 else abs(expected) / 1000


def plain_words(text: str) -> str:
    return re.sub(r"\s", "", tidy(text).casefold().replace("<=", "≤")).rstrip("?.")


def named(text: str, names: Collection[str]) -> str | None:
    """The name that was meant: as typed, or else without regard to case and spaces."""
    if tidy(text) in names:
        return tidy(text)
    return next((name for name in names if plain_words(name) == plain_words(text)), None)


def read_name_and_number(text: str, names: Collection[str]) -> tuple[str, float] | None:
    """A name may hold the very marks that part it from the number, so each is tried."""
    for gap in re.finditer(r"[,;]?\s+|[,;]", text):
        name, number = named(text[: gap.start()], names), read_number(text[gap.end() :])
        if name is not None and number is not None:
            return name, number
    return None


def number_judge(expected: float, slips: Sequence[tuple[Slip, float]] = ()) -> Judge:
    def judge(text: str) -> Verdict:
        if (given := read_number(text)) is None:
            return unreadable(NUMBER_FORM)
        if is_close([given], [expected]):
            return RIGHT
        return next((slipped(slip) for slip, value in slips if is_close([given], [value])), WRONG)

    return judge


def choice_judge(verdicts: Mapping[str, Verdict], how: str) -> Judge:
    def judge(text: str) -> Verdict:
        name = named(text, verdicts)
        return unreadable(how) if name is None else verdicts[name]

    return judge
