"""Makes the parts of a build that are not in the source: the icons and the compiled search.

It runs in a process of its own, since PyInstaller's must not have Qt or LLVM loaded.
"""

import os
import shutil
from pathlib import Path

from PIL import Image
from PySide6.QtGui import QImage, QPainter
from PySide6.QtSvg import QSvgRenderer

from core.places import RESOURCES
from core.tree import engine, machine_code
from resources.packaging.product import BUILD

WINDOWS_SIZES = (256, 64, 48, 32, 24, 16)


def drawn(size: int, margin: int = 0) -> Image.Image:
    """The window's own icon."""
    image = QImage(size, size, QImage.Format.Format_RGBA8888)
    image.fill(0)
    with QPainter(image) as painter:
        room = image.rect().adjusted(margin, margin, -margin, -margin)
        QSvgRenderer(str(RESOURCES / "icons" / "leafwise.svg")).render(painter, room)
    return Image.frombytes("RGBA", (size, size), bytes(image.constBits()))


def write_icons(folder: Path) -> None:
    largest, *rest = map(drawn, WINDOWS_SIZES)
    sizes = [(size, size) for size in WINDOWS_SIZES]
    largest.save(folder / "leafwise.ico", sizes=sizes, append_images=rest)
    drawn(1024, margin=100).save(folder / "leafwise.icns")  # a Mac's icons have room round them


def write_search(folder: Path) -> None:
    """For the plainest processor of this family, and so for every machine that the build suits."""
    os.environ.update(NUMBA_CPU_NAME="generic", NUMBA_CPU_FEATURES="")
    kept = folder / f"{machine_code.key()}.bin"  # for the next build
    if not kept.exists():
        kept.write_bytes(machine_code.make())
    machine_code.load(kept.read_bytes())  # which raises if it is damaged
    shutil.copy2(kept, folder / engine.SHIPPED.name)


if __name__ == "__main__":
    BUILD.mkdir(parents=True, exist_ok=True)
    write_icons(BUILD)
    write_search(BUILD)
