"""Adding a column by a recipe or a formula, over a preview of its first rows."""

from collections.abc import Callable, Sequence
from enum import Enum
from functools import partial

from PySide6.QtWidgets import QFormLayout, QLineEdit, QListWidget, QPushButton, QWidget

from core.document import column_edits, computed, recipes, tree_edits
from core.document.document import Document, Edit
from core.document.recipes import Draft, Recipe
from core.errors import InputError
from core.language import Message, tr, tr_n
from core.table.cells import tidy
from core.table.columns import Column
from core.table.formulas.syntax import FormulaError, UnfinishedError, written_name
from core.table.limits import MAX_CLASSES
from core.tree.criteria import Criterion
from core.words import one_line, quoted
from core.workspace.workspace import Workspace
from gui.dialogs.dialog import MARGINS, Dialog
from gui.dialogs.formula_box import FormulaBox
from gui.theme import px
from gui.widgets.cell_table import CellTable
from gui.widgets.cells import Cell, Heading, cell_width
from gui.widgets.controls import Choice, Item, column, named, row
from gui.widgets.text import Label, Paragraph

_EXAMPLES = Message('For example: log(pay), or if(age > 17, "adult", "child")')
_ROWS_SHOWN = 50
_MOST_SOURCES_SHOWN = 5
_LONGEST_NAME = 40  # of those that are made from a formula


class _Own(Enum):
    """The ways to make a column that are not recipes."""

    FORMULA = Message("Formula")
    EMPTY = Message("Empty column")


