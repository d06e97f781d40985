"""The Export window's choices of what a figure looks like."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QDoubleSpinBox,
    QFormLayout,
    QGridLayout,
    QLineEdit,
    QWidget,
)

from core.explain.cards import Part, parts_for
from core.explain.figure import MOST_DECIMALS, NARROWEST_CM, WIDEST_CM, Blank, FigureOptions, Style
from core.explain.tree_figure import Framing
from core.language import tr, tr_as, whole
from core.words import node_name
from gui.export.tree_picture import TreeSubject
from gui.theme import px
from gui.widgets.controls import Choice, named

T = TypeVar("T", Part, Blank)
_LONGEST_TITLE = 200
_CAPTIONS_WIDTH = 84


class Form(QFormLayout):
    """Captions of one width, so that forms above each other line up."""

    def __init__(self, changed: Callable[[], None]) -> None:
        super().__init__(labelAlignment=Qt.AlignmentFlag.AlignLeft)
        self.setContentsMargins(0, 0, 0, 0)
        self.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self.setHorizontalSpacing(10)
        self.setVerticalSpacing(7)
        self.changed = changed

    def add(self, caption: str, field: QWidget) -> None:
        """A row."""
        self.addRow(caption, field)
        self.labelForField(field).setMinimumWidth(px(_CAPTIONS_WIDTH))

    def choice(
        self, name: str, caption: str, options: list[tuple[str, Any]], current: object
    ) -> Choice:
        """A row with a list to choose from."""
        made = Choice(name, caption, lambda _: self.changed(), letters=16)
        made.offer(options, current)
        self.add(caption, made)
        return made

    def tick(self, name: str, text: str, *, is_ticked: bool) -> QCheckBox:
        """A row with one box."""
        made = named(QCheckBox(text), name)
        made.setChecked(is_ticked)
        made.toggled.connect(lambda _: self.changed())
        self.addRow(made)
        return made


class Ticks(QWidget, Generic[T]):
    """Boxes for the members of a set."""

    def __init__(
        self, name: str, captions: Mapping[T, str], abreast: int, changed: Callable[[], None]
    ) -> None:
        super().__init__()
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 3, 0, 3)
        grid.setVerticalSpacing(3)
        self._boxes: dict[T, QCheckBox] = {}
        for place, (member, caption) in enumerate(captions.items()):
            box = self._boxes[member] = named(QCheckBox(caption), f"{name}:{member.value}")
            box.toggled.connect(lambda _: changed())
            grid.addWidget(box, *divmod(place, abreast))

    @property
    def value(self) -> frozenset[T]:
        return frozenset(member for member, box in self._boxes.items() if box.isChecked())

    def show_value(self, members: Iterable[T]) -> None:
        """Without calling back."""
        for member, box in self._boxes.items():
            with QSignalBlocker(box):
                box.setChecked(member in members)


class FigureForm(QWidget):
    """It shows only the rows that apply to the subject and the purpose."""

    def __init__(
        self, tree: TreeSubject, on_screen: FigureOptions, node: int, changed: Callable[[], None]
    ) -> None:
        super().__init__()
        self._tree, self._start, self._is_of_tree = tree, on_screen, True
        grown, framing = tree.fit.tree, tree.framing
        self._form = form = Form(changed)
        self.setLayout(form)
        self._title = named(QLineEdit(maxLength=_LONGEST_TITLE), "exportTitle", tr("Title"))
        self._title.setPlaceholderText(tr_as("no title", "None"))
        self._title.textChanged.connect(lambda _: changed())
        form.add(tr("Title"), self._title)
        self._width = named(QDoubleSpinBox(decimals=1, singleStep=0.5), "exportWidth")
        self._width.setAccessibleName(tr("Width, in cm"))
        self._width.setRange(NARROWEST_CM, WIDEST_CM)
        self._width.valueChanged.connect(lambda _: changed())
        form.add(tr("Width, in cm"), self._width)
        self._styles = [(tr("Colour"), Style.COLOUR), (tr("Black and white"), Style.PRINT)]
        self._style = form.choice("exportStyle", tr("Ink"), self._styles, on_screen.style)
        self._blanks = Ticks("exportBlank", {one: one.caption for one in Blank}, 3, changed)
        form.add(tr("Leave blank"), self._blanks)
        parts = {
            part: part.caption_for(grown, framing.level)
            for part in parts_for(tree.fit, framing.level)
        }
        self._parts = Ticks("exportShow", parts, 2, changed)
        form.add(tr("Cards"), self._parts)
        self._decimals = form.choice(
            "exportDecimals",
            tr("Decimals"),
            [(tr("As on screen"), None), *((whole(n), n) for n in range(MOST_DECIMALS + 1))],
            None,
        )
        self._root = form.choice(
            "exportPart",
            tr("Show"),
            [
                (tr("The whole tree"), 0),
                *[(tr("From node {node} down", node=node_name(node)), node)] * (node > 0),
            ],
            0,
        )
        self._sideways = form.choice(
            "exportDirection",
            tr("Direction"),
            [(tr("Whichever fits"), None), (tr("Top down"), False), (tr("Left to right"), True)],
            None if framing.may_turn else framing.sideways,
        )
        self._with_trace = form.tick(
            "exportTrace", tr("Show the traced case's path"), is_ticked=True
        )
        self._with_veil = form.tick(
            "exportHidden", tr("Leave out what is hidden on screen"), is_ticked=True
        )
        self.start_from(on_screen)

    def start_from(self, options: FigureOptions) -> None:
        """A purpose's options. The title, the decimals and a width that was typed are kept."""
        had_width, self._start = self._start.width_cm is not None, options
        self._style.offer(self._styles, options.style)
        self._parts.show_value(options.show)
        self._blanks.show_value(options.blanks)
        if options.width_cm is not None and not had_width:
            with QSignalBlocker(self._width):
                self._width.setValue(options.width_cm)

    def go_on_from(self, earlier: FigureOptions) -> None:
        """An earlier figure's look. Its title, and what was hidden then, were its own."""
        self._style.offer(self._styles, earlier.style)
        self._parts.show_value(earlier.show)
        self._blanks.show_value(earlier.blanks)
        self._decimals.setCurrentIndex(0 if earlier.decimals is None else earlier.decimals + 1)
        if earlier.width_cm is not None:
            with QSignalBlocker(self._width):
                self._width.setValue(earlier.width_cm)

    def show_rows(self, *, is_of_tree: bool, has_decimals: bool) -> None:
        """Those that apply."""
        self._is_of_tree = is_of_tree
        for field, applies in (
            (self._width, self._start.width_cm is not None),
            (self._blanks, is_of_tree and bool(self._start.blanks)),
            (self._parts, is_of_tree),
            (self._decimals, has_decimals),
            (self._root, is_of_tree and self._root.count() > 1),
            (self._sideways, is_of_tree),
            (self._with_trace, is_of_tree and bool(self._tree.framing.trace)),
            (self._with_veil, is_of_tree and self._start.hides),
        ):
            self._form.setRowVisible(field, applies)

    @property
    def options(self) -> FigureOptions:
        """As the form stands."""
        start = self._start if self._with_veil.isChecked() else self._start.in_plain_sight
        return replace(
            start,
            style=self._style.value,
            show=self._parts.value,
            blanks=self._blanks.value if self._is_of_tree else frozenset(),
            title=self._title.text().strip(),
            decimals=self._decimals.value,
            width_cm=None if start.width_cm is None else self._width.value(),
        )

    @property
    def framing(self) -> Framing:
        """Of the tree."""
        on_screen, sideways = self._tree.framing, self._sideways.value
        return replace(
            on_screen,
            root=self._root.value,
            sideways=on_screen.sideways if sideways is None else sideways,
            may_turn=sideways is None,
            trace=on_screen.trace if self._with_trace.isChecked() else None,
        )
