import gc
import threading
from dataclasses import dataclass, field

import pytest
import shiboken6
from PySide6.QtCore import QEvent
from PySide6.QtWidgets import QApplication, QFileDialog, QInputDialog, QMessageBox

from core.formats.samples import open_sample
from core.language import language_of, use_language
from gui import app
from tests.gui.seeing import Sight
from tests.gui.user import User


@dataclass
class Replies:
    """What the user will say in the system's own dialogs, and what they were asked."""

    file: object = ""
    text: str = ""
    button: QMessageBox.StandardButton = QMessageBox.StandardButton.Discard
    questions: list = field(default_factory=list)


@pytest.fixture(autouse=True)
def english_system(monkeypatch):
    """Whatever the developer's is. On Windows and macOS no variable can set it."""
    monkeypatch.setattr(app, "system_language", lambda: "en")


@pytest.fixture
def replies(monkeypatch):
    replies = Replies()

    def question(parent, title, text, *_):
        replies.questions.append(text)
        return replies.button

    for name in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, name, lambda *_: (str(replies.file), ""))
    monkeypatch.setattr(QFileDialog, "getExistingDirectory", lambda *_: str(replies.file))
    monkeypatch.setattr(QInputDialog, "getText", lambda *_, **__: (replies.text, True))
    monkeypatch.setattr(QMessageBox, "question", question)
    return replies


def is_undressed(window):
    return window.isVisible() and window.parentWidget() is None and not window.styleSheet()


@pytest.fixture
def launch(qtbot, replies):
    """Opens windows. Afterwards they must all close, and leave no widget or thread behind."""

    gc.freeze()  # or each of the collections below would walk every module and earlier test

    def launch(document=None):
        app.application()
        return User(app.new_window(document or open_sample("churn")))

    yield launch
    replies.button = QMessageBox.StandardButton.Discard
    windows = QApplication.topLevelWidgets()
    bare = [one.objectName() for one in windows if is_undressed(one)]
    for widget in windows:
        widget.close()
    windows = widget = None
    use_language(language_of("en"))  # whatever was chosen in a window
    QApplication.clipboard().clear()
    for _ in range(2):
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        gc.collect()
    assert [type(one).__name__ for one in QApplication.allWidgets() if shiboken6.isValid(one)] == []
    assert [thread.name for thread in threading.enumerate() if thread.name.startswith("work")] == []
    assert bare == []


@pytest.fixture
def sight():
    """Ask for it before `launch` or `user`."""
    with Sight().watching() as watching:
        yield watching


@pytest.fixture
def user(launch):
    return launch()


@pytest.fixture
def speak(qapp):
    """Chooses the language, and afterwards goes back to English. Ask for it first."""

    def speak(code):
        use_language(language_of(code))
        app.application()

    yield speak
    speak("en")
