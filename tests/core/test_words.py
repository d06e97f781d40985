import pytest

from core.words import percent


@pytest.mark.parametrize(
    ("share", "places", "text"),
    [
        (1, 0, "100%"),
        (0, 1, "0.0%"),
        (0.994, 0, "99%"),
        (275 / 276, 0, "99.6%"),
        (1 / 276, 0, "0.4%"),
        (9999 / 10000, 0, ">99.9%"),
        (1 / 10000, 0, "<0.1%"),
        (9999 / 10000, 1, "99.99%"),
        (1 / 10**6, 1, "<0.01%"),
        (0.7 + 0.1 + 0.1 + 0.1, 0, "100%"),
    ],
)
def test_only_all_is_100_percent_and_only_none_is_0(share, places, text):
    assert percent(share, places) == text
