"""What a figure of a tree says under its options."""

import numpy as np
import pytest

from core.explain.cards import Part, Tint, card
from core.explain.figure import Blank, FigureOptions
from core.explain.level import Level
from core.explain.tree_figure import BLANK_ANSWER, GAP, Framing, TreeFigure
from core.fit import fit
from core.formats.samples import open_sample
from core.table.columns.cuts import Comparison
from tests.tables import document_of


def figure_of(name, level=Level.FULL, **options):
    return TreeFigure(fit(open_sample(name)), Framing(level=level), FigureOptions(**options))


@pytest.mark.parametrize("comparison", Comparison)
def test_a_shortened_threshold_is_the_shortest_that_parts_the_rows_alike(comparison):
    random, shortened = np.random.default_rng(1), 0
    for _ in range(60):
        values = (random.normal(size=8) * 10).round(random.integers(4))
        column = fit(document_of({"x": values.tolist(), "y": [*"abababab"]})).data.features[0]
        rows, places = np.arange(8), int(random.integers(3))
        asked = column.question_worded(comparison, round(values[:2].mean(), 4))
        short = asked.shortened(column, places)

        def parts_alike(threshold, column=column, asked=asked, rows=rows):
            other = column.question_worded(comparison, threshold)
            return (other.branches(column, rows) == asked.branches(column, rows)).all()

        assert parts_alike(short.threshold)
        digits = next(n for n in range(9) if round(short.threshold, n) == short.threshold)
        for fewer in range(places, digits):
            near = (
                round(round(asked.threshold, fewer) + by / 10**fewer, fewer) for by in (-1, 0, 1)
            )
            assert not any(map(parts_alike, near))
        shortened += short != asked
    assert shortened > 10


def test_a_threshold_keeps_the_digits_that_it_needs():
    def title(values):
        return card(fit(document_of({"x": values, "y": ["a", "b"]})), 0, places=0).title

    assert (title([1.21, 1.27]), title([1.21, 1.38]), title([3, 4])) == (
        "x ≤ 1.24?",
        "x ≤ 1.3?",
        "x ≤ 3?",
    )


def test_every_card_has_the_same_decimals():
    shown = figure_of("auto_mpg", decimals=3, show=frozenset({Part.COUNTS, Part.IMPURITY}))
    for own in shown.contents.values():
        numbers = [own.card.figures, *own.card.more, *[own.card.title] * own.is_leaf]
        assert {len(text.split(".")[1]) for text in numbers} == {3}


def test_a_card_carries_only_what_is_ticked():
    grown = fit(open_sample("churn"))
    bare = card(grown, 2, show=frozenset())
    assert bare.title == "stay" and not bare.has_bar
    assert not any([bare.number, bare.size, bare.figures, bare.names, bare.more, bare.mix])
    full = card(grown, 0, show=frozenset(Part))
    assert (full.figures, full.more) == ("2, 4", ("0.33, 0.67", "Gini 0.4444"))


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("name", ["penguins", "auto_mpg", "titanic"])
def test_blanks_leave_no_trace(name, level):
    shown = figure_of(name, level, blanks=frozenset(Blank), show=frozenset(Part) - {Part.NUMBERS})
    assert shown.key is None and len({own.share for own in shown.contents.values()}) == 1
    for own in shown.contents.values():
        one = own.card
        assert not any([one.title, one.column, one.mix, one.marks, one.names, one.verdict])
        assert one.tint == Tint() and GAP in one.size
        assert not any(map(str.isdigit, "".join([one.size, one.figures, *one.more])))
        assert own.label in ("", "yes", "no", BLANK_ANSWER)


def test_blank_leaves_keep_the_counts_to_label_them_from():
    leaf = figure_of("churn", blanks=frozenset({Blank.LEAVES})).contents[2].card
    assert (leaf.title, leaf.tint, leaf.figures) == ("", Tint(), "0, 3")


def test_the_tree_grows_by_the_split_that_gains_most():
    tree, order = fit(open_sample("credit")).tree, figure_of("credit").splits
    assert sorted(order) == np.flatnonzero(~tree.is_leaf).tolist()
    for place, node in enumerate(order[1:], 1):
        ready = [one for one in order[place:] if tree.parents[one] in order[:place]]
        assert node == max(ready, key=lambda one: tree.gains[one] * tree.sizes[one])


def test_a_target_that_is_a_question_gets_no_full_stop():
    grown = fit(document_of({"x": [1, 2], "Tired?": ["no", "yes"]}))
    assert TreeFigure(grown, Framing(), FigureOptions()).captions == [
        "Predicting Tired? Counts are in class order (no, yes)."
    ]
