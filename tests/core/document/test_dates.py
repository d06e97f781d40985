from datetime import datetime

import numpy as np
import pytest

from core.errors import InputError
from core.table.columns import DateColumn
from core.table.dates import is_day_first_here, style_of
from tests.systems import set_region


@pytest.fixture(autouse=True)
def in_britain(monkeypatch):
    set_region(monkeypatch, "en_GB.UTF-8")


def moments(*cells):
    return DateColumn.of(0, "when", cells).moments.tolist()


@pytest.mark.parametrize(
    "text",
    [
        *("2026-04-03", "2026/4/3", "2026.04.03", "2026-04-03T00:00:00", "2026-04-03 00:00"),
        *("03.04.2026", "3.4.2026", "3. 4. 2026", "03.04.26", "3/4/26", "03-04-2026"),
        *("3 April 2026", "3rd of April 2026", "April 3, 2026", "Apr. 3rd 2026", "03-Apr-26"),
        *("3. April 2026", "3 de abril de 2026", "Friday, April 3, 2026", "Fr., 3. Apr. 2026"),
        *("03APR2026", "20260403", "3/4/2026 12:00:00 AM"),
    ],
)
def test_a_date_is_read_however_it_is_written(text):
    assert moments(text) == [datetime(2026, 4, 3)]


@pytest.mark.parametrize(
    "text",
    [
        *("2026-04-03T21:05", "2026-04-03T21:05:00.250Z", "2026-04-03 21:05:00+02:00"),
        *("2026/04/03 9:05:00 PM GMT+1", "2026/04/03 9:05:00 p. m. MESZ", "03.04.2026, 21:05 Uhr"),
        *("April 3, 2026 at 9:05pm", "3/4/2026 21:05 UTC"),
    ],
)
def test_a_time_is_read_as_the_clock_showed_it(text):
    assert moments(text) == [datetime(2026, 4, 3, 21, 5)]


@pytest.mark.parametrize(
    "text",
    [
        *("2026", "01020304", "3.5", "1/2", "1.2.3", "1.2.10", "2026-02-30", "13/13/2026", "May"),
        *("May 26", "25:00", "12:60", "13:00 am", "1:1", "10:30 late", "Class 2 2026", "9 amber"),
        *("2012-13", "0000-01-01", "3 Friday 2026", "3 April 4 2026", "Room April 2026", "12 30"),
    ],
)
def test_other_text_is_no_date(text):
    assert style_of([text]) is None
    with pytest.raises(InputError, match="not a date or a time"):
        DateColumn.entry(text)


def test_one_cell_settles_its_column():
    assert moments("03/04/2026", "04/28/2026")[0] == datetime(2026, 3, 4)
    assert moments("03.04.2026", "04.28.2026")[0] == datetime(2026, 3, 4)
    assert style_of(["03/04/2026", "", "NA", "28/04/2026"]).is_settled
    assert style_of(["28/04/2026", "04/28/2026"]) is None
    assert style_of(["2026-04-03", "21:00"]) is None
    assert style_of(["", "?"]) is None


@pytest.mark.parametrize(
    ("home", "day_first"),
    [("en_US.UTF-8", False), ("de_DE.UTF-8", True), ("es_MX", True), ("xx_YY", True), ("C", True)],
)
def test_slashes_follow_the_system_and_dots_do_not(monkeypatch, home, day_first):
    set_region(monkeypatch, home)
    assert is_day_first_here() is day_first
    style = style_of(["03/04/2026"])
    assert (style.day_first, style.is_settled) == (day_first, False)
    assert moments("03.04.2026") == [datetime(2026, 4, 3)]


def test_it_stops_at_the_first_text_that_is_no_date():
    texts = iter(["2026-04-03", "soon", "2026-04-04"])
    assert style_of(texts) is None
    assert list(texts) == ["2026-04-04"]


@pytest.mark.parametrize(
    "ascending",
    [
        ("21:00", "11:15 pm", "24:00", "00:30", "1 a.m."),
        ("06:00", "7:30 AM", "12:00 PM", "13:00"),
        tuple(f"{hour}:00" for hour in range(24)),
    ],
)
def test_times_of_day_start_after_their_longest_gap(ascending):
    column = DateColumn.of(0, "when", ascending)
    assert np.all(np.diff(column.values) > 0)
    assert column.has_time_of_day and not column.has_date
    assert column.texts() == list(ascending)