class NewColumn(Dialog):
    """It starts from the column `source_id`, or else changes the formula of `editing_id`."""

    def __init__(
        self,
        parent: QWidget,
        workspace: Workspace,
        source_id: int | None = None,
        editing_id: int | None = None,
    ) -> None:
        title = tr("Add a column") if editing_id is None else tr("Edit the formula")
        super().__init__(parent, title, "newColumnDialog")
        self._workspace, self._document = workspace, workspace.document
        table = self._table = self._document.table
        self._source = None if source_id is None else table.column(source_id)
        self._editing = None if editing_id is None else table.column(editing_id)
        self._drafts = [Draft("", "")]
        self._beside: Sequence[Column] = table.columns  # what the preview shows beside the result
        self._ways = self._ways_offered()

        self._list = named(QListWidget(), "columnWays", tr("How to make it"))
        self._list.addItems([_title(way) for way in self._ways])
        self._list.setFixedWidth(self._list.sizeHintForColumn(0) + px(28))
        self._column = Choice("recipeColumn", tr("Column"), lambda _: self._start_details(), 16)
        self._chosen = Choice("recipeChoice", "", lambda _: self._update(), 16)
        self._typed = named(QLineEdit(), "recipeDetail")
        self._formula = FormulaBox([one for one in table.columns if one is not self._editing])
        self._name = named(QLineEdit(), "columnName", tr("Name"))
        self._intro, self._trouble = Paragraph(), Paragraph(role="bad")
        self._hint = named(Paragraph(role="small"), "columnHint")
        self._trouble.setObjectName("columnTrouble")
        self._rows = CellTable("columnPreview", tr("The first rows"))
        self._rows.is_ruled = True
        self._lay_out()

        if self._editing is not None:
            self._name.setText(self._editing.name)
            self._formula.start_from(self._editing.origin.formula)
        elif self._source is not None:
            self._formula.start_from(f"{written_name(self._source.name)} ")
        self._list.setCurrentRow(self._first_way())
        self._list.currentRowChanged.connect(lambda _: self._start_way())
        self._list.clicked.connect(lambda _: self._focus_first_field())
        self._typed.textEdited.connect(lambda _: self._update())
        self._name.textEdited.connect(lambda _: self._update())
        self._formula.textChanged.connect(self._update)
        self._formula.entered.connect(self.go.click)
        self.accepted.connect(self._make)
        self._start_way()
        self._focus_first_field()

    # What differs when the target is being cut into groups

    def _ways_offered(self) -> list[Recipe | _Own]:
        if self._editing is not None:
            return [_Own.FORMULA]
        return [*recipes.recipes_for(self._table, self._source), *_Own]

    def _columns_offered(self, recipe: Recipe) -> list[Column]:
        return recipes.columns_for(recipe, self._table)

    def _go_text(self) -> str:
        if self._editing is not None:
            return tr("Change")
        return tr_n("Add the column", "Add {count} columns", len(self._drafts))

    def _edit(self) -> Callable[[Document], Edit]:
        way, (name, formula) = self._way, self._drafts[0]
        if isinstance(way, Recipe):
            source_id = self._column.value
            return partial(recipes.add_drafts, recipe=way, source_id=source_id, drafts=self._drafts)
        if self._editing is not None:
            id = self._editing.id
            return partial(computed.set_formula, column_id=id, formula=formula, name=name)
        before = recipes.place_for_new(self._table, self._source)
        if way is _Own.EMPTY:
            return partial(column_edits.add_column, before=before, name=name)
        return partial(computed.add_computed, name=name, formula=formula, before=before)

    def _other_buttons(self) -> list[Item]:
        if self._editing is None:
            return []
        keep = partial(computed.keep_values, column_id=self._editing.id)
        return [self._other_button(tr("Keep only the values"), "keepValues", keep)]

    # The fields and the preview

    def _other_button(self, text: str, name: str, edit: Callable[[Document], Edit]) -> QPushButton:
        button = named(QPushButton(text, autoDefault=False), name)
        button.clicked.connect(self.reject)
        button.clicked.connect(lambda: self._workspace.attempt(edit))
        return button

    def _lay_out(self) -> None:
        self._form = QFormLayout()
        self._form.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        self._form.setVerticalSpacing(px(8))
        for field in (self._column, self._chosen, self._typed, self._formula, self._name):
            self._form.addRow(Label(field.accessibleName(), "muted"), field)
        page = column(self._form, self._rows, self._trouble, self._hint, gap=10, grow=self._rows)
        body = row(self._list, page, gap=16, grow=page)
        buttons = self.buttons(*self._other_buttons(), accept=self._go_text())
        self.setLayout(column(self._intro, body, buttons, gap=12, margins=MARGINS, grow=body))
        self._list.setVisible(len(self._ways) > 1)
        self.resize(px(820), px(470))

    @property
    def _way(self) -> Recipe | _Own:
        return self._ways[self._list.currentRow()]

    def _first_way(self) -> int:
        """The best recipe, unless it is for some other column than the one that was chosen."""
        best, source = self._ways[0], self._source
        if isinstance(best, Recipe) and (source is None or best.suits(self._table, source)):
            return 0
        is_empty = all(one.blanks.all() for one in self._table.columns) and self._editing is None
        return self._ways.index(_Own.EMPTY if is_empty else _Own.FORMULA)

    def _focus_first_field(self) -> None:
        fields = (self._formula, self._typed, self._chosen, self._name, self.go)
        next(field for field in fields if not field.isHidden()).setFocus()
        self._typed.selectAll()

    def _start_way(self) -> None:
        way = self._way
        suited = self._columns_offered(way) if isinstance(way, Recipe) else []
        ids = [one.id for one in suited]
        wanted = (self._column.value, None if self._source is None else self._source.id, *ids)
        current = next((id for id in wanted if id in ids), None)
        self._column.offer([(one.name, one.id) for one in suited], current)
        self._form.setRowVisible(self._column, bool(suited))
        self._form.setRowVisible(self._formula, way is _Own.FORMULA)
        self._beside = self._table.columns
        self._start_details()

    def _start_details(self) -> None:
        way, choices, caption = self._way, {}, ""
        if isinstance(way, Recipe) and way.detail_caption:
            source = self._table.column(self._column.value)
            caption, choices = way.detail_caption(), way.choices(self._table, source)
            default = way.default(self._table, source)
            self._chosen.offer([(text, detail) for detail, text in choices.items()], default)
            self._typed.setText(default)
        for field, applies in ((self._chosen, bool(choices)), (self._typed, not choices)):
            label = self._form.labelForField(field)
            assert isinstance(label, Label)
            label.setText(caption)
            field.setAccessibleName(caption)
            self._form.setRowVisible(field, bool(caption) and applies)
        self._drafts = self._drafts[:1]
        self._form.setRowVisible(self._name, not (isinstance(way, Recipe) and way.makes_several))
        self._update()

    def _proposed(self) -> list[Draft]:
        """Raises InputError for a recipe's bad detail."""
        way, table = self._way, self._table
        if isinstance(way, Recipe):
            detail = self._chosen.value if self._typed.isHidden() else self._typed.text()
            return way.drafts(table, table.column(self._column.value), detail)
        formula = self._formula.formula if way is _Own.FORMULA else ""
        if self._editing is not None:
            return [Draft(self._editing.name, formula)]
        name = tidy(one_line(formula).replace("[", "").replace("]", ""))
        if not 0 < len(name) <= _LONGEST_NAME:
            name = column_edits.numbered_column(len(table.columns) + 1)
        return [Draft(recipes.free_name(table, name), formula)]

    def _update(self) -> None:
        """Preview what is typed, or say why it cannot be made."""
        results: list[Column] = []
        trouble, hint, fault, is_sound = "", "", None, False
        try:
            self._drafts = self._named(self._proposed())
            results, hint = self._previewed()
            if self._editing is None or self._drafts[0].name != self._editing.name:
                column_edits.new_name(self._table, self._drafts[0].name)
            is_sound = True
        except UnfinishedError as error:  # as every formula is for a while, so it is said quietly
            hint = error.cause if self._formula.formula.strip() else _EXAMPLES()
        except FormulaError as error:
            trouble, fault = error.cause, error.span
        except InputError as error:
            trouble = str(error)
        self._formula.mark(fault if self._way is _Own.FORMULA else None)
        self._trouble.say(trouble)
        self._hint.say("" if trouble else hint)
        self.go.setEnabled(is_sound)
        self.go.setText(self._go_text())
        self._show_rows(results)

    def _named(self, drafts: list[Draft]) -> list[Draft]:
        """With the name that is typed, if one is."""
        self._name.setPlaceholderText(drafts[0].name)
        typed = "" if self._name.isHidden() else tidy(self._name.text())
        return [drafts[0]._replace(name=typed)] if typed else drafts

    def _previewed(self) -> tuple[list[Column], str]:
        """The first rows of the new columns, and what there is to say of them."""
        if (way := self._way) is _Own.EMPTY:
            return [], ""
        editing_id = None if self._editing is None else self._editing.id
        found = {
            name: computed.preview(self._document, formula, editing_id)
            for name, formula in self._drafts
        }
        first = found[self._drafts[0].name]
        self._beside = first.sources[:_MOST_SOURCES_SHOWN]
        columns = [one.column.headed(name=name) for name, one in found.items()]
        if isinstance(way, Recipe) and way.makes_several:
            return columns, tr("The tree will use these, and ignore the list itself.")
        return columns, first.summary

    def _show_rows(self, results: list[Column]) -> None:
        shown, beside = [*self._beside, *results], len(self._beside)
        count = min(len(self._table), _ROWS_SHOWN)

        def cell(line: int, place: int) -> Cell:
            one = shown[place]
            tone, fill = ("muted", "") if place < beside else ("ink", "accent_wash")
            return Cell(one.shown(line), right=one.holds_amounts, tone=tone, fill=fill)

        def heading(one: Column) -> Heading:
            longest = max([one.name, *one.texts(slice(count))], key=len)
            width = min(int(cell_width(Cell(longest), self._rows.text_size)) + 6, 220)
            if len(results) == 1:  # its sources must leave it in view
                width = min(max(width, 100), 180 if one is results[0] else 360 // beside)
            return Heading(one.name, width, right=one.holds_amounts)

        self._rows.fill([*map(heading, shown)], count, cell)

    def _make(self) -> None:
        self._workspace.work_out(self._edit(), len(self._table) * len(self._drafts))


class GroupTarget(NewColumn):
    """Offered when a score for classes is chosen for a target of many numbers."""

    def __init__(self, parent: QWidget, workspace: Workspace, criterion: Criterion) -> None:
        target = workspace.document.table.target
        assert target is not None
        self._target, self._criterion = target, criterion
        super().__init__(parent, workspace, target.id)
        self.setWindowTitle(tr("Predict groups"))
        self._intro.say(
            tr(
                "{score} is a score for classes, and {column} has {count} different numbers. "
                "Cut them into groups, and the tree can predict the group.",
                score=criterion.caption,
                column=quoted(target.name),
                count=target.ordering.count,
            )
        )

    def _ways_offered(self) -> list[Recipe | _Own]:
        return [recipes.CUT, recipes.ABOVE]

    def _columns_offered(self, recipe: Recipe) -> list[Column]:
        return [self._target]

    def _go_text(self) -> str:
        return tr("Predict the groups")

    def _edit(self) -> Callable[[Document], Edit]:
        return partial(recipes.predict_groups, draft=self._drafts[0], criterion=self._criterion)

    def _other_buttons(self) -> list[Item]:
        if self._target.ordering.count > MAX_CLASSES:
            return []
        change = partial(tree_edits.change_setting, name="criterion", value=self._criterion)
        return [self._other_button(tr("Make each number a class"), "eachAClass", change)]


def _title(way: Recipe | _Own) -> str:
    return way.title() if isinstance(way, Recipe) else way.value()
