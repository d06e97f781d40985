"""What differs between systems, for the tests that meet it."""

import sys
from contextlib import suppress

import psutil
import pytest

from core import children

WINDOWS = sys.platform == "win32"
only_on_windows = pytest.mark.skipif(not WINDOWS, reason="only Windows behaves so")


def made_link(path, target):
    """Whether a symbolic link could be made. Windows keeps that for administrators."""
    with suppress(OSError):
        path.symlink_to(target)
    return path.is_symlink()


def set_region(monkeypatch, name):
    """Windows takes no region from the environment, so there its own answer is replaced."""
    if WINDOWS:
        region = None if name == "C" else name.split(".")[0]
        monkeypatch.setattr("_locale._getdefaultlocale", lambda: (region, "cp1252"))
    else:
        monkeypatch.setenv("LC_ALL", name)


def living_children():
    """Leafwise's own. Windows may add others, such as the host of a console."""
    found = []
    for child in psutil.Process().children():
        with suppress(psutil.Error, OSError):
            found += [child.pid] * (children.COMMAND in child.cmdline())
    return found
