"""What formulas mean, and what is said of those that mean nothing."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.document.column_edits import rename_column
from core.document.computed import notes_on_formulas, preview
from core.errors import InputError
from core.table.formulas.completion import completions
from core.table.formulas.functions import FUNCTIONS
from core.table.formulas.syntax import DEEPEST, FormulaError, written_name
from tests.core.formulas.helpers import adding, document_with, fault, mixed, worked


@pytest.mark.parametrize(
    ("formula", "value"),
    [
        ("-2^2", "-4"), ("2^3^2", "512"), ("2^-1", "0.5"), ("2**3", "8"), ("1-2-3", "-4"),
        ("8/4/2", "1"), ("1+2*3", "7"), ("(1+2)*3", "9"), ("--1", "1"), ("6 ÷ 2 × 3 − 1", "8"),
        ("=1+1", "2"), ("-0", "0"), ("1e3+.5", "1000.5"), ("LOG(Exp(2))", "2"), ("log2(8)", "3"),
        ("log10(1000)", "3"), ("sqrt(2)^2", "2"), ("abs(-3)", "3"), ("min(3; 1; 2)", "1"),
        ("round(2.5)", "3"), ("round(-2.5)", "-3"), ("round(0.5)", "1"), ("round(-0.2)", "0"),
        ("round(2.675, 2)", "2.68"), ("round(1.005, 2)", "1.01"), ("round(1250, -2)", "1300"),
        ("0.1+0.2", "0.3"), ("100.1-100", "0.1"), ("1/3*3", "1"), ("0.3-0.1-0.2", "0"),
        ("1234567890123456+1", "1234567890123457"), ("1e-20*3", "3e-20"), ("1e300*3", "3e+300"),
        ("0.1+0.2 = 0.3", "yes"), ("0.1+0.2 > 0.3", "no"), ("0.1/0.7 == 1/7", "yes"),
        ("1 <> 1", "no"), ("1 != 2", "yes"), ("1 ≠ 2", "yes"), ("1 ≤ 1", "yes"), ("1 ≥ 2", "no"),
        ("NOT 1 > 2 AND 1 > 2", "no"), ("1 < 2 or 1 < 2 and 1 > 2", "yes"), ("(1<2) + (2<3)", "2"),
        ("1/0", ""), ("log(0)", ""), ("sqrt(-1)", ""), ("(-8)^0.5", ""), ("exp(1000)", ""),
        ("1/(1/0)", ""), ('"say ""hi"""', 'say "hi"'), ("“a” = 'a'", "yes"), ("„a“ = ‘a’", "yes"),
    ],
)  # fmt: skip
def test_arithmetic(formula, value):
    assert worked(formula) == "|".join([value] * 4)


@pytest.mark.parametrize(
    ("formula", "values"),
    [
        ("x / [the z]", "0.5||-4|"),
        ("X + [THE Z]", "3|4|-1.5|"),
        ("x ^ 0", "1|1|1|"),
        ("max(x, 2)", "2|4|2|"),
        ("x > 0 or [the z] > 0", "yes|yes|yes|"),
        ("if(isblank(x), 0, x)", "1|4|-2|0"),
        ('if(x > 2, "", x)', "1||-2|"),
        ('if(x > 0, colour, "none")', "red|blue|none|"),
        ('colour <> "red"', "no|yes||no"),
        ("smokes and x > 0", "yes|no|no|"),
        ("smokes * 10", "10|0|0|10"),
        ('(x > 0) = "yes"', "yes|yes|no|"),
        ('reads >= "sometimes"', "yes|no|yes|"),
        ('"often" > reads', "no|yes|yes|"),
        ("cut(x, -2, 1)", "-2 – 1|> 1|≤ -2|"),
        ("cut(x * 0.1 + 0.2, 0.3, 1)", "≤ 0.3|0.3–1|≤ 0.3|"),
        ('contains(colour, "E")', "yes|yes||yes"),
        ("year(day) * 100 + month(day)", "202601|202402|196912|"),
        ("weekday(day)", "6|4|7|"),
        ("hour(day) + hour(bed)", "42|0|46|"),
        ('day > "2024-02-29"', "yes|no|no|"),
        ('day = "31 January 2026"', "yes|no|no|"),
        ('day < "2026-01-31 21:31"', "yes|yes|yes|"),
        ('bed > "22:00"', "no|yes|yes|"),
        ('bed < "20:00"', "no|no|no|"),
        ('"07:00" - bed', "10|6.5|8|"),
        ('round("2026-02-10" - day)', "9|712|20497|"),
    ],
)
def test_columns(formula, values):
    assert worked(formula) == values


def test_a_comparison_gives_no_and_yes_and_cut_gives_an_order():
    table = adding(mixed(), big="x > 100", group="cut(x, 5, 10, 100)").table
    assert (table.named("big").kind, table.named("big").categories) == ("category", ("no", "yes"))
    assert table.named("group").kind == "ordered"
    assert table.named("group").categories == ("≤ 5", "5–10", "10–100", "> 100")


def test_only_impossible_values_that_reach_the_result_are_noted():
    document = adding(mixed(), root="sqrt(x) / [the z]", safe="if(x > 0, log(x), 0)")
    assert [note.text for note in notes_on_formulas(document)] == [
        "“root” is blank in 2 rows, where its formula has no answer."
    ]
    assert preview(document, "log(x)").summary == "1 row has no answer, and is left blank."
    assert preview(document, "x > 0").summary == "It gives “no” in 1 row and “yes” in 2 rows."


