"""`leafwise best`."""

import signal
import sys

import pytest

from core.tree.best.search import Search

TENNIS = ("best", "sample:play_tennis", "--max-leaves", 7)


def test_json_has_the_keys_of_fit_and_the_proof(leafwise):
    best = leafwise.json(*TENNIS)
    assert best.keys() == leafwise.json("fit", "sample:play_tennis").keys() | {"mistakes", "proven"}
    assert (best["mistakes"], best["proven"]) == (0, True)
    assert [node["stop"] for node in best["nodes"] if not node["children"]] == ["pure"] * 5
    assert not any(node["pinned"] for node in best["nodes"])


def test_text_sets_it_beside_the_greedy_tree(leafwise):
    assert leafwise.text(*TENNIS).splitlines()[-2:] == [
        "The best possible, proven: 0 mistakes, 5 leaves.",
        "The greedy search: 0 mistakes, 7 leaves.",
    ]


def test_the_shared_options_choose_its_columns(leafwise):
    best = leafwise.json("best", "sample:penguins", "--max-leaves", 2, "--only", "island")
    assert best["nodes"][0]["question"]["column"] == "island"
    assert {node["stop"] for node in best["nodes"]} == {None, "max_leaves"}


def test_it_admits_when_the_time_ran_out(leafwise):
    hurried = ("best", "sample:credit", "--max-leaves", 9, "--seconds", 0.01)
    assert leafwise.json(*hurried)["proven"] is False
    assert "The best so far, not proven" in leafwise.text(*hurried)


def test_ctrl_c_gives_the_best_so_far(leafwise, monkeypatch):
    usual, graft = signal.getsignal(signal.SIGINT), Search._graft

    def interrupted_once_improved(search, *improvement):
        monkeypatch.setattr(Search, "_graft", graft)
        graft(search, *improvement)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(Search, "_graft", interrupted_once_improved)
    best = leafwise.json("best", "sample:credit", "--max-leaves", 12, "--seconds", 600)
    assert best["proven"] is False
    assert signal.getsignal(signal.SIGINT) is usual


def test_only_a_terminal_is_shown_the_progress_and_it_is_wiped(leafwise, monkeypatch):
    hurried = ("best", "sample:credit", "--max-leaves", 9, "--seconds", 0.01)
    assert leafwise.run(*hurried)[2] == ""
    monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
    *_, shown, wipe, left = leafwise.run(*hurried)[2].split("\r")
    assert shown.startswith("100") and wipe.isspace() and len(wipe) >= len(shown) and left == ""


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("sample:churn", "--max-leaves 5"),
        ("sample:churn --max-leaves none", "--max-leaves 5"),
        ("sample:churn --max-leaves 0", "1 or more"),
        ("sample:churn --max-leaves 2.5", "not a whole number"),
        *(
            (f"sample:churn --max-leaves 2 --seconds={bad}", "above 0")
            for bad in (0, -1, "nan", "inf")
        ),
        ("sample:churn --max-leaves 2 --seconds soon", "--seconds"),
        ("sample:auto_mpg --max-leaves 2", "only for classes"),
    ],
)
def test_refusals(leafwise, options, cause):
    assert cause in leafwise.refusal("best", *options.split())
