"""What the manual shows must work."""

import re
import shlex
import shutil
from typing import get_args

import pytest

from core.fit import fit
from core.formats.samples import samples
from core.places import ROOT
from core.teach.asking import Ask
from core.teach.goals import Goals
from core.teach.lesson_file import load_lesson
from gui.app import application
from gui.window import CONTROLS
from main import main
from tests.messages import catalogue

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


def anchors_of(path):
    headings = re.findall(r"^#+ (.+)$", path.read_text("utf-8"), re.MULTILINE)
    return [re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings]


@pytest.mark.parametrize("page", sorted(PAGES))
def test_links_and_make_targets_exist(page):
    for link, anchor in re.findall(r"\]\(([^)#]*)#?([^)]*)\)", text_of(page)):
        path = PAGES[page].parent / (link or page)
        assert path.exists(), link
        assert not anchor or anchor in anchors_of(path), f"{link}#{anchor}"
    for target in re.findall(r"(?:^|`)make (\w+)", text_of(page), re.MULTILINE):
        assert f"\n{target}:" in (ROOT / "Makefile").read_text("utf-8")


def test_every_page_and_picture_is_linked():
    assert [page for page in PAGES if f"docs/{page}" not in text_of("README.md")] == ["README.md"]
    shown = re.findall(r"pictures/([\w.-]+)", "".join(map(text_of, PAGES)))
    assert set(shown) == {path.name for path in (ROOT / "docs" / "pictures").glob("[!.]*")}


def test_what_is_in_bold_is_in_the_window():
    def plain(text):
        return " ".join(text.replace("&", "").replace("’", "'").rstrip("…").split())

    captions = {plain(one.id) for one in catalogue() if not one.pluralizable}
    pages = "".join(map(text_of, ("README.md", "tour.md", "homework.md", "files.md")))
    paths = re.findall(r"\*\*([^*]+)\*\*", pages)
    names = {name for path in paths for name in re.split(" → |: ", plain(path))}
    assert names - captions == set()


def test_every_sample_is_named():
    listed = [name for name, one in samples().items() if one.is_listed]
    assert [name for name in listed if f"`{name}`" not in text_of("command-line.md")] == []


def test_the_example_lesson_works_and_every_key_is_documented(tmp_path):
    guide = text_of("lesson-files.md")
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
