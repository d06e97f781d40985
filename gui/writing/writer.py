"""Starting, opening, saving, trying and closing the lesson that is being written."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from pathlib import Path

from PySide6.QtWidgets import QMenu, QWidget

from core.language import tr
from core.progress import Progress
from core.teach.authoring.desk import Desk
from core.teach.authoring.draft import Draft
from core.teach.authoring.rehearsal import first_trouble
from core.teach.authoring.set_ups import note_on_left_out
from core.teach.lesson_file import SUFFIX, Lesson, built_in
from core.words import quoted, sentences
from core.workspace.changes import Change
from core.workspace.jobs import Latest
from core.workspace.workspace import Workspace
from gui.dialogs.lesson_chooser import choose_lesson
from gui.export.saving import ask_where
from gui.frame.actions import Actions, Command
from gui.frame.sections import Section
from gui.widgets.controls import ask_to_save, offer
from gui.writing.editor import LessonEditor


class Writer:
    """`make_room` ends any lesson that is being done, and `try_out` runs one from a given step."""

    def __init__(
        self,
        window: QWidget,
        workspace: Workspace,
        actions: Actions,
        editor: LessonEditor,
        make_room: Callable[[], None],
        try_out: Callable[[Lesson, int], None],
    ) -> None:
        self._window, self._workspace, self._editor = window, workspace, editor
        self._make_room, self._try_out = make_room, try_out
        self._opening = Latest(workspace.jobs, tr("Opening the lesson"))
        self._saving: dict[Path, Latest] = {}  # so that an older save never lands last

        def has_steps() -> object:
            return editor.desk and editor.desk.step

        actions.add_list(Section.COPIES, self._list_built_in)
        actions.add(
            Command("writeLesson", tr("Write a lesson"), self._start, Section.WRITING),
            Command("editLesson", tr("Edit a lesson file…"), self._choose, Section.WRITING),
            Command(
                "tryLesson", tr("Try it as a pupil"), self._try, Section.DRAFT, enabled=has_steps
            ),
            Command(
                "saveLesson", tr("Save the lesson"), self.save, Section.DRAFT, enabled=has_steps
            ),
            Command(
                "saveLessonAs",
                tr("Save as another lesson…"),
                partial(self.save, as_new=True),
                Section.DRAFT,
                enabled=has_steps,
            ),
            Command(
                "closeLesson",
                tr("Close the editor"),
                partial(self.when_safe, self._close),
                Section.DRAFT,
                enabled=lambda: editor.desk,
            ),
        )

    def begin(self, desk: Desk, then: Callable[[], None] = lambda: None) -> None:
        """Put this in the editor, once the user agrees to lose any draft that is there."""

        def replace_draft() -> None:
            self._workspace.keep_typing()
            self._make_room()
            self._editor.begin(desk)
            self._editor.edited.emit()
            then()

        self.when_safe(replace_draft)

    def edit(self, path: Path) -> None:
        """Save never writes over a TOML file, whose comments would be lost."""
        own = path.resolve() if path.suffix.lower() == SUFFIX else None
        self._opening.run(partial(Draft.load, path), lambda draft: self.begin(Desk(draft, own)))

    def when_safe(self, proceed: Callable[[], None]) -> None:
        """Go on at once, after saving the draft, or not at all."""
        desk = self._editor.desk
        if desk is None or not desk.is_unsaved:
            proceed()
            return
        question = tr("Save the lesson {title} first?", title=quoted(desk.draft.full_title))
        save = partial(self.save, then=lambda: self.when_safe(proceed))  # edits may come meanwhile
        ask_to_save(self._window, question, save, proceed)

    def save(self, as_new: bool = False, then: Callable[[], None] = lambda: None) -> None:
        """Finished or not. `then` is called only if the file is written."""
        if (desk := self._editor.desk) is None:
            return
        path = None if as_new else desk.path
        path = path or ask_where(
            self._window, desk.draft.full_title, {SUFFIX: tr("Leafwise lesson")}
        )
        if path is None:
            return
        workspace, draft, path = self._workspace, desk.draft, path.resolve()
        lesson_id = desk.id_for(path)

        def write(progress: Progress) -> tuple[int, str] | None:
            trouble = first_trouble(draft, progress)
            replace(draft, id=lesson_id).save(path, progress)
            return trouble

        def saved(trouble: tuple[int, str] | None) -> None:
            desk.mark_saved(draft, path, lesson_id)
            self._editor.refresh(Change.FIT)
            self._editor.edited.emit()
            news = tr("Saved {file}.", file=path)
            if trouble:
                workspace.say(sentences(news, _not_ready(*trouble)))
            else:
                workspace.announce(sentences(news, note_on_left_out(draft.left_out)))
            then()

        saving = Latest(workspace.jobs, tr("Saving"), writes_file=True)
        self._saving.setdefault(path, saving).run(write, saved)

    def _start(self) -> None:
        self.begin(Desk(Draft()))

    def _close(self) -> None:
        self._editor.end()
        self._editor.edited.emit()

    def _choose(self) -> None:
        if path := choose_lesson(self._window):
            self.edit(path)

    def _list_built_in(self, menu: QMenu) -> None:
        for title, path in built_in().items():
            offer(menu, title, partial(self.edit, path))

    def _try(self) -> None:
        if (desk := self._editor.desk) is None:
            return
        draft, place = desk.draft, desk.place

        def make(progress: Progress) -> Lesson | tuple[int, str]:
            return draft.flaw or draft.lesson(progress)

        def made(result: Lesson | tuple[int, str]) -> None:
            if isinstance(result, Lesson):
                self._try_out(result, place)
            elif self._editor.desk is desk:
                self._editor.turn_to(result[0])
                self._workspace.say(_not_ready(*result))

        self._opening.run(make, made)


def _not_ready(place: int, cause: str) -> str:
    return sentences(tr("Step {number} is not ready for pupils.", number=place + 1), cause)
