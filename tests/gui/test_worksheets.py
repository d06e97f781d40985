"""The worksheet dialog, the command, and the pages that they make."""

import re

import pytest
from pypdf import PdfReader
from PySide6.QtWidgets import QApplication, QCheckBox

import main
from core.explain.level import Level
from core.fit import fit
from core.formats.samples import open_sample
from core.progress import Progress
from core.teach.worksheet import Plan, worksheet
from gui import preferences
from gui.export import images, papers
from tests.gui.test_simple_level import JARGON, jargon_in
from tests.tables import diary, document_of


def pages_of(path):
    return [" ".join(page.extract_text().split()) for page in PdfReader(path).pages]


def opened(user):
    user.menu("Lessons", "Make a worksheet")
    user.settle()
    return QApplication.activeModalWidget()


def topics(dialog):
    names = (tick.objectName() for tick in dialog.findChildren(QCheckBox))
    return [name.removeprefix("topic:") for name in names if name.startswith("topic:")]


def keep_only(user, dialog, *kept):
    for name in topics(dialog):
        if name not in kept:
            user.click(f"topic:{name}")


def test_the_dialog_saves_what_it_previews_and_what_the_command_makes(
    sight, launch, replies, tmp_path
):
    user = launch(open_sample("penguins"))
    dialog = opened(user)
    assert user.find("questions").value() == len(topics(dialog)) == 10 and not sight.faults(dialog)
    keep_only(user, dialog, "cases", "costs")
    assert user.find("questions").value() == 2
    user.fill("questions", "3", enter=False)
    user.find("worksheetSeed").setValue(7)
    user.click("worksheetCards")
    user.choose("paper", "Letter")
    shown = user.find("worksheetPreview").pages
    assert user.text("worksheetNote").startswith(f"{len(shown)} pages.")
    user.choose("worksheetShown", "Key")
    key = user.find("worksheetPreview").pages
    assert key[0].title == "Key: Palmer penguins"
    replies.file = tmp_path / "sheet.pdf"
    user.click("go")
    assert b"/MediaBox [0 0 612" in replies.file.read_bytes()
    assert "sheet-key.pdf beside it" in user.workspace.message
    saved = pages_of(replies.file)
    assert (len(saved), len(pages_of(tmp_path / "sheet-key.pdf"))) == (len(shown), len(key))
    assert "".join(saved).count("Question ") == 3 and saved[-1].startswith("Cards:")
    options = ["--topics=Costs,cases", "--questions=3", "--seed=7", "--cards", "--paper=letter"]
    assert main.main(["worksheet", "sample:penguins", "-o", str(tmp_path / "c.pdf"), *options]) == 0
    assert pages_of(tmp_path / "c.pdf") == saved


def test_with_no_topic_there_is_nothing_to_save(launch):
    user = launch(open_sample("auto_mpg"))
    dialog = opened(user)
    assert not {"costs", "confusion", "probabilities"} & {*topics(dialog)}
    keep_only(user, dialog)
    assert user.text("worksheetNote") == "Choose at least one topic."
    assert not user.find("go").isEnabled() and not user.find("worksheetPreview").pages
    user.click("topic:draw")
    assert user.find("go").isEnabled() and len(user.find("worksheetPreview").pages) == 1


def test_closing_the_dialog_cancels_its_preview(user):
    user.window.commands["worksheet"].trigger()
    user.wait_until(QApplication.activeModalWidget)
    (making,) = user.workspace.jobs.running
    QApplication.activeModalWidget().reject()
    assert making.cancelled
    user.settle()
    assert not user.workspace.jobs.running


def test_the_simple_level_has_worksheets_with_no_jargon(launch, replies, tmp_path):
    preferences.set_level(Level.SIMPLE)
    user = launch(open_sample("credit"))
    dialog = opened(user)
    assert topics(dialog) == ["cases", "fill", "confusion", "costs", "best", "draw"]
    assert not jargon_in(user, dialog)
    replies.file = tmp_path / "sheet.pdf"
    user.click("go")
    for name in ("sheet", "sheet-key"):
        text = " ".join(pages_of(tmp_path / f"{name}.pdf"))
        assert "Question 6" in text and not JARGON.search(text)


def test_users_text_stays_text(user, tmp_path):
    awkward = {"<b>x</b> {0} %s": [1, 2, 3, 4, 5, 6, 7, 8], "a&amp;b": ["<i>", "{y}"] * 4}
    grown = fit(document_of(awkward | {"{target}": ["<u>"] * 3 + ["%d"] * 4 + ["<u>"]}))
    papers.save_worksheet(worksheet(grown, 1, 1), tmp_path / "sheet.pdf", "a4")
    for name in ("sheet", "sheet-key"):
        text = re.sub(r"\s", "", "".join(pages_of(tmp_path / f"{name}.pdf")))
        assert all(one in text for one in ("<b>x</b>{0}%s", "a&amp;b", "{target}", "<u>", "%d"))


def wordy():
    names = [f"How often, in an ordinary week at school, do you do thing {n}?" for n in range(5)]
    values = [
        "Hardly ever, or not at all",
        "Most days, unless I forget",
        "Whenever I am reminded to",
    ]
    columns = {
        name: [values[row // (n + 1) % 3] for row in range(20)] for n, name in enumerate(names)
    }
    return document_of(columns | {"Tired?": [values[row % 7 % 2] for row in range(20)]})


@pytest.mark.parametrize("table", ["auto_mpg", "credit", diary, wordy])
def test_nothing_runs_into_a_margin_and_no_question_is_parted(user, tmp_path, table):
    document = open_sample(table) if isinstance(table, str) else table()
    made = worksheet(fit(document), 1, 1, plan=Plan(cards=True))
    for paper in (made.questions, made.key):
        for page in papers.pages(paper, "letter", Progress()):
            image = images.bitmap(page, 1)
            width, height = image.width(), image.height()
            margins = [(0, 0, 50, height), (width - 50, 0, 50, height), (0, height - 54, width, 6)]
            for margin in (image.copy(*box) for box in margins):
                white = margin.copy()
                white.fill("white")
                assert margin == white
    papers.save_worksheet(made, tmp_path / "sheet.pdf", "letter")
    later = pages_of(tmp_path / "sheet.pdf")[1:]
    before_cards = later[: [page.startswith("Cards:") for page in later].index(True)]
    assert before_cards and all(page.startswith("Question ") for page in before_cards)


def test_the_first_trees_branches_are_no_hairlines(user, tmp_path):
    plan = Plan(topics=("cases",), cards=False, level=Level.SIMPLE)
    papers.save_worksheet(worksheet(user.workspace.fit, 1, 1, plan=plan), tmp_path / "s.pdf", "a4")
    (page,) = PdfReader(tmp_path / "s.pdf").pages
    assert page.get_contents().get_data().count(b" c\nS") == len(user.workspace.fit.tree) - 1
