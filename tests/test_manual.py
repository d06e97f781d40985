"""What the manual shows must work."""

import re
import shlex
import shutil
from typing import get_args

import pytest

from core.fit import fit
from core.places import ROOT
from core.teach.asking import Ask
from core.teach.goals import Goals
from core.teach.lesson_file import load_lesson
from gui.app import application
from gui.window import CONTROLS
from main import main

PAGES = {path.name: path for path in (ROOT / "README.md", *(ROOT / "docs").glob("*.md"))}


def text_of(name):
    return PAGES[name].read_text("utf-8")


@pytest.mark.parametrize(
    "page", ["command-line.md", "languages.md", "formulas.md", "scripts.md", "teaching.md"]
)
def test_the_commands_run(page, qapp, tmp_path, monkeypatch, capsys):
    application()
    shutil.copytree(
        ROOT / "resources", tmp_path / "resources", ignore=shutil.ignore_patterns("fonts")
    )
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
        assert f"\n{target}:" in (ROOT / "Makefile").read_text("utf-8")


def test_the_example_lesson_works_and_every_key_is_documented(tmp_path):
    guide = text_of("teaching.md")
    (tmp_path / "iris.toml").write_text(
        re.search(r"```toml\n(.*?)```", guide, re.DOTALL)[1], "utf-8"
    )
    lesson = load_lesson(tmp_path / "iris.toml")
    grown = fit(lesson.document)
    assert lesson.steps[1].ask.exercise(grown).answer == "(0.0000, 0.9074, 0.0926)"
    assert sum(grown.tree.impurities[grown.tree.leaves] == 0) == lesson.steps[2].ask.answer
    keys = [key for shape in (Goals, *get_args(Ask)) for key in shape.__struct_encode_fields__]
    kinds = filter(None, (shape.__struct_config__.tag for shape in get_args(Ask)))
    assert [name for name in (*CONTROLS, *keys, *kinds) if f"`{name}`" not in guide] == []
