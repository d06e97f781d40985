"""Seeded formulas, each with its own meaning in 50-digit decimals, one row at a time.

Nothing here parses or imports the language: a formula's text and its meaning are built together.
"""

import operator
from datetime import datetime
from decimal import ROUND_HALF_UP, Context, Decimal, DecimalException, localcontext
from typing import NamedTuple

from tests.core.formulas.helpers import OFTEN, document_with

NUMBERS = ["0", "1", "2", "3", "0.1", "0.2", "0.3", "0.5", "0.7", "1.1", "2.5", "100.1", "100"]
CELLS = {
    "a": [*NUMBERS, "-1", "-2.5", "-0.3"],
    "b c": [*NUMBERS, "-4"],
    "pet": ["cat", "Cat nap", "dog", 'say "hi"'],
    "reads": OFTEN,
    "day": ["2024-02-29 23:59", "1969-12-31 06:00", "2026-01-04 00:00", "2025-07-14 12:30"],
}
_ARITHMETIC = [("+", 5, operator.add), ("-", 5, operator.sub)]
_ARITHMETIC += [("*", 6, operator.mul), ("/", 6, operator.truediv)]
_COMPARISONS = {"=": operator.eq, "==": operator.eq, "<>": operator.ne, "!=": operator.ne}
_COMPARISONS |= {"<": operator.lt, "≤": operator.le, ">": operator.gt, ">=": operator.ge}
_DATE_PARTS = {"year": lambda d: d.year, "month": lambda d: d.month, "hour": lambda d: d.hour}
_DATE_PARTS["weekday"] = datetime.isoweekday
_FUNCTIONS = {"abs": abs, "SQRT": Decimal.sqrt, "log": Decimal.ln, "Log10": Decimal.log10}
_ATOM = 9


class Formula(NamedTuple):
    text: str
    tightness: int
    meaning: object  # from a row to a Decimal, a bool, a text, or None for a blank

    def at_least(self, tightness):
        return self.text if self.tightness >= tightness else f"({self.text})"

    def value(self, row):
        with localcontext(Context(prec=50)):
            return self.meaning(row)


def random_rows(draw, count):
    return [{name: draw.choice([*pool, ""]) for name, pool in CELLS.items()} for _ in range(count)]


def document_from(rows):
    def some(*names):
        return {name: "|".join(row[name] for row in rows) for name in names}

    return document_with(some("a", "b c"), some("pet"), some("reads"), some("day"))


def _built(text, tightness, function, *parts):
    def meaning(row):
        values = [part.meaning(row) for part in parts]
        try:
            result = None if None in values else function(*values)
        except DecimalException:
            return None
        if isinstance(result, Decimal):
            return result if result.is_finite() else None
        return result

    return Formula(text, tightness, meaning)


def _exact(number):
    """Without what 50 digits leave over, as of 1 / 3 * 3."""
    return number.quantize(Decimal("1e-30"), context=Context(prec=200))


def _cell(name, read=str):
    text = f"[{name}]" if " " in name else name
    return Formula(text, _ATOM, lambda row: read(row[name]) if row[name] else None)


def _choice(draw, depth, make):
    asked, yes, no = truth(draw, depth - 1), make(draw, depth - 1), make(draw, depth - 1)

    def meaning(row):
        answer = asked.meaning(row)
        return None if answer is None else (yes if answer else no).meaning(row)

    return Formula(f"if({asked.text}, {yes.text}, {no.text})", _ATOM, meaning)


