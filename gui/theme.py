"""Colours and type. Every theme is one set of tokens; colour itself is kept for classes."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QColor, QFont, QFontDatabase, QFontMetricsF

from core.language import Message
from core.places import RESOURCES

FAMILY = "Inter"  # not a message
_OKABE_ITO = (
    "#e69f00",
    "#0072b2",
    "#009e73",
    "#cc79a7",
    "#d55e00",
    "#56b4e9",
    "#f0e442",
    "#6b6b6b",
)
_VALUE_SCALE = ("#f2d64b", "#7cc96a", "#25a18e", "#2e6f9e", "#453a85")


@dataclass(frozen=True, eq=False)
class Theme:
    """Colours by their use. The style sheet and the painters name these fields."""

    name: str  # in the preferences
    caption: Message
    paper: str
    canvas: str
    wash: str
    track: str  # behind a row of segments
    line: str
    edge: str
    ink: str
    muted: str
    neutral: str  # stands in for class colour in regression
    accent: str
    accent_wash: str
    on_accent: str
    badge: str
    badge_edge: str
    badge_ink: str
    bad: str


LIGHT = Theme(
    "Light",  # not a message
    Message("Light", "theme"),
    paper="#ffffff",
    canvas="#fafafc",
    wash="#f4f5f7",
    track="#eef0f4",
    line="#e3e5ea",
    edge="#c9cdd6",
    ink="#1b1f2a",
    muted="#586074",
    neutral="#8790a5",
    accent="#4b3fd6",
    accent_wash="#eeecfc",
    on_accent="#ffffff",
    badge="#fff4d6",
    badge_edge="#e3b94e",
    badge_ink="#6f4a00",
    bad="#b3261e",
)
DARK = Theme(
    "Dark",  # not a message
    Message("Dark"),
    paper="#1e212a",
    canvas="#171920",
    wash="#282c37",
    track="#2f3441",
    line="#343946",
    edge="#4d5466",
    ink="#eceef3",
    muted="#a9b0c0",
    neutral="#8790a5",
    accent="#a9a1ff",
    accent_wash="#322f55",
    on_accent="#15122e",
    badge="#453812",
    badge_edge="#a3822a",
    badge_ink="#ffe29a",
    bad="#ff9a92",
)
CONTRAST = Theme(
    "High contrast",  # not a message
    Message("High contrast"),
    paper="#ffffff",
    canvas="#ffffff",
    wash="#ececec",
    track="#dddddd",
    line="#555555",
    edge="#000000",
    ink="#000000",
    muted="#000000",
    neutral="#555555",
    accent="#1500b8",
    accent_wash="#d9d4ff",
    on_accent="#ffffff",
    badge="#ffef9e",
    badge_edge="#000000",
    badge_ink="#000000",
    bad="#9c0000",
)
PRINT = replace(
    CONTRAST,
    name="Print",  # not a message
    caption=Message("Black and white"),
    wash="#f2f2f2",
    line="#bbbbbb",
    edge="#333333",
    muted="#222222",
    neutral="#777777",
    accent="#000000",
    accent_wash="#e2e2e2",
    badge="#ffffff",
    bad="#000000",
)  # for figures alone: see widgets/inks.py
THEMES = {theme.name: theme for theme in (LIGHT, DARK, CONTRAST)}


class Look(QObject):
    """The theme and text size in force."""

    changed = Signal()
    theme = LIGHT
    scale = 1.0

    @contextmanager
    def for_export(self, paper: Theme = LIGHT) -> Iterator[None]:
        """A figure's theme and normal text size, whatever the window's."""
        before, self.theme, self.scale = (self.theme, self.scale), paper, 1.0
        try:
            yield
        finally:
            self.theme, self.scale = before


look = Look()


def px(size: float) -> int:
    """A length at normal text size, scaled to the size in force."""
    return round(size * look.scale)


def colour(token: str, theme: Theme | None = None) -> QColor:
    """By the name of one of a Theme's fields."""
    return _parsed(getattr(theme or look.theme, token))


@cache
def _parsed(name: str) -> QColor:
    return QColor(name)


@cache
def class_colour(place: int, alpha: float = 1.0) -> QColor:
    """Past the palette's eight, the same hues come round darker and lighter."""
    turn, hue = divmod(place, len(_OKABE_ITO))
    base = QColor(_OKABE_ITO[hue])
    towards = QColor("white" if turn % 2 == 0 else "black")
    result = blend(base, towards, min(0.2 + 0.2 * ((turn + 1) // 2), 0.8)) if turn else base
    result.setAlphaF(alpha)
    return result


@lru_cache(1024)
def value_colour(position: float) -> QColor:
    """For regression: from 0, the lowest target, to 1, the highest. It darkens all the way."""
    steps = len(_VALUE_SCALE) - 1
    place = min(int(position * steps), steps - 1)
    low, high = map(QColor, _VALUE_SCALE[place : place + 2])
    return blend(low, high, position * steps - place)


def blend(base: QColor, other: QColor, share: float) -> QColor:
    """`base`, moved this share of the way towards `other`."""
    pairs = (
        (base.redF(), other.redF()),
        (base.greenF(), other.greenF()),
        (base.blueF(), other.blueF()),
    )
    return QColor.fromRgbF(*(own + (theirs - own) * share for own, theirs in pairs))


def faded(token: str, alpha: float) -> QColor:
    return _faded(getattr(look.theme, token), alpha)


@lru_cache(256)
def _faded(name: str, alpha: float) -> QColor:
    result = QColor(name)
    result.setAlphaF(alpha)
    return result


@cache
def load_fonts() -> None:
    """The app brings its own type, so that a picture measures the same on every machine."""
    for path in (RESOURCES / "fonts").glob("*.otf"):
        QFontDatabase.addApplicationFont(str(path))


@cache
def font(size: int, strong: bool = False) -> QFont:
    made = QFont(FAMILY)
    made.setPixelSize(size)  # points would differ between screen, SVG and PDF
    made.setWeight(QFont.Weight.DemiBold if strong else QFont.Weight.Normal)
    made.setHintingPreference(QFont.HintingPreference.PreferNoHinting)
    # Inter swaps in other glyphs for signs beside digits and capitals. Those stand for no
    # character in a PDF, so copied text would lose them.
    made.setFeature(QFont.Tag("calt"), 0)
    return made


@cache
def metrics(size: int, strong: bool = False) -> QFontMetricsF:
    return QFontMetricsF(font(size, strong))
