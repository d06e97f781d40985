import pytest

from core.document.opening import new_document
from core.explain.distributions import MOST_BARS, Distributions
from core.formats.samples import open_sample
from core.table.columns import CategoryColumn, NumberColumn, OrderedColumn, Role


def bars_of(column, labels):
    target = CategoryColumn.of(1, "y", labels).headed(role=Role.TARGET)
    return Distributions().bars(new_document("t", [column, target])[0], column)


def test_a_few_whole_numbers_have_a_bar_each_and_blanks_have_none():
    bars = bars_of(NumberColumn.of(0, "x", ["1", "1", "3", "", "3"]), ["a", "b", "b", "a", ""])
    assert [(bar.label, bar.rows, bar.height) for bar in bars] == [
        ("1", 2, 1),
        ("2", 0, 0),
        ("3", 2, 1),
    ]
    assert [bar.mix for bar in bars] == [[(0, 0.5), (1, 0.5)], [], [(1, 0.5)]]


@pytest.mark.parametrize("kind", [CategoryColumn, OrderedColumn, NumberColumn])
def test_many_values_share_bars_and_no_row_is_lost(kind):
    bars = bars_of(kind.of(0, "x", [str(n % 50) for n in range(400)]), ["a", "b"] * 200)
    assert len(bars) <= MOST_BARS
    assert sum(bar.rows for bar in bars) == 400


@pytest.mark.parametrize("cells", [["-1.7e308", "1.7e308"], ["0.5", "0.5"], ["0", "5e-324"]])
def test_extreme_numbers_are_counted(cells):
    assert sum(bar.rows for bar in bars_of(NumberColumn.of(0, "x", cells), ["a", "b"])) == 2


def test_for_regression_the_targets_own_bars_run_along_the_colour_scale():
    document = open_sample("auto_mpg")
    values = [bar.value for bar in Distributions().bars(document, document.table.target)]
    assert values == sorted(values)
    assert values[0] < 0.1 < 0.9 < values[-1]
