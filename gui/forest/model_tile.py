"""A model's name and score, over its plot."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QSizePolicy

from core.explain.cards import ColourKey
from core.explain.regions import Plane
from gui.canvas.legend import Legend
from gui.forest.model_plot import ModelPlot
from gui.theme import px
from gui.widgets.controls import column
from gui.widgets.text import Label, Paragraph, width_of
from gui.widgets.tile import Tile


class ModelTile(Tile):
    """Enlarged, it is apart from the key and the note, and so it takes them along."""

    def __init__(self, name: str, plot: ModelPlot) -> None:
        self.plot, self._score = plot, Label(role="muted")
        self._alone = Paragraph(role="large")  # the score, where there is no plot
        self._alone.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._score_under = Paragraph(role="muted")  # where there is no room beside the name
        self._legend, self._note = Legend(), Paragraph(role="small")
        self._note_text, self._is_enlarged = "", False
        plot.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        plot.enlarged_in = self
        body = column(self._score_under, plot, self._alone, gap=0)
        super().__init__(name, "", body, self._legend, self._note, grow=body, tools=[self._score])
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._legend.hide()

    def has_room_for(self, title: str, score: str) -> bool:
        """On one line, beside the Enlarge button."""
        return width_of(title, px(13), True) + width_of(score, px(13)) + px(30) + 36 <= self.width()

    def show_model(
        self,
        title: str,
        score: str,
        plane: Plane | None,
        key: ColourKey,
        note: str,
        *,
        is_roomy: bool,
    ) -> None:
        """Without a plane, the score stands alone."""
        self.heading.say(title)
        self._score.setText(score if plane else "")
        self._score.setVisible(is_roomy)
        self._score_under.say("" if is_roomy else self._score.text())
        self._alone.say("" if plane else score)
        self.plot.setVisible(plane is not None)
        if plane is None:
            self.plot.plane = None
        elif plane is not self.plot.plane:
            self.plot.show_plane(plane)
        self.plot.setAccessibleName(f"{title} · {score}")
        self.plot.setAccessibleDescription(note)
        self._legend.show_key(key)
        self._note_text = note
        self._show_captions()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ParentChange and (parent := self.parentWidget()):
            self._is_enlarged = parent.objectName() == "spotlight"
            self._show_captions()
        return super().event(event)

    def _show_captions(self) -> None:
        self._legend.setFixedHeight(px(24))
        self._legend.setVisible(self._is_enlarged and not self.plot.isHidden())
        self._note.say(self._note_text if self._is_enlarged else "")
