"""On real tables, at every size: nothing overlaps, and no number or condition is cut short."""

from pathlib import Path

import pytest
from babel import Locale

from core import catalogues
from core.formats.opening import open_named
from gui import preferences
from tests.gui.touring import every_page

SURVEY = Path(__file__).parent.parent / "cases" / "class_survey.csv"
TABLES = ["churn", "penguins", "credit", "voting", "auto_mpg"]
SIZES = [(1024, 700), (1366, 720), (1920, 1040)]


@pytest.mark.parametrize("text_size", ["Normal", "Larger"])
@pytest.mark.parametrize("table", [*TABLES, SURVEY.name])
def test_everything_fits(sight, launch, table, text_size):
    preferences.set_text_size(text_size)
    assert_everything_fits(sight, launch, table, SIZES)


@pytest.mark.parametrize(
    ("table", "text_size", "size"),
    [
        ("churn", "Larger", SIZES[1]),
        ("credit", "Normal", SIZES[0]),
        ("auto_mpg", "Normal", SIZES[1]),
    ],
)
@pytest.mark.parametrize(
    "code", catalogues.codes(), ids=lambda code: f"in_{Locale.parse(code).english_name.lower()}"
)
def test_everything_fits_when_translated(speak, sight, launch, code, table, text_size, size):
    preferences.set_text_size(text_size)
    speak(code)
    assert_everything_fits(sight, launch, table, [size])


def assert_everything_fits(sight, launch, table, sizes):
    user = launch(open_named(f"sample:{table}" if table in TABLES else str(SURVEY)).document)
    faults, pages = [], set()
    for size in sizes:
        user.window.resize(*size)
        for page in every_page(user):
            assert user.window.size().toTuple() == size
            pages.add(page)
            faults += (f"{size} {page}: {fault}" for fault in sight.faults(user.window))
    assert len(pages) >= 10
    assert not faults, "\n".join(faults)
