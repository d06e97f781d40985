"""On real tables, at every size: nothing overlaps, and no number or condition is cut short."""

from pathlib import Path

import pytest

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
    user = launch(open_named(f"sample:{table}" if table in TABLES else str(SURVEY)).document)
    faults, pages = [], set()
    for size in SIZES:
        user.window.resize(*size)
        for page in every_page(user):
            assert user.window.size().toTuple() == size
            pages.add(page)
            faults += (f"{size} {page}: {fault}" for fault in sight.faults(user.window))
    assert len(pages) >= 10
    assert not faults, "\n".join(faults)
