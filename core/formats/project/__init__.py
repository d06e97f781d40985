"""The .leafwise file: readable JSON, in which nothing is executed. See docs/files.md."""

SUFFIX = ".leafwise"
FORMAT = "leafwise"
VERSION = 1
