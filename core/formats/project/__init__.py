"""The .leafwise file: JSON, in which nothing is executed. See docs/files.md."""

SUFFIX = ".leafwise"
FORMAT = "leafwise"
VERSION = 2
