"""`make pictures`: the manual's pictures, taken from the real window.

`python -m tests.pictures journal marking` draws only those.
"""

import io
import os
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

os.environ["QT_QPA_PLATFORM"] = "offscreen"

from PIL import Image
from PySide6.QtCore import QBuffer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from core.evaluate.sampling import hold_out
from core.formats.samples import open_sample
from core.places import ROOT
from core.teach.lesson_file import built_in, load_lesson
from gui import app
from gui.marks.window import MarkingWindow
from tests.gui.lesson_scripts import ask_at_the_ring
from tests.gui.teacher import add_step, start_writing
from tests.gui.user import CTRL, Key, User
from tests.pupils import at_random

FOLDER = ROOT / "docs" / "pictures"


def frame(window):
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    window.grab().save(buffer, "PNG")
    return Image.open(io.BytesIO(buffer.data().data())).convert("RGB")


def relabelling(user):
    frames = [(frame(user.window), 1800)]

    def glide():
        if user.canvas.glide.state().name == "Running":
            for time in range(20, user.canvas.glide.duration(), 30):
                user.canvas.glide.setCurrentTime(time)
                frames.append((frame(user.window), 50))
        QTest.qWait(300)
        frames.append((frame(user.window), 3000))

    user.click_cell(user.grid, 5, "label")
    frames.append((frame(user.window), 700))
    for letter in "churn":
        user.type(letter)
        frames.append((frame(user.window), 160))
    user.press(Key.Key_Return)
    glide()
    user.press(Key.Key_Z, CTRL)
    glide()
    images = [image.quantize(255, Image.Quantize.FASTOCTREE) for image, _ in frames]
    images[0].save(
        FOLDER / "relabel.gif",
        save_all=True,
        append_images=images[1:],
        duration=[ms for _, ms in frames],
        loop=0,
    )


def splits(user):
    user.click_cell("candidateTable", 2, 0)
    user.click("showWorking")


def data(user):
    user.tab("Data")


def regions(user):
    user.tab("Regions")
    user.click_node(5)


def pooling(user):
    user.click_node(2)
    user.click_node(3, CTRL)


def by_hand(user):
    user.menu("Lessons", "1.")
    user.click("stepSkip")
    ask_at_the_ring(user, "lays eggs")
    user.click("stepNext")
    user.click_node(2)
    user.press(Key.Key_U, CTRL)
    user.choose("askColumn", "legs")
    user.choose("askComparison", "is more than")
    user.fill("askValue", "1", enter=False)


def overfitting(user):
    user.tab("Test", "Tree size")


def costs(user):
    user.tab("Test", "Costs")
    user.choose("holdOut", "30%")
    user.fill("falseNegativeCost", "5")
    user.find("falseNegativeCost").clearFocus()  # or the cursor covers the 5


def forest(user):
    user.tab("Forest")
    user.workspace.apply(hold_out(user.workspace.document, 0.3, 1))
    user.come_to_rest()
    user.click("usePlottedColumns")
    user.come_to_rest()
    user.window.commands["findDisputed"].trigger()


def journal(user):
    user.menu("Lessons", "3.")
    for attempts in (["4/9"], ["0.16", "4/15"], ["0.3"]):
        for attempt in attempts:
            user.answer(attempt)
        user.click("stepNext" if user.find("stepNext").isVisible() else "stepSkip")
    user.click("leaveLesson")
    user.press(Key.Key_J, CTRL)
    user.type("Two questions tie, and the earlier column wins.")
    user.tab("Tree")
    user.edit(5, "label", "churn")
    user.press(Key.Key_J, CTRL)
    user.type("One row was enough to break the tie.")


def present(user):
    user.press(Key.Key_F5)
    user.window.resize(1366, 768)  # the offscreen platform's screen is a small square
    user.window.presenter.restyle()
    user.tab("Leaves")
    user.press(Key.Key_Space)


def export(user):
    user.choose("depthChoice", "2")
    user.click("exportButton")
    user.tab("Exercise")
    dialog = user.find("exportDialog")
    dialog.resize(1120, 630)  # as on a laptop's screen
    return dialog


def lesson(user):
    user.menu("Lessons", "3.")
    user.answer("4/9")
    user.click("stepNext")
    user.answer("0.16")


def editor(user):
    start_writing(user, "Who leaves?")
    user.click_node(2)
    add_step(user, "A mixed node", "Three customers visit rarely.", "A node's impurity")


def marking(user):
    third = load_lesson(built_in()["How the first question is chosen"])
    with tempfile.TemporaryDirectory() as folder:
        for seed in range(1, 15):
            pupil = at_random(third, f"Pupil {seed}", seed)
            pupil.saves(Path(folder, f"{seed}.pdf"))
        window = MarkingWindow(user.window, user.workspace.jobs, Path(folder))
        window.show()
        user.settle()
    user.click_cell("marksTable", 7, 3)
    return window


# Each sets a new window up on its sample, and returns the dialog if that is the picture.
STILLS = {
    data: "class_survey",
    splits: "churn",
    regions: "penguins",
    pooling: "pooling",
    by_hand: "churn",
    overfitting: "simulated",
    costs: "credit",
    forest: "penguins",
    journal: "churn",
    present: "churn",
    export: "penguins",
    lesson: "churn",
    editor: "churn",
    marking: "churn",
}


@contextmanager
def user_of(sample):
    """In a window that remembers nothing of the one before."""
    with tempfile.TemporaryDirectory() as home:
        os.environ["XDG_STATE_HOME"] = os.environ["XDG_CONFIG_HOME"] = home
        app.application()
        user = User(app.new_window(open_sample(sample)))
        yield user
        user.window.shut_down()
        for window in QApplication.topLevelWidgets():
            window.hide()


def main(wanted):
    if not wanted or "relabel" in wanted:
        with user_of("churn") as user:
            relabelling(user)
    for set_up, sample in STILLS.items():
        name = set_up.__name__.replace("_", "-")
        if not wanted or name in wanted:
            with user_of(sample) as user:
                window = set_up(user) or user.window
                user.come_to_rest()
                frame(window).save(FOLDER / f"{name}.png", optimize=True)


if __name__ == "__main__":
    main(sys.argv[1:])
