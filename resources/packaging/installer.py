"""Wraps a Windows build in an installer. It needs NSIS, and runs on any system."""

import shutil
import subprocess
import sys
from pathlib import Path

from core.version import VERSION
from resources.packaging.product import BUILD, CONSOLE, DIST, FILE_TYPES, WINDOW

_ON_WINDOWS = r"C:\Program Files (x86)\NSIS\makensis.exe"  # where it is not on the path


def generated(folder: Path) -> str:
    """The macros that installer.nsi expects. Naming each file spares any that a user adds."""
    paths = sorted(folder.rglob("*"), reverse=True)  # a folder comes after all that is in it
    removals = [
        '{} "$INSTDIR\\{}"'.format(
            "RMDir" if path.is_dir() else "Delete",
            "\\".join(path.relative_to(folder).parts).replace("$", "$$"),
        )
        for path in paths
    ]
    types = [f'!insertmacro ${{DO}} "{one.kind}" "{one.suffix}"' for one in FILE_TYPES]
    size = sum(path.stat().st_size for path in paths if path.is_file())
    return "\n".join(
        [
            f'!define VERSION "{VERSION}"',
            f'!define PROGRAM "{WINDOW}.exe"',
            f'!define CONSOLE "{CONSOLE}.exe"',
            f"!define KILOBYTES {size // 1024}",
            *("!macro RemoveFiles", *removals, "!macroend"),
            *("!macro ForEachFileType DO", *types, "!macroend"),
            "",
        ]
    )


def main(folder: Path = DIST / "leafwise") -> None:
    if not (folder / f"{WINDOW}.exe").exists():
        sys.exit(f"{folder} holds no Windows build. Run `make app` on Windows first.")
    if not (makensis := shutil.which("makensis") or shutil.which(_ON_WINDOWS)):
        sys.exit("The installer needs NSIS 3, and makensis was not found.")
    (BUILD / "generated.nsh").write_text(generated(folder), encoding="utf-8-sig")
    output = folder.with_name(f"Leafwise-{VERSION}-setup.exe")
    defined = {"FILES": folder / "*", "PARTS": BUILD, "OUTPUT": output}
    options = ["-V2", "-WX", "-INPUTCHARSET", "UTF8"]
    options += [f"-D{name}={value}" for name, value in defined.items()]
    subprocess.run([makensis, *options, Path(__file__).with_suffix(".nsi")], check=True)
    print(output)


if __name__ == "__main__":
    main(*(Path(argument).resolve() for argument in sys.argv[1:]))
