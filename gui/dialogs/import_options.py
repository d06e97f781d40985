"""Import options: how a file is read, over a preview of its first rows."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtWidgets import QWidget

from core.errors import InputError
from core.formats.tables.decoding import ENCODINGS, encodings_with_headers
from core.formats.tables.options import ImportOptions
from core.formats.tables.reading import Preview, Source, preview
from core.formats.tables.workbooks import reading_cost
from core.language import Message, tr, tr_as
from core.progress import Cancelled
from core.workspace.jobs import Jobs, Latest
from gui.dialogs.dialog import Dialog
from gui.theme import px
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import Cell, Heading
from gui.widgets.controls import STRETCH, Choice, Whole, boxed, column, row
from gui.widgets.text import Label, Paragraph

_CHOICES: dict[str, tuple[Message, dict[str, Message]]] = {
    "separator": (
        Message("Separator"),
        {
            ",": Message("Comma"),
            ";": Message("Semicolon"),
            "\t": Message("Tab", "the character between cells"),
            "|": Message("Bar", "the upright line between cells"),
            " ": Message("Spaces"),
        },
    ),
    "decimal": (
        Message("Decimal mark"),
        {".": Message("Point", "decimal mark"), ",": Message("Comma")},
    ),
    "encoding": (Message("Encoding"), ENCODINGS),
    "sheet": (Message("Sheet"), {}),
}


class ImportDialog(Dialog):
    """`chosen` gets the options, if the user goes ahead."""

    def __init__(
        self,
        parent: QWidget,
        jobs: Jobs,
        source: Source,
        options: ImportOptions,
        chosen: Callable[[ImportOptions], None],
    ) -> None:
        super().__init__(parent, tr("Import options: {file}", file=source.name), "importDialog")
        self._source, self._options = source, options
        self._reading = Latest(jobs, tr("Reading the first rows"))
        self._choices = {
            name: Choice(name, caption(), partial(self._set, name))
            for name, (caption, _) in _CHOICES.items()
        }
        self._boxes = {
            name: boxed(column(Label(choice.accessibleName(), "small"), choice, gap=2))
            for name, choice in self._choices.items()
        }
        self._header = Whole(
            "headerRow", tr("Header row"), 0, 1000, partial(self._set, "header_row")
        )
        self._header.setSpecialValueText(tr_as("no header row", "None"))
        self._rows = CellTable("importPreview", tr("The file's first rows"))
        self._trouble = Paragraph(role="bad")
        self._rows.is_ruled = True
        self._rows.horizontalHeader().hide()
        self._rows.picked.connect(lambda line, _: self._header.setValue(line + 1))
        self._readings = encodings_with_headers(source, options.header_row or 1)
        self._encodings = CellTable("encodingList", tr("Encodings"), selects=True)
        self._encodings.picked.connect(
            lambda line, _: self._set("encoding", [*self._readings][line])
        )
        controls = row(
            *self._boxes.values(),
            column(Label(tr("Header row"), "small"), self._header, gap=2),
            STRETCH,
            gap=12,
        )
        self.setLayout(
            column(
                controls,
                self._trouble,
                self._encodings,
                self._rows,
                self.buttons(accept=tr("Read it this way")),
                gap=10,
                margins=(14, 12, 14, 12),
                grow=self._rows,
            )
        )
        self._list_encodings()
        self.accepted.connect(lambda: chosen(self._options))
        self.finished.connect(lambda _: self._reading.drop())
        self._offer(options, [])
        self._read()

    def _list_encodings(self) -> None:
        """Only for text that is not Unicode, where nothing but a reader can tell which is right."""
        rows = [
            [Cell(ENCODINGS[name]()), Cell(text[:200])] for name, text in self._readings.items()
        ]
        headings = [Heading(tr("Encoding"), 190), Heading(tr("How the file would read"))]
        self._encodings.show_rows(headings, rows, whole=False)
        is_doubtful = len(rows) > 1 and "utf-8" not in self._readings
        self._encodings.setHidden(not is_doubtful)
        self._encodings.setMinimumHeight(px(220))
        self.resize(px(760), px(600 if is_doubtful else 460))

    def _set(self, name: str, value: Any) -> None:
        self._options = replace(self._options, **{name: value})
        self._read()

    def _read(self) -> None:
        source, options = self._source, self._options
        self._reading.run(
            partial(preview, source, options), self._show, reading_cost(source), self._fail
        )

    def _fail(self, error: Exception) -> None:
        self._trouble.say(str(error))
        self._rows.fill([], 0, lambda line, place: Cell())
        if not isinstance(error, InputError | Cancelled):
            raise error

    def _offer(self, options: ImportOptions, sheets: list[str]) -> None:
        for name, choice in self._choices.items():
            value = getattr(options, name)
            _, known = _CHOICES[name]
            names = {key: caption() for key, caption in known.items()} or {
                one: one for one in sheets
            }
            choice.offer(
                [
                    (names.get(one, one), one)
                    for one in dict.fromkeys([*names, *filter(None, [value])])
                ],
                value,
            )
            self._boxes[name].setVisible(name == "decimal" or (name == "sheet") == bool(sheets))
        if options.encoding in self._readings:
            self._encodings.selectRow([*self._readings].index(options.encoding))
        self._header.show_value(options.header_row or 0)

    def _show(self, found: Preview) -> None:
        def cell(line: int, place: int) -> Cell:
            header, cells = (found.options.header_row or 0) - 1, [str(line + 1), *found.rows[line]]
            tone = "muted" if place == 0 or line < header else "ink"
            return Cell(
                cells[place] if place < len(cells) else "",
                tone=tone,
                strong=line == header,
                fill="wash" * (line == header),
            )

        self._trouble.say("")
        self._offer(found.options, found.sheets)
        width = max(map(len, found.rows), default=0)
        self._rows.fill(
            [Heading("", 36), *[Heading("", 120 * (width > 5))] * width], len(found.rows), cell
        )
