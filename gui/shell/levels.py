"""Which level is in force: the user's own, or for a while a lesson's."""

from functools import partial

from core.explain.level import Level
from core.workspace.workspace import Workspace
from gui import preferences
from gui.frame.actions import Actions, Command
from gui.frame.sections import Section


class Levels:
    """Only the user's own choice is remembered."""

    def __init__(self, workspace: Workspace, actions: Actions) -> None:
        self._workspace = workspace
        self._usual = workspace.level  # which `lend_full` goes back to
        for level in Level:
            actions.add(
                Command(
                    f"level:{level}",
                    level.caption,
                    partial(self._choose, level),
                    Section.LEVEL,
                    checked=partial(lambda own: workspace.level is own, level),
                )
            )

    def follow_lesson(self, level: Level | None) -> None:
        """Use the level that a lesson sets or, with None, the user's own again."""
        self._usual = level or preferences.level()
        self._use(self._usual)

    def lend_full(self, *, is_needed: bool) -> None:
        """For a step of a lesson that points at something which Simple leaves out."""
        self._use(Level.FULL if is_needed else self._usual)

    def _choose(self, level: Level) -> None:
        preferences.set_level(level)
        self.follow_lesson(None)

    def _use(self, level: Level) -> None:
        if level is not self._workspace.level:
            self._workspace.set_level(level)
