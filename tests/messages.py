"""Gathers every message into build/leafwise.pot, for translators: `make messages`."""

import tomllib

from babel.messages import Catalog
from babel.messages.extract import extract_from_file
from babel.messages.pofile import write_po

from core.places import ROOT
from core.teach.lesson_file import reword

CALLS = {"tr": (1,), "Message": (1,), "tr_n": (1, 2)}  # the arguments that are messages


def in_source(path):
    return [(line, message) for line, message, *_ in extract_from_file("python", path, CALLS)]


def in_lesson(path):
    texts = []
    reword(tomllib.loads(path.read_text("utf-8")), texts.append)
    return [(None, text) for text in texts]


def in_samples(path):
    samples = tomllib.loads(path.read_text("utf-8")).values()
    return [(None, own.get(key)) for own in samples for key in ("title", "credit", "licence")]


SOURCES = {
    "main.py": in_source,
    "core/**/*.py": in_source,
    "gui/**/*.py": in_source,
    "resources/lessons/*.toml": in_lesson,
    "resources/samples/samples.toml": in_samples,
}


def catalogue():
    gathered = Catalog(project="Leafwise")
    for pattern, messages_in in SOURCES.items():
        for path in sorted(ROOT.glob(pattern)):
            for line, message in messages_in(path):
                if message:
                    gathered.add(message, locations=[(path.relative_to(ROOT).as_posix(), line)])
    return gathered


def write_template(target):
    target.parent.mkdir(exist_ok=True)
    with target.open("wb") as file:
        write_po(file, catalogue())


if __name__ == "__main__":
    write_template(ROOT / "build" / "leafwise.pot")
