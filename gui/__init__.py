"""The window. It shows what core computes, and forwards what the user does."""

import os

os.environ["PYQTGRAPH_QT_LIB"] = "PySide6"  # it would pick PyQt6 where that is installed
