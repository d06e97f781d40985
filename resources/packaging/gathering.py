"""Finds whose each file of a build is, and gathers those owners' licences."""

import json
import os
import re
import sys
from collections.abc import Callable, Iterable
from functools import cache, partial
from importlib import metadata
from pathlib import Path

from core.formats.licences import TEXTS, Licences, in_order, joined, of_package, of_python
from core.places import ROOT

Owner = Callable[[], Licences]

_OURS = [ROOT / name for name in ("main.py", "LICENSE", "core", "gui", "resources", "build")]
_PYTHON = Path(sys.base_prefix).resolve()


def gather(files: Iterable[str]) -> Licences:
    """Exits, naming them, if any file has no owner or any owner has no licence."""
    paths = {Path(file).resolve() for file in files}
    owners = {path: _owner(path) for path in paths if not any(map(path.is_relative_to, _OURS))}
    found = in_order(of_python(), *(owner() for owner in set(owners.values()) if owner))
    lacking = [str(path) for path, owner in owners.items() if not owner]
    lacking += [name for name, text in found.items() if not text.strip()]
    if lacking:
        sys.exit("\n  ".join(["No licence was found for:", *sorted(lacking)]))
    return found


def as_text(licences: Licences) -> str:
    """For reading without starting Leafwise."""
    rule = "=" * 80
    return "\n\n".join(f"{rule}\n{name}\n{rule}\n\n{text}" for name, text in licences.items())


def _owner(path: Path) -> Owner | None:
    if owner := _installed().get(_key(path)):
        return owner
    if "site-packages" in path.parts:
        return None
    if path.is_relative_to(_PYTHON) and Path("/usr") != _PYTHON:
        # What python.org ships with Python is in its licence, except OpenSSL on a Mac.
        return _of_openssl if path.name.startswith(("libssl", "libcrypto")) else of_python
    return _debian_owner(path)


def _key(path: str | os.PathLike[str]) -> str:
    return os.path.normcase(os.path.normpath(path))


@cache
def _installed() -> dict[str, Owner]:
    """The files of conda's packages, if this Python is conda's, and of pip's."""
    owners: dict[str, Owner] = {}
    for record in _PYTHON.glob("conda-meta/*.json"):
        conda = json.loads(record.read_bytes())
        owner = of_python if conda["name"] == "python" else partial(_of_conda, conda)
        owners |= {_key(_PYTHON / file): owner for file in conda["files"]}
    for package in metadata.distributions():
        home, owner = Path(str(package.locate_file(""))).resolve(), partial(of_package, package)
        owners |= {_key(home / file): owner for file in package.files or ()}
    return owners


def _of_conda(record: dict[str, str]) -> Licences:
    files = Path(record["extracted_package_dir"], "info", "licenses").rglob("*")
    plain = sorted(file for file in files if file.suffix.lower() != ".rtf")
    return {f"{record['name']} {record['version']}": joined(plain)}


def _of_openssl() -> Licences:
    return {"OpenSSL": joined([TEXTS / "Apache-2.0.txt"])}


def _debian_owner(path: Path) -> Owner | None:
    return _debian_files().get(str(path).removeprefix("/usr"))


@cache
def _debian_files() -> dict[str, Owner]:
    """Each by its path without /usr, since /lib and /usr/lib are one folder."""
    owners: dict[str, Owner] = {}
    for listing in Path("/var/lib/dpkg/info").glob("*.list"):
        owner = partial(_of_debian, listing.stem.partition(":")[0])
        files = listing.read_text(encoding="utf-8", errors="replace").splitlines()
        owners |= {file.removeprefix("/usr"): owner for file in files}
    return owners


def _of_debian(package: str) -> Licences:
    notice = joined([Path("/usr/share/doc", package, "copyright")])
    cited = sorted(set(re.findall(r"/usr/share/common-licenses/[\w.-]*\w", notice)))
    return {package: notice and f"{notice}\n\n{joined(map(Path, cited))}"}
