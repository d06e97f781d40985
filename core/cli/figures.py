"""The options of `export` that shape a figure."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from enum import Enum
from functools import partial
from typing import TypeVar

from core.explain.cards import USUAL_PARTS, Part
from core.explain.figure import Blank, FigureOptions, PlotKind, Style
from core.explain.veil import Veil
from core.language import tr
from core.words import any_of, quoted

E = TypeVar("E", bound=Enum)
_HIDDEN = {"leaves": Veil(labels=True), "vectors": Veil(vectors=True), "below-root": Veil(depth=1)}


def add_options(parser: ArgumentParser) -> None:
    """As a group of their own."""
    group = parser.add_argument_group(tr("the figure"))
    add = group.add_argument
    add("--plot", choices=_names(PlotKind), help=tr("draw this in place of the tree"))
    add("--style", choices=_names(Style), help=tr("print is black, white and grey"))
    add(
        "--show",
        type=partial(_some_of, Part),
        metavar=_listed(Part),
        help=tr("what cards carry, with commas between"),
    )
    add("--hide", choices=list(_HIDDEN), action="append", help=tr("as when presenting"))
    add(
        "--blank",
        type=partial(_some_of, Blank),
        metavar=_listed(Blank),
        help=tr("leave any of these to fill in, and write the key beside it"),
    )
    add("--steps", action="store_true", help=tr("a picture or a page for each split"))
    add("--title", metavar="TEXT", help=tr("drawn above the figure"))
    add("--decimals", type=int, metavar="N")
    add = group.add_mutually_exclusive_group().add_argument
    add("--width-cm", type=float, metavar="X", help=tr("its printed width"))
    add("--slide", action="store_true", help=tr("16:9, with large text"))


def figure_options(options: Namespace) -> FigureOptions:
    """Raises InputError for a value that is out of range."""
    show = USUAL_PARTS if options.show is None else options.show
    if options.proportions:
        show = show - {Part.COUNTS} | {Part.PROPORTIONS}
    hidden = [_HIDDEN[name] for name in options.hide or ()]
    return FigureOptions(
        style=Style(options.style or Style.COLOUR),
        show=show,
        veil=Veil(
            labels=any(one.labels for one in hidden),
            vectors=any(one.vectors for one in hidden),
            depth=next((one.depth for one in hidden if one.depth), None),
        ),
        blanks=options.blank or frozenset(),
        title=options.title or "",
        decimals=options.decimals,
        width_cm=options.width_cm,
        is_slide=options.slide,
    )


def given(options: Namespace) -> list[str]:
    """Those of this group that the command line has, as they are typed."""
    names = ("plot", "style", "show", "hide", "blank", "steps", "title", "decimals", "width_cm")
    values = {name: getattr(options, name) for name in (*names, "slide")}
    return [
        f"--{name.replace('_', '-')}"
        for name, value in values.items()
        if value is not None and value is not False
    ]


def _names(kind: type[Enum]) -> list[str]:
    return [one.value for one in kind]


def _listed(kind: type[Enum]) -> str:
    return "{" + ",".join(_names(kind)) + "}"


def _some_of(kind: type[E], text: str) -> frozenset[E]:
    names = [name for name in map(str.strip, text.lower().split(",")) if name]
    for name in names:
        if name not in _names(kind):
            raise ArgumentTypeError(
                tr("{name} is not one of {names}.", name=quoted(name), names=any_of(_names(kind)))
            )
    return frozenset(map(kind, names))
