"""The options of a figure: a tree, a plot or a table of scores, made for a slide or a page."""

from dataclasses import dataclass, replace
from enum import Enum

from core.errors import InputError
from core.explain.cards import USUAL_PARTS, Part
from core.explain.veil import Veil
from core.language import tr, tr_as
from core.words import in_full

NARROWEST_CM, USUAL_CM, WIDEST_CM = 3.0, 14.0, 200.0
MOST_DECIMALS = 6
LEAST_POINTS = 8  # the smallest type that a printed figure may have


class Style(Enum):
    """How classes are told apart."""

    COLOUR = "colour"
    PRINT = "print"  # black, white and grey, with patterns


class Blank(Enum):
    """What an exercise leaves empty, with room to write it in."""

    LEAVES = "leaves"
    COUNTS = "counts"
    QUESTIONS = "questions"

    @property
    def caption(self) -> str:
        """Beside its tick."""
        return {
            Blank.LEAVES: tr("Leaves"),
            Blank.COUNTS: tr("Counts"),
            Blank.QUESTIONS: tr("Questions"),
        }[self]


class Purpose(Enum):
    """What a figure is for, which settles most of its options."""

    SCREEN = "screen"
    SLIDE = "slide"
    PRINT = "print"
    EXERCISE = "exercise"

    @property
    def caption(self) -> str:
        """On its button."""
        return {
            Purpose.SCREEN: tr("As on screen"),
            Purpose.SLIDE: tr("Slide"),
            Purpose.PRINT: tr_as("noun: a figure for paper", "Print"),
            Purpose.EXERCISE: tr("Exercise"),
        }[self]

    def options(self, on_screen: "FigureOptions", *, is_regression: bool) -> "FigureOptions":
        """Where it starts from. Cards that the user has already changed on screen stay so."""
        if self is Purpose.SCREEN:
            return on_screen
        # Counts add up to the total, and a mean does not.
        show = {Part.COUNTS, Part.N} if is_regression else {Part.COUNTS, Part.BAR}
        if self is not Purpose.SLIDE:
            show.add(Part.CAPTION)
        elif is_regression:
            show.discard(Part.COUNTS)
        if self is Purpose.EXERCISE:
            show.discard(Part.BAR)
        is_exercise, is_slide = self is Purpose.EXERCISE, self is Purpose.SLIDE
        return replace(
            on_screen,
            style=Style.COLOUR if is_slide else Style.PRINT,
            show=frozenset(show) if on_screen.show == USUAL_PARTS else on_screen.show,
            blanks=frozenset([Blank.LEAVES] * is_exercise),
            width_cm=None if is_slide else USUAL_CM,
            is_slide=is_slide,
        )


class PlotKind(Enum):
    """What can be drawn in place of the tree."""

    REGIONS = "regions"
    THRESHOLD = "threshold"
    SIZE = "size"
    CONFUSION = "confusion"
    ROC = "roc"
    IMPORTANCE = "importance"
    FOREST = "forest"
    SCORES = "scores"
    BASELINE = "baseline"
    PREDICTED = "predicted"
    CUTOFF = "cutoff"
    COSTS = "costs"
    TRUTH = "truth"
    PROBABILITIES = "probabilities"
    STABILITY = "stability"
    SHUFFLED = "shuffled"
    FOREST_CURVE = "forest-curve"


@dataclass(frozen=True, kw_only=True)
class FigureOptions:
    """With neither a width nor a slide's shape, a figure takes the size that suits it."""

    style: Style = Style.COLOUR
    show: frozenset[Part] = USUAL_PARTS
    veil: Veil = Veil()
    blanks: frozenset[Blank] = frozenset()
    title: str = ""  # drawn above it
    decimals: int | None = None  # None leaves each number as the window has it
    width_cm: float | None = None
    is_slide: bool = False  # 16:9, with large text

    def __post_init__(self) -> None:
        if self.width_cm is not None and not NARROWEST_CM <= self.width_cm <= WIDEST_CM:
            raise InputError(
                tr(
                    "A figure's width must be from {least} to {most} cm, not {width}.",
                    least=in_full(NARROWEST_CM),
                    most=in_full(WIDEST_CM),
                    width=in_full(self.width_cm),
                )
            )
        if self.decimals is not None and not 0 <= self.decimals <= MOST_DECIMALS:
            raise InputError(
                tr(
                    "A figure shows from 0 to {most} decimals, not {count}.",
                    most=MOST_DECIMALS,
                    count=self.decimals,
                )
            )

    @property
    def hides(self) -> bool:
        """Whether any part is hidden, as when presenting."""
        return self.veil.is_down

    @property
    def in_plain_sight(self) -> "FigureOptions":
        """With nothing hidden."""
        return replace(self, veil=Veil())

    @property
    def answered(self) -> "FigureOptions":
        """Those of an exercise's key."""
        return replace(self, blanks=frozenset())

    def places(self, usual: int) -> int:
        """The decimals of a number that would otherwise have `usual`."""
        return usual if self.decimals is None else self.decimals