def test_contains_tells_an_answer_from_one_that_has_it_inside():
    document = document_with(
        texts={
            "does": "Sport, Music|Motor sport|Music, Motor sport|Sport|Music",
            "name": "Lee, Mr. A|Ng, Mrs. B|Oh, Mr. C|Li, Dr. D|Wu, Ms. E",
        }
    )
    assert worked('contains(does, "Sport")', document) == "yes|no|no|yes|no"
    assert worked('contains(does, "motor")', document) == "no|yes|yes|no|no"
    assert worked('contains(does, "motor", ",")', document) == "no|no|no|no|no"
    assert worked('contains(name, "Mr.")', document) == "yes|no|yes|no|no"


@pytest.mark.parametrize(
    ("formula", "marked", "said"),
    [
        ("", "", "empty"),
        ("x +", "", "stops before"),
        ("x + * 2", "*", "missing before “*”"),
        ("(x + 1", "(", "never closed"),
        ("x + 1)", ")", "never opened"),
        ("[the z", "[the z", "never closed"),
        ('colour = "red', '"red', "quotation mark"),
        ("the z * 2", "z", "[brackets]"),
        ("2 x", "x", "operator is missing"),
        ("x * 1,5", ",", "with a point"),
        ("x % 2", "%", "means nothing"),
        ("1 < x < 3", "<", "two things at a time"),
        ("1e999", "1e999", "too large"),
        ("1 + colur", "colur", "Did you mean colour?"),
        ("[thez]", "[thez]", "Did you mean [the z]?"),
        ("colour = green", "green", 'quotation marks: "green"'),
        ('colour = "Red"', '"Red"', 'Did you mean "red"?'),
        ("ln(x)", "ln", "Did you mean log?"),
        ("__import__('os')", "__import__", "no function"),
        ("log(x, 2)", "log(x, 2)", "cannot take 2 arguments"),
        ("if(x > 1, 2)", "if(x > 1, 2)", "cannot take 2 arguments"),
        ("1 + colour", "colour", "“colour” is text. A number is needed"),
        ("if(x, 1, 2)", "x", "A yes or a no is needed"),
        ('if(x > 1, x, "a")', "x", "Text is needed"),
        ('colour < "red"', "colour", "no order"),
        ('reads < "always"', '"always"', "not in the order"),
        ("year(x)", "x", "date column"),
        ("year(bed)", "bed", "is a time of day"),
        ("day > 3", "3", "A date is needed"),
        ("day", "day", "cannot give a date"),
        ('x = ""', '""', "isblank"),
        ("cut(x, 3, 2)", "2", "larger than"),
        ("cut(x, x)", "x", "plain number"),
        ("round(x, 0.5)", "0.5", "whole number"),
        ("contains(colour, smokes)", "smokes", "quotation marks"),
        ("1 + result", "result", "cannot be computed from itself"),
    ],
)
def test_a_bad_formula_names_the_place_and_the_cause(formula, marked, said):
    place, cause = fault(formula)
    assert place == marked
    assert said in cause


@pytest.mark.parametrize(
    ("formula", "said"),
    [
        ("(" * 400 + "1" + ")" * 400, "deep"),
        ("-" * 900 + "1", "deep"),
        ("+".join("x" * 400), "deep"),
        ("2^" * 400 + "2", "deep"),
        ("(" * 1_000_000, "too long"),
        ('"' * 49_999, "never closed"),
        ('"' + "a" * 1_000_000, "too long"),
    ],
    ids=range(7),
)
def test_a_huge_formula_is_refused(formula, said):
    assert said in fault(formula)[1]


def test_the_deepest_formula_is_worked_out():
    assert worked("abs(" * (DEEPEST - 1) + "x" + ")" * (DEEPEST - 1)) == "1|4|2|"


@given(st.text(min_size=1) | st.sampled_from(["and", "log", "a]b]]", "[x", "1", '"', "a.b"]))
def test_any_name_can_be_written(name):
    try:
        document = rename_column(mixed(), 0, name).document
    except InputError:
        return
    assert worked(f"2*{written_name(document.table.column(0).name)}", document) == "2|8|-4|"


_PIECES = [*"x()[]\"',+-*/^<>=1 ", "colour", "reads", "day", "bed", "smokes", '""', '"often"']
_PIECES += [" and ", " not ", *(f"{name}(" for name in FUNCTIONS)]


@given(st.lists(st.lists(st.sampled_from(_PIECES), max_size=7).map("".join), min_size=40))
def test_any_text_is_worked_out_or_refused_at_a_place_in_it(formulas):
    document = mixed()
    for formula in formulas:
        completions(formula, len(formula), document.table.columns)
        try:
            assert len(preview(document, formula).column) == 4
        except FormulaError as error:
            assert 0 <= error.span.start <= error.span.end <= len(formula)


@pytest.mark.parametrize(
    ("typed", "completed"),
    [
        ("1 + co|", ["1 + colour", "1 + contains("]),
        ("TH| * 2", ["[the z] * 2", "month( * 2"]),
        ("[the |", ["[the z]"]),
        ("[th|x] + 1", ["[the z] + 1"]),
        ('reads > "o|', ['reads > "often"', 'reads > "sometimes"']),
        ("x + |", []),
        ("[the z]|", []),
    ],
)
def test_completion(typed, completed):
    formula = typed.replace("|", "")
    offered = completions(formula, typed.index("|"), mixed().table.columns)
    assert [formula[: c.span.start] + c.written + formula[c.span.end :] for c in offered] == (
        completed
    )
