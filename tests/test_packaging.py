"""What can be checked without a build. `make app` tries the build itself, with tests/frozen.py."""

import json
import plistlib
import re
import tomllib
from importlib import metadata

import numpy
import PySide6
import pytest
from packaging.requirements import Requirement
from PIL import Image

from core.formats import licences
from core.places import ROOT
from resources.packaging import gathering, installer, mac, parts

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text(encoding="utf-8"))["project"]
REQUIRED = [Requirement(line) for line in PROJECT["dependencies"]]


@pytest.mark.parametrize("name", sorted({one.name for one in REQUIRED}))
def test_each_library_has_a_licence(name):
    (text,) = licences.of_package(metadata.distribution(name)).values()
    assert re.search("(?i)copyright", text)


@pytest.mark.parametrize("name", ["numba", "pyqtgraph"])
def test_a_library_whose_private_parts_we_use_has_an_upper_bound(name):
    (everywhere,) = (one for one in REQUIRED if one.name == name and not one.marker)
    assert "<" in {bound.operator for bound in everywhere.specifier}


def test_a_build_gets_the_licences_of_the_files_in_it():
    llvm = metadata.distribution("llvmlite").locate_file("llvmlite/__init__.py")
    found = gathering.gather(
        [PySide6.__file__, numpy.__file__, json.__file__, llvm, ROOT / "main.py"]
    )
    texts = {name.split()[0]: text for name, text in found.items()}
    assert [*texts] == ["Leafwise", "Inter", "llvmlite", "numpy", "Python", "Qt"]
    assert "GNU LESSER GENERAL PUBLIC LICENSE" in texts["Qt"]
    assert "GNU GENERAL PUBLIC LICENSE" in texts["Qt"]
    assert "LLVM Exceptions" in texts["llvmlite"]
    assert "PYTHON SOFTWARE FOUNDATION" in texts["Python"]


def test_a_file_of_no_known_owner_stops_the_build(tmp_path):
    with pytest.raises(SystemExit, match=r"stray\.dll"):
        gathering.gather([tmp_path / "stray.dll"])


def test_a_library_with_no_licence_stops_the_build(monkeypatch):
    monkeypatch.setattr(licences, "_texts", lambda _: ())
    with pytest.raises(SystemExit, match="numpy"):
        gathering.gather([numpy.__file__])


def test_the_uninstaller_names_each_file_and_then_its_folder(tmp_path):
    (tmp_path / "inner" / "most").mkdir(parents=True)
    for name in ("a.exe", "inner/$b.txt", "inner/most/c.txt"):
        (tmp_path / name).touch()
    lines = installer.generated(tmp_path).splitlines()
    assert [line for line in lines if "$INSTDIR" in line] == [
        r'Delete "$INSTDIR\inner\most\c.txt"',
        r'RMDir "$INSTDIR\inner\most"',
        r'Delete "$INSTDIR\inner\$$b.txt"',
        r'RMDir "$INSTDIR\inner"',
        r'Delete "$INSTDIR\a.exe"',
    ]


def test_the_bundle_opens_each_type_that_it_declares_and_no_other():
    plist = plistlib.loads(plistlib.dumps(mac.info_plist(["de"])))
    declared = {
        one["UTTypeIdentifier"]: one["UTTypeTagSpecification"]["public.filename-extension"]
        for one in plist["UTExportedTypeDeclarations"]
    }
    opened = [declared[one["LSItemContentTypes"][0]] for one in plist["CFBundleDocumentTypes"]]
    assert opened == [["leafwise"], ["leafwise-lesson"]]


def test_the_icons_are_drawn_at_each_size(tmp_path):
    parts.write_icons(tmp_path)
    with Image.open(tmp_path / "leafwise.ico") as windows:
        assert windows.info["sizes"] == {(size, size) for size in parts.WINDOWS_SIZES}
        assert windows.getpixel((0, 0))[3] == 0 and windows.getpixel((10, 128))[3] == 255
    with Image.open(tmp_path / "leafwise.icns") as apple:
        assert apple.size == (1024, 1024)
