"""The lessons at a glance: two courses, with a tick for each lesson that is finished."""

from functools import partial

from PySide6.QtWidgets import QLayout, QWidget

from core.document.document import Notebook
from core.language import tr
from core.teach import tracks
from gui.dialogs.dialog import MARGINS, Dialog
from gui.frame.actions import Actions
from gui.teaching.reply import WideButton
from gui.theme import px
from gui.widgets.controls import STRETCH, Button, column, row
from gui.widgets.text import Paragraph

_OTHER_WAYS = ("openLesson", "practise")


class LessonGallery(Dialog):
    """Each button closes it, and runs a command."""

    def __init__(self, parent: QWidget, actions: Actions, notebook: Notebook) -> None:
        super().__init__(parent, tr("Lessons"), "lessonGallery")
        self._actions, self._notebook = actions, notebook
        self._lessons = {one: self._button(one) for one in tracks.listings()}
        links = (
            Button(actions.commands[name].text, partial(self._run, name), "link", f"gallery:{name}")
            for name in _OTHER_WAYS
            if actions.can(name)
        )
        close = Button(tr("Close"), self.reject, "", "closeGallery")
        courses = row(gap=20)
        for track in tracks.TRACKS:
            courses.addLayout(self._track(track), 1)
        layout = column(courses, row(*links, STRETCH, close), gap=16, margins=MARGINS)
        self.setLayout(layout)
        self.resize(px(780), layout.totalHeightForWidth(px(780)))
        due = (button for one, button in self._lessons.items() if not one.is_finished(notebook))
        next(due, self).setFocus()

    def _track(self, track: str) -> QLayout:
        own = (button for one, button in self._lessons.items() if one.track == track)
        return column(Paragraph(tracks.TRACKS[track](), "title"), 2, *own, STRETCH)

    def _button(self, lesson: tracks.Listing) -> WideButton:
        name = f"lesson:{lesson.number}"
        button = WideButton(self._actions.commands[name].text, partial(self._run, name), name)
        outcome = "right" if lesson.is_finished(self._notebook) else ""
        button.mark(outcome, lesson.standing(self._notebook))
        button.setMinimumHeight(px(44))
        return button

    def _run(self, command: str) -> None:
        run = self._actions.runner(command)
        self.accept()
        run()
