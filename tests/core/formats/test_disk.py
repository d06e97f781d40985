"""Files that the system, or another program, will not let go."""

import os
import stat
from pathlib import Path

import pytest

from core.errors import InputError
from core.formats import disk
from core.formats.disk import write_together, write_whole
from core.formats.opening import open_named
from tests.systems import only_on_windows


@pytest.fixture
def path(tmp_path):
    (tmp_path / "marks.csv").write_bytes(b"old")
    return tmp_path / "marks.csv"


def contents(folder):
    return {one.name: one.read_bytes() for one in folder.iterdir() if one.is_file()}


def deny(*_, **__):
    raise PermissionError(13, "Permission denied")


@only_on_windows
def test_a_file_that_another_program_has_open_is_named_and_kept(path):
    with path.open("rb"), pytest.raises(InputError, match=r"marks\.csv.*open in another program"):
        write_whole(path, [b"new"])
    assert contents(path.parent) == {"marks.csv": b"old"}
    write_whole(path, [b"new"])
    assert contents(path.parent) == {"marks.csv": b"new"}


@only_on_windows
def test_a_file_that_is_opened_during_the_save_is_waited_for(path, monkeypatch):
    def parts():
        scanner = path.open("rb")
        monkeypatch.setattr(disk.time, "sleep", lambda _: scanner.close())
        yield b"new"

    write_whole(path, parts())
    assert contents(path.parent) == {"marks.csv": b"new"}


@only_on_windows
@pytest.mark.parametrize("name", ["marks.csv", "marks.leafwise"])
def test_a_file_that_another_program_shares_with_nobody_is_named(path, name):
    import _winapi as system

    path = path.rename(path.with_name(name))
    held = system.CreateFile(str(path), system.GENERIC_READ, 0, 0, system.OPEN_EXISTING, 0, 0)
    try:
        with pytest.raises(InputError, match="open in another program"):
            open_named(str(path))
        with pytest.raises(InputError, match="open in another program"):
            write_whole(path, [b"new"])
    finally:
        system.CloseHandle(held)


def test_a_read_only_file_is_kept(path):
    path.chmod(stat.S_IREAD)
    if os.access(path, os.W_OK):
        pytest.skip("this user may write anything")
    with pytest.raises(InputError, match="The file is read-only"):
        write_whole(path, [b"new"])
    assert contents(path.parent) == {"marks.csv": b"old"}


def test_a_folder_that_takes_no_new_file_is_named(path, monkeypatch):
    with monkeypatch.context() as patch, pytest.raises(InputError, match="folder is read-only"):
        patch.setattr(Path, "open", deny)
        write_whole(path, [b"new"])
    assert contents(path.parent) == {"marks.csv": b"old"}


def test_a_paper_is_not_replaced_without_its_key(path, monkeypatch):
    monkeypatch.setattr(disk, "_PAUSES", ())
    with monkeypatch.context() as patch, pytest.raises(InputError, match=r"marks\.csv.*read-only"):
        patch.setattr(os, "open", deny)
        write_together({path.with_name("paper.csv"): b"new", path: b"new"})
    assert contents(path.parent) == {"marks.csv": b"old"}
