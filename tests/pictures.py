"""`make pictures`: the manual's pictures, taken from the real window."""

import io
import os
import tempfile

os.environ["QT_QPA_PLATFORM"] = "offscreen"
os.environ["XDG_STATE_HOME"] = os.environ["XDG_CONFIG_HOME"] = tempfile.mkdtemp()

from PIL import Image
from PySide6.QtCore import QBuffer
from PySide6.QtTest import QTest

from core.evaluate.sampling import hold_out
from core.formats.samples import open_sample
from core.places import ROOT
from gui import app
from tests.gui.lesson_scripts import ask_at_the_ring
from tests.gui.user import CTRL, Key, User

FOLDER = ROOT / "docs" / "pictures"


def frame(user):
    buffer = QBuffer()
    buffer.open(QBuffer.OpenModeFlag.WriteOnly)
    user.window.grab().save(buffer, "PNG")
    return Image.open(io.BytesIO(buffer.data().data())).convert("RGB")


def still(user, name):
    QTest.qWait(500)
    user.settle()
    frame(user).save(FOLDER / f"{name}.png", optimize=True)


def relabelling(user):
    frames = [(frame(user), 1800)]

    def glide():
        if user.canvas.glide.state().name == "Running":
            for time in range(20, user.canvas.glide.duration(), 30):
                user.canvas.glide.setCurrentTime(time)
                frames.append((frame(user), 50))
        QTest.qWait(300)
        frames.append((frame(user), 3000))

    user.click_cell(user.grid, 5, "label")
    frames.append((frame(user), 700))
    for letter in "churn":
        user.type(letter)
        frames.append((frame(user), 160))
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


def main():
    app.application()
    user = User(app.new_window(open_sample("churn")))

    def sample(name):
        user.workspace.open(open_sample(name))

    relabelling(user)
    sample("churn")
    user.click_cell("candidateTable", 2, 0)
    user.click("showWorking")
    still(user, "splits")
    sample("penguins")
    user.tab("Data")
    still(user, "data")
    user.tab("Tree", "Regions")
    user.click_node(5)
    still(user, "regions")
    sample("pooling")
    user.tab("Splits")
    user.click_node(2)
    user.click_node(3, CTRL)
    still(user, "pooling")
    sample("credit")
    user.tab("Test", "Costs")
    user.choose("holdOut", "30%")
    user.fill("falseNegativeCost", "5")
    still(user, "costs")
    sample("penguins")
    user.tab("Forest")
    user.workspace.apply(hold_out(user.workspace.document, 0.3, 1))
    user.come_to_rest()
    user.click("usePlottedColumns")
    user.come_to_rest()
    user.window.commands["findDisputed"].trigger()
    still(user, "forest")
    sample("simulated")
    user.tab("Test", "Tree size")
    still(user, "overfitting")
    user.tab("Splits")
    user.menu("Lessons", "1.")
    user.click("stepSkip")
    ask_at_the_ring(user, "lays eggs")
    user.click("stepNext")
    user.click_node(2)
    user.press(Key.Key_U, CTRL)
    user.choose("askColumn", "legs")
    user.choose("askComparison", "is more than")
    user.fill("askValue", "1", enter=False)
    still(user, "by-hand")
    user.press(Key.Key_Escape)
    user.menu("Lessons", "3.")
    user.click("stepSkip")
    user.fill("answer", "4/9")
    still(user, "lesson")
    user.window.shut_down()
    user.window.autosave.clean_up()


if __name__ == "__main__":
    main()
