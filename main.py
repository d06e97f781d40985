"""Leafwise's entry point: reads the arguments and dispatches."""

import sys
from pathlib import Path

from core.tree import engine

if __name__ == "__main__":
    engine.compile_into(Path(sys.argv[2]))
