"""The commands, in a language with no plain letter: nothing that they say stays English."""

import re

import pytest

from core.formats.samples import open_sample
from core.teach.sheet_topics import TOPICS
from core.tree.tree import Stop
from tests import pseudo
from tests.messages import catalogue

# What is typed is the same in any language: options, their choices, and files.
TYPED = re.compile(r"(?<!\w)--?[a-z-]+|\{[a-z0-9,_.-]+\}|\b[A-Z]{2,}\b|\S*[/|]\S+|\.[a-z]+\b")
COMMANDS = ["fit", "splits", "predict", "evaluate", "best", "forest", "export", "worksheet", "mark"]


@pytest.fixture(autouse=True)
def _pseudo_language():
    with pseudo.speaking_it():
        yield


def english_in(text, allowed=()):
    return pseudo.untranslated(TYPED.sub("", text).splitlines(), {*COMMANDS, *allowed})


def test_the_language_is_two_fifths_longer_and_plain_words_are_found():
    english = "\n".join(str(message.id) for message in catalogue())
    english = re.sub(r"\{.*?\}", "", english)
    assert len(pseudo.pseudo(english)) >= 1.4 * len(english)
    assert english_in(f"{pseudo.pseudo('Rows')} 3\n{pseudo.pseudo('Rows')} left") != []
    assert english_in(pseudo.pseudo("3 rows are left")) == []


@pytest.mark.parametrize("sample", ["churn", "penguins", "auto_mpg", "play_tennis", "voting"])
def test_what_each_command_prints(leafwise, tmp_path, sample):
    file, document = f"sample:{sample}", open_sample(sample)
    columns = document.table.columns
    cases = tmp_path / "cases.csv"
    cases.write_text(
        f"{','.join(one.name for one in columns)}\n{',' * (len(columns) - 1)}1\n", "utf-8"
    )
    leafwise.text("export", file, "-o", tmp_path / "rules.txt")
    said = [
        (tmp_path / "rules.txt").read_text("utf-8"),
        *leafwise.run("predict", file, cases)[1:],
        *(text for command in ("fit", "splits") for text in leafwise.run(command, file)[1:]),
        leafwise.text("evaluate", file, "--test-share", "0.25"),
        *leafwise.run("best", file, "--max-leaves", "2")[1:],
        *leafwise.run("forest", file, "--trees", "3", "--test-share", "0.25")[1:],
    ]
    codes = pseudo.words_in(*Stop)  # printed as they are in the JSON
    assert english_in("\n".join(said), pseudo.words_of(document) | codes) == []


@pytest.mark.parametrize("command", [[], *([one] for one in COMMANDS)])
def test_help(leafwise, capsys, command):
    with pytest.raises(SystemExit):
        leafwise.run(*command, "--help")
    assert english_in(capsys.readouterr().out, TOPICS if command == ["worksheet"] else ()) == []


@pytest.mark.parametrize(
    "options",
    [
        "--x",
        "--target x",
        "--max-depth x",
        "--max-depth -1",
        "--task x",
        "--class-order x",
        "--node",
    ],
)
def test_refusals(leafwise, options):
    refusal = leafwise.refusal("splits", "sample:churn", *options.split())
    choices = {"classification", "regression"}
    assert english_in(refusal, pseudo.words_of(open_sample("churn")) | choices) == []