def number(draw, depth):
    pick = draw.randrange(3) if depth <= 0 else draw.randrange(14)
    if pick == 0:
        digits = draw.choice(NUMBERS)
        return Formula(digits, _ATOM, lambda _: Decimal(digits))
    if pick < 3:
        return _cell(draw.choice(["a", "b c"]), Decimal)
    x, y = number(draw, depth - 1), number(draw, depth - 1)
    if pick < 7:
        sign, tight, work = draw.choice(_ARITHMETIC)
        text = f"{x.at_least(tight)} {sign} {y.at_least(tight + 1)}"
        return _built(text, tight, lambda p, q: work(p, q) if _exact(work(p, q)) else p * 0, x, y)
    if pick == 7:
        return _built(f"-{x.at_least(7)}", 7, operator.neg, x)
    if pick == 8:
        power = draw.choice([2, 3, -1])
        return _built(f"{x.at_least(_ATOM)}^{power}", 8, lambda value: value**power, x)
    if pick == 9:
        name, work = draw.choice(list(_FUNCTIONS.items()))
        return _built(f"{name}({x.text})", _ATOM, work, x)
    if pick == 10:
        places = draw.choice([0, 1, 2])
        unit = Decimal(1).scaleb(-places)
        text = f"round({x.text}, {places})"
        return _built(text, _ATOM, lambda v: _exact(v).quantize(unit, ROUND_HALF_UP), x)
    if pick == 11:
        work = draw.choice([min, max])
        return _built(f"{work.__name__}({x.text}, {y.text})", _ATOM, work, x, y)
    if pick == 12:
        name, part = draw.choice(list(_DATE_PARTS.items()))
        day = _cell("day", datetime.fromisoformat)
        return _built(f"{name}(day)", _ATOM, lambda moment: Decimal(part(moment)), day)
    return _choice(draw, depth, number)


def truth(draw, depth):
    pick = draw.randrange(7 if depth <= 0 else 10)
    sign, compare = draw.choice(list(_COMPARISONS.items()))
    if pick < 2:
        x, y = number(draw, depth), number(draw, depth - 1)
        text = f"{x.at_least(5)} {sign} {y.at_least(5)}"
        return _built(text, 4, lambda p, q: compare(_exact(p), _exact(q)), x, y)
    if pick == 2:
        level = draw.randrange(len(OFTEN))
        reads = _cell("reads", OFTEN.index)
        return _built(f"reads {sign} “{OFTEN[level]}”", 4, lambda own: compare(own, level), reads)
    if pick == 3:
        moment = draw.choice(CELLS["day"])
        return _built(f'day {sign} "{moment}"', 4, lambda own: compare(own, moment), _cell("day"))
    if pick == 4:
        x = words(draw, depth - 1)
        return _built(f'contains({x.text}, "CAT")', _ATOM, lambda own: "cat" in own.lower(), x)
    if pick == 5:
        x = number(draw, depth - 1)
        return Formula(f"isblank({x.text})", _ATOM, lambda row: x.meaning(row) is None)
    if pick == 6:
        x = words(draw, depth - 1)
        return _built(f"pet = {x.text}", 4, operator.eq, _cell("pet"), x)
    x, y = truth(draw, depth - 1), truth(draw, depth - 1)
    if pick == 7:
        return _built(f"not {x.at_least(3)}", 3, operator.not_, x)
    sign, tight, work = draw.choice([("or", 1, operator.or_), ("AND", 2, operator.and_)])
    return _built(f"{x.at_least(tight)} {sign} {y.at_least(tight + 1)}", tight, work, x, y)


def words(draw, depth):
    pick = draw.randrange(2 if depth <= 0 else 4)
    if pick == 0:
        return _cell("pet")
    if pick == 1:
        word = draw.choice(CELLS["pet"])
        return Formula('"' + word.replace('"', '""') + '"', _ATOM, lambda _: word)
    if pick == 2:
        return _choice(draw, depth, words)
    x = number(draw, depth - 1)

    def group(value):
        return (
            "≤ 0.3" if _exact(value) <= Decimal("0.3") else "0.3–2" if _exact(value) <= 2 else "> 2"
        )

    return _built(f"cut({x.text}, 0.3, 2)", _ATOM, group, x)


def random_formula(draw):
    return draw.choice([number, number, truth, truth, words])(draw, draw.randint(1, 4))
