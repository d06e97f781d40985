"""What the manual shows must work."""

import re
import shlex

import pytest

from core.fit import fit
from core.places import ROOT
from core.teach.asking import KINDS, exercise_for
from core.teach.goals import GOALS
from core.teach.lesson_file import CONTROLS, load_lesson
from gui.app import application
from main import main

PAGES = {path.name: path for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))}


def text_of(name):
    return PAGES[name].read_text("utf-8")


@pytest.mark.parametrize("page", ["command-line.md", "teaching.md"])
def test_the_commands_run(page, qapp, tmp_path, monkeypatch, capsys):
    application()
    (tmp_path / "resources").symlink_to(ROOT / "resources")
    monkeypatch.chdir(tmp_path)
    commands = re.findall(r"^leafwise (.+)$", text_of(page), re.MULTILINE)
    assert commands
    for words in map(shlex.split, commands):
        assert main(words) == 0, words
        wrote = "-o" in words and (tmp_path / words[words.index("-o") + 1]).stat().st_size
        assert wrote or capsys.readouterr().out


@pytest.mark.parametrize("page", sorted(PAGES))
def test_links_and_make_targets_exist(page):
    for link in re.findall(r"\]\(([^)#]+)", text_of(page)):
        assert (PAGES[page].parent / link).exists(), link
    for target in re.findall(r"(?:^|`)make (\w+)", text_of(page), re.MULTILINE):
        assert f"\n{target}:" in (ROOT / "Makefile").read_text()


def test_the_example_lesson_works_and_every_key_is_documented(tmp_path):
    guide = text_of("teaching.md")
    (tmp_path / "iris.toml").write_text(
        re.search(r"```toml\n(.*?)```", guide, re.DOTALL)[1], "utf-8"
    )
    lesson = load_lesson(tmp_path / "iris.toml")
    grown = fit(lesson.document)
    assert exercise_for(lesson.steps[1].ask, grown).answer == "(0.0000, 0.9074, 0.0926)"
    assert sum(grown.tree.impurities[grown.tree.leaves] == 0) == lesson.steps[2].ask["answer"]
    assert [name for name in (*CONTROLS, *GOALS, *KINDS) if f"`{name}`" not in guide] == []
