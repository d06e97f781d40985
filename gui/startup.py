"""Checking that Qt can start, since Qt itself would abort, and often blame the wrong library."""

import ctypes
import os
import sys

from core.errors import InputError
from core.language import tr

# Each library that Qt loads on Linux, and the Debian or Ubuntu package that has it.
TO_DRAW = {
    "libEGL.so.1": "libegl1",
    "libGL.so.1": "libgl1",
    "libglib-2.0.so.0": "libglib2.0-0",
    "libfontconfig.so.1": "libfontconfig1",
    "libdbus-1.so.3": "libdbus-1-3",
    "libxkbcommon.so.0": "libxkbcommon0",
}
FOR_X11 = {
    "libxkbcommon-x11.so.0": "libxkbcommon-x11-0",
    "libX11-xcb.so.1": "libx11-xcb1",
    **{
        f"libxcb-{name}.so.{version}": f"libxcb-{name}{version}"
        for name, version in (
            ("cursor", 0),
            ("icccm", 4),
            ("keysyms", 1),
            ("image", 0),
            ("randr", 0),
            ("render", 0),
            ("render-util", 0),
            ("shape", 0),
            ("shm", 0),
            ("sync", 1),
            ("util", 1),
            ("xfixes", 0),
            ("xkb", 1),
        )
    },
}


def missing_packages(libraries: dict[str, str]) -> list[str]:
    """The packages of those libraries that do not load. Only Linux has any."""
    return [
        package
        for library, package in libraries.items()
        if sys.platform == "linux" and not _loads(library)
    ]


def check_libraries(libraries: dict[str, str] = TO_DRAW) -> None:
    """Raises InputError, with the command that installs them, if any are missing."""
    if packages := missing_packages(libraries):
        command = " ".join(["sudo", "apt-get", "install", *packages])
        raise InputError(
            tr("Qt needs system libraries that are missing. Run: {command}", command=command)
        )


def check_display() -> None:
    """Raises InputError unless there is a display, and the libraries for a window on it."""
    platform = os.environ.get("QT_QPA_PLATFORM") or (
        "wayland" if os.environ.get("WAYLAND_DISPLAY") else "xcb"
    )
    if sys.platform != "linux" or platform != "xcb":
        check_libraries()
    elif not os.environ.get("DISPLAY") or not _x_server_answers():
        raise InputError(
            tr(
                "There is no display to open a window on. For a picture without one: "
                "leafwise export FILE -o tree.png"
            )
        )
    else:
        check_libraries(TO_DRAW | FOR_X11)


def _loads(library: str) -> bool:
    try:
        ctypes.CDLL(library)
    except OSError:
        return False
    return True


def _x_server_answers() -> bool:
    if not _loads("libxcb.so.1"):
        return True  # the check of the libraries will name it
    xcb = ctypes.CDLL("libxcb.so.1")
    xcb.xcb_connect.restype = ctypes.c_void_p
    # It stays open: a server whose last client leaves resets, and would turn Qt away.
    return not xcb.xcb_connection_has_error(ctypes.c_void_p(xcb.xcb_connect(None, None)))


if __name__ == "__main__":  # for the Makefile
    print(*missing_packages(TO_DRAW | FOR_X11))
