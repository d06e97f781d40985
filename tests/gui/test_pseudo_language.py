"""The window and the papers, in a longer language: nothing stays English, and nothing is cut."""

import re
from dataclasses import replace

import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QApplication, QDialog

from core.document.records import ForestSettings
from core.document.tree_edits import change_setting
from core.formats.samples import open_sample
from core.progress import Progress
from core.teach import practice
from core.teach.hand_in import HandIn
from core.teach.kinds import ASK_KINDS, GOALS
from core.teach.lesson_file import built_in
from core.teach.worksheet import worksheet
from core.tree.methods import Method
from gui.export import images, papers
from gui.export.tree_picture import tree_picture
from gui.journal.handing_in import save_hand_in
from tests import pseudo
from tests.gui.seeing import every_text
from tests.gui.touring import every_page
from tests.gui.user import CTRL, SHIFT, Key

ROW_LETTERS = re.compile(r"\b[A-I]+\b")  # the churn table's names, run together
SAMPLES = ["churn", "penguins", "auto_mpg", "play_tennis", "service_requests", "simulated"]


@pytest.fixture(autouse=True)
def _pseudo_language():
    with pseudo.speaking_it():
        yield


class Reader:
    """Gathers what is on show, each time that it is called."""

    def __init__(self, user):
        self._user, self.texts, self.allowed = user, set(), set()

    def __call__(self, window=None):
        self._user.come_to_rest()
        self.texts |= every_text(window or self._user.window)
        self.allowed |= pseudo.words_of(self._user.workspace.document)

    @property
    def english(self):
        texts = {ROW_LETTERS.sub("", text) for text in self.texts}
        return "\n".join(pseudo.untranslated(texts, self.allowed))


def run(user, command):
    user.window.commands[command].trigger()
    user.settle()


@pytest.mark.parametrize("sample", SAMPLES)
def test_every_page(sight, launch, sample):
    user, faults = launch(open_sample(sample)), set()
    read = Reader(user)
    user.window.resize(1366, 720)
    for page in every_page(user):
        read()
        faults |= {f"{page}: {fault}" for fault in sight.faults(user.window)}
    assert not read.english, read.english
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("sample", ["churn", "auto_mpg"])
def test_every_page_after_some_work(launch, sample):
    user = launch(open_sample(sample))
    read = Reader(user)
    user.click_cell(user.grid, 2, 1)
    read()
    user.press(Key.Key_Delete)
    read()
    user.type("x")
    user.press(Key.Key_Return)
    read()
    user.press(Key.Key_Escape)
    for command in ("keepTree",):
        run(user, command)
    user.click_node(2)
    user.click_node(3, CTRL)
    read()
    user.click_node(len(user.canvas.drawing.placed))
    for _ in every_page(user):
        read()
    assert not read.english, read.english


@pytest.mark.parametrize(
    "command",
    ["keys", "about", "worksheet", "export", "pins", "beforeAfter", "compare", "addColumn"],
)
def test_dialogs(user, command):
    read = Reader(user)
    run(user, "makeLeaf")  # so that there is a pin to list, and an edit to compare
    run(user, command)
    (dialog,) = (one for one in user.window.findChildren(QDialog) if one.isVisible())
    read(dialog)
    dialog.reject()
    assert not read.english, read.english


def test_methods_limits_and_why_they_differ(sight, launch):
    user = launch(open_sample("penguins"))
    user.window.resize(1366, 720)
    read, faults = Reader(user), []
    for method in (Method.RPART, Method.R_TREE, Method.ID3, Method.J48):
        run(user, "growLike")
        user.click(f"like:{method}")
        read()
        faults += sight.faults(user.window)
        run(user, "whyDifferent")
        dialog = user.find("sideBySide")
        read(dialog)
        assert dialog.height() <= 720 and user.find("treeAfter").height() > 150
        dialog.reject()
        user.activate()
    user.workspace.attempt(change_setting, "max_leaves", 4)
    for command in ("growLike", "limits"):
        run(user, command)
        popup = QApplication.activePopupWidget()
        read(popup)
        faults += sight.faults(popup)
        assert user.window.geometry().contains(popup.geometry())
        popup.close()
    assert not read.english, read.english
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("command", ["newTable", "newCounts"])
def test_starting_from_nothing(user, command):
    read = Reader(user)
    run(user, command)
    read()
    assert not read.english, read.english


@pytest.mark.parametrize(("sample", "depth"), [("iris", None), ("iris", 2), ("auto_mpg", 2)])
def test_the_forest_s_trees(sight, launch, sample, depth):
    user = launch(replace(open_sample(sample), forest=ForestSettings(8, max_depth=depth)))
    user.window.resize(1366, 720)
    read, faults = Reader(user), []
    for command in ("showForest", "findDisputed", "findDisagreement", "openTree", "backToForest"):
        run(user, command)
        user.come_to_rest()
        read()
        faults += sight.faults(user.window)
    user.click("forestTryCase")
    read()
    run(user, "show:importancePage")
    user.find("importanceModel").setCurrentIndex(1)
    user.come_to_rest()
    read()
    assert not read.english, read.english
    assert not faults, "\n".join(faults)


def test_presenting(user):
    read = Reader(user)
    user.press(Key.Key_F5)
    for key, held in ((Key.Key_H, CTRL | SHIFT), (Key.Key_L, CTRL | SHIFT), (Key.Key_3, CTRL)):
        user.press(key, held)
        read()
    assert not read.english, read.english


@pytest.mark.parametrize("number", range(1, len(built_in()) + 1))
def test_lessons(user, number):
    read = Reader(user)
    run(user, f"lesson:{number}")
    while not user.find("coach").activity.is_finished:
        read()
        user.click("stepNext" if user.find("stepNext").isVisible() else "stepSkip")
    read()
    user.click("endLessons")
    read()
    assert not read.english, read.english


def test_writing_a_lesson(sight, launch):
    user = launch()
    user.window.resize(1366, 720)
    read, faults = Reader(user), set()
    for command in ("writeLesson", "addStep", "addStep", "makeLeaf"):
        run(user, command)
        read()
    user.click("stepMore")
    for key in GOALS.values():
        user.click("addGoal")
        user.pick(key.caption()[:45])  # a menu elides the longest
    for kind in ASK_KINDS.values():
        user.choose("askKind", kind.caption())
        read.texts |= every_text(user.find("lessonEditor"))
        faults |= {*sight.faults(user.find("lessonEditor"))}
        form = user.find("askKind").parentWidget()
        assert form.minimumSizeHint().width() <= form.width()
    assert not read.english, read.english
    assert not faults, "\n".join(faults)


@pytest.mark.parametrize("sample", ["penguins", "auto_mpg"])
def test_practice_and_the_papers(launch, tmp_path, sample):
    user = launch(open_sample(sample))
    read = Reader(user)
    run(user, "keepTree")
    run(user, "practise")
    for _ in practice.KINDS:
        user.find("coach").activity.answer("7")
        read()
        user.click("stepNext" if user.find("stepNext").isVisible() else "stepSkip")
    user.click("leaveLesson")
    grown = user.workspace.fit
    images.save(tree_picture(grown), tmp_path / "tree.pdf")
    papers.save_worksheet(worksheet(grown, 2, 1), tmp_path / "sheet.pdf", "a4")
    save_hand_in(HandIn(user.workspace.document, grown), tmp_path / "in.pdf", "a4", Progress())
    pages = [page for path in tmp_path.glob("*.pdf") for page in PdfReader(path).pages]
    assert len(pages) > 4
    read.texts |= {line for page in pages for line in page.extract_text().splitlines()}
    assert not read.english, read.english
