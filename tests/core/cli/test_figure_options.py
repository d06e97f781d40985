"""The options of a figure, as the command line reads them."""

import pytest

from core.cli.figures import figure_options
from core.cli.options import parse
from core.errors import InputError
from core.explain.cards import Part
from core.explain.figure import Style
from core.explain.veil import Veil


def read(typed):
    return figure_options(parse(["export", "sample:iris", "-o", "t.png", *typed.split()]))


def test_each_option_arrives():
    options = read("--style print --show n,Bar --hide leaves --hide below-root --width-cm 8.5")
    assert (options.style, options.show) == (Style.PRINT, {Part.N, Part.BAR})
    assert (options.veil, options.width_cm) == (Veil(labels=True, depth=1), 8.5)
    assert read("--proportions").show & {Part.COUNTS, Part.PROPORTIONS} == {Part.PROPORTIONS}


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("--show counts,gini", "“gini” is not one of"),
        ("--width-cm 0", "from 3 to 200 cm"),
        ("--width-cm nan", "from 3 to 200 cm"),
        ("--decimals -1", "from 0 to 6"),
        ("--slide --width-cm 9", "not allowed with"),
    ],
)
def test_a_bad_value_is_named(typed, cause):
    with pytest.raises(InputError, match=cause):
        read(typed)


def test_text_cannot_hide_anything_and_says_so(leafwise, tmp_path):
    said = leafwise.refusal("export", "sample:iris", "-o", tmp_path / "t.txt", "--hide", "leaves")
    assert "--hide is only for pictures" in said and not (tmp_path / "t.txt").exists()
