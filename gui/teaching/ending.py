"""What a lesson's card shows after its last step: the score, and where to go from here."""

from PySide6.QtWidgets import QWidget

from core.language import tr
from core.teach import tracks
from core.teach.activities import LessonActivity
from gui.frame.actions import Actions
from gui.teaching.reply import WideButton
from gui.widgets.controls import STRETCH, Button, column, named, row
from gui.widgets.text import Paragraph


class Ending(QWidget):
    """It offers the next lesson of the track, if there is one."""

    def __init__(self, actions: Actions) -> None:
        super().__init__()
        self._actions = actions
        self._score = named(Paragraph(role="large"), "lessonScore")
        self._details = Paragraph()
        self.onward: WideButton | None = None
        ways_on = row(
            Button(tr("Hand in…"), actions.runner("handIn"), "link", "endHandIn"),
            STRETCH,
            Button(tr("All lessons…"), actions.runner("lessons"), "link", "endLessons"),
        )
        self._column = column(self._score, self._details, 2, ways_on)
        self.setLayout(self._column)

    def sum_up(self, activity: LessonActivity) -> None:
        """Call as the lesson ends."""
        score = activity.score
        self._score.say(tracks.score_text(score) if score.out_of else "")
        self._details.say(tracks.about_the_score(score))
        if self.onward is not None:
            self.onward.hide()
            self.onward.deleteLater()
        self.onward = None
        if following := tracks.following(activity.lesson.id):
            self.onward = WideButton(
                tr("Next lesson: {title}", title=following.title),
                self._actions.runner(f"lesson:{following.number}"),
                "nextLesson",
                "primary",
            )
            self._column.insertWidget(3, self.onward)
