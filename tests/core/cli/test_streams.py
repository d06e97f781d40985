"""Standard output that is closed, missing, or not in UTF-8."""

import os
import subprocess
import sys

from core.places import ROOT
from main import main

FIT = [sys.executable, str(ROOT / "main.py"), "fit", "sample:iris"]


def test_a_reader_may_stop_early():
    reader, writer = os.pipe()
    os.close(reader)
    with os.fdopen(writer, "wb") as closed:
        done = subprocess.run(FIT, stdout=closed, stderr=subprocess.PIPE)
    assert (done.returncode, done.stderr) == (0, b"")


def test_output_is_utf_8_whatever_the_code_page():
    printed = subprocess.check_output(FIT, env=os.environ | {"PYTHONIOENCODING": "cp1252"})
    assert "≤".encode() in printed


def test_the_windowed_program_has_no_streams(monkeypatch, tmp_path):
    for words in (["export", "-o", str(tmp_path / "t.txt")], ["best", "--max-leaves", "2"]):
        monkeypatch.setattr(sys, "stdout", None)
        monkeypatch.setattr(sys, "stderr", None)
        assert main([*words, "sample:churn"]) == 0
        sys.stdout.close()
        sys.stderr.close()
    assert (tmp_path / "t.txt").stat().st_size
