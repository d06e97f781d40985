"""`make wheels`: checks that each system and Python in the manual can install without a compiler.

It only resolves, with uv, and so runs anywhere. It needs the network.
"""

import os
import subprocess
import sys
from collections.abc import Iterator
from typing import NamedTuple

from core.places import ROOT

PYTHONS = ("3.11", "3.12", "3.13", "3.14")


class System(NamedTuple):
    target: str  # as uv names it
    pythons: tuple[str, ...] = PYTHONS
    macos: str = ""
    has_the_pins: bool = True  # so that `make` works there, and not only an install


SYSTEMS = (
    System("x86_64-pc-windows-msvc"),
    System("aarch64-apple-darwin", macos="13.0"),
    System("x86_64-apple-darwin", PYTHONS[:3], macos="13.0"),
    System("x86_64-manylinux_2_34"),
    System("x86_64-manylinux_2_28", has_the_pins=False),
    System("aarch64-manylinux_2_39"),
)
_PINNED = ["--extra", "dev", "--extra", "build", "--constraint", ".ci/constraints.txt"]


def faults(system: System, python: str) -> Iterator[str]:
    """As a user installs it, and then with the pinned tools for tests and builds."""
    for options in [[], _PINNED][: 1 + system.has_the_pins]:
        command = [sys.executable, "-m", "uv", "pip", "compile", "pyproject.toml", *options]
        command += ["--python-platform", system.target, "--python-version", python]
        command += ["--only-binary", ":all:", "--prerelease", "disallow", "--quiet"]
        mac = {"MACOSX_DEPLOYMENT_TARGET": system.macos} if system.macos else {}
        run = subprocess.run(
            command, cwd=ROOT, env=os.environ | mac, capture_output=True, encoding="utf-8"
        )
        if run.returncode:
            yield run.stderr


def main() -> int:
    status = 0
    for system in SYSTEMS:
        for python in system.pythons:
            found = [*faults(system, python)]
            print(f"{system.target:<26}{python:<6}{'FAILS' if found else 'resolves'}", *found)
            status |= bool(found)
    return status


if __name__ == "__main__":
    sys.exit(main())
