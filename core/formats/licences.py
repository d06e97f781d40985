"""The licences of Leafwise and of all that it runs on. As legal texts, they stay in English."""

import json
import platform
import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib import metadata
from pathlib import Path

from core.places import RESOURCES, ROOT

Licences = dict[str, str]  # the text for each part, under its name and version

TEXTS = RESOURCES / "licences"
GATHERED = TEXTS / "gathered.json"  # only a build has it
_NOTICE = re.compile(r"\b(licen[cs]es?|copying|notice)\b|_license\b", re.IGNORECASE)
_CODE = (".py", ".pyc", ".pyi", ".c", ".h")
_QT = ("pyside6", "shiboken6")  # their wheels carry no licence text
_HOLDS = {"llvmlite": "llvmlite + LLVM"}


def licences() -> Licences:
    """For a build, what it holds. Otherwise what was installed for Leafwise."""
    if GATHERED.exists():
        gathered: Licences = json.loads(GATHERED.read_bytes())
        return gathered
    return in_order(of_python(), *map(of_package, _needed_by("leafwise")))


def in_order(*others: Licences) -> Licences:
    """Our own first, and then the font's and these by name."""
    rest = {"Inter": joined([RESOURCES / "fonts" / "OFL.txt"])}  # not a message
    for other in others:
        rest |= other
    own = joined([ROOT / "LICENSE"]) or "".join(
        text for found in metadata.distributions(name="leafwise") for text in _texts(found)
    )
    return {"Leafwise": own} | {name: rest[name] for name in sorted(rest, key=str.casefold)}


def of_python() -> Licences:
    """Each kind of Python keeps it in another place."""
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    files = [file for folder in folders for file in folder.glob("LICENSE*.txt")]
    return {f"Python {platform.python_version()}": joined(files[:1])}  # not a message


def of_package(package: metadata.Distribution) -> Licences:
    """Every notice that it installed. The text is empty if there is none."""
    if package.name.lower().startswith(_QT):
        texts = (TEXTS / f"{name}.txt" for name in ("Qt", "LGPL-3.0", "GPL-3.0"))  # not a message
        return {f"Qt + PySide6 {package.version}": joined(texts)}  # not a message
    text = "\n\n".join(_texts(package))
    name = _HOLDS.get(package.name, package.name)
    return {f"{name} {package.version}": text and "\n".join([text, *_crates(package)])}


def joined(files: Iterable[Path]) -> str:
    """The text of those that exist."""
    return "\n\n".join(_read(file) for file in files if file.is_file())


def _read(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace").replace("\f", "")


def _texts(package: metadata.Distribution) -> Iterator[str]:
    """Each once, under the name of its file, and the package's own before those of its parts."""
    seen = {""}
    for file in sorted(
        package.files or (), key=lambda one: ("-info/" not in str(one), len(one.parts))
    ):
        if _NOTICE.search(file.as_posix()) and file.suffix not in _CODE:
            text = joined([Path(file.locate())])
            if text not in seen:
                seen.add(text)
                yield f"[{file.as_posix().partition('-info/')[2] or file.as_posix()}]\n\n{text}"


def _crates(package: metadata.Distribution) -> Iterator[str]:
    """The Rust libraries that are linked into it, from its bill of materials."""
    for file in package.files or ():
        if file.name.endswith(".cyclonedx.json"):
            yield f"\n[{file.name}]\n"
            for part in json.loads(file.read_binary()).get("components", ()):
                terms = (one.get("expression", "") for one in part.get("licenses", ()))
                yield " ".join([part["name"], f"{part['version']}:", *terms])


def _needed_by(name: str) -> Iterator[metadata.Distribution]:
    with suppress(metadata.PackageNotFoundError):
        for line in metadata.requires(name) or ():
            needed = re.split(r"[^\w.-]", line)[0]
            if not re.search(r"\bextra\b", line):
                with suppress(metadata.PackageNotFoundError):  # it is for another system
                    yield metadata.distribution(needed)
                yield from _needed_by(needed)
