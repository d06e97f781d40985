"""Keeps the catalogues in step with the source.

python -m tests.messages [CODE…]   updates resources/locale/*.po, and starts any that are named
python -m tests.messages --check   fails if a message is missing, or a translation is unsound
"""

import argparse
import ast
import re
import sys
import tomllib
from collections import Counter

from babel.messages import Catalog
from babel.messages.pofile import generate_po, read_po

from core import catalogues
from core.formats.samples import SAMPLE_SENSE, samples
from core.places import ROOT
from core.teach.lesson_wording import messages_of

# The names of each call's first arguments.
CALLS = {
    "tr": ("text",),
    "tr_as": ("sense", "text"),
    "tr_n": ("text", "plural"),
    "Message": ("text", "sense"),
}
SLOT = re.compile(r"\{[^{}]*\}|%\(\w+\)[sr]|%[sr]")  # ours, a lesson's, and argparse's
_MNEMONIC = re.compile(r"&(?=\w)")


def in_source(path):
    """As (sense, message). Babel's extractor would pass over a call inside an f-string."""
    parts = [ast.parse(path.read_text("utf-8"))]
    if path.parent.name == "scripts" and path.stem != "programs":  # their comments stay English
        parts = [node for node in ast.walk(parts[0]) if isinstance(node, ast.Raise)]
    calls = [
        node
        for part in parts
        for node in ast.walk(part)
        if isinstance(node, ast.Call) and getattr(node.func, "id", "") in CALLS
    ]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        given = zip(CALLS[call.func.id], call.args, strict=False)
        own = {name: one.value for name, one in given if isinstance(one, ast.Constant)}
        if "text" in own:
            yield own.get("sense"), (own["text"], own["plural"]) if "plural" in own else own["text"]


def in_lesson(path):
    return messages_of(tomllib.loads(path.read_text("utf-8")))


def in_samples(path):
    for sample in samples().values():
        for text in (sample.english_title, sample.english_credit, sample.english_licence):
            yield None, text
        for word in sample.words:
            yield SAMPLE_SENSE.format(name=sample.name), word


SOURCES = {
    "main.py": in_source,
    "core/**/*.py": in_source,
    "gui/**/*.py": in_source,
    "resources/samples/samples.toml": in_samples,
    "resources/lessons/*.toml": in_lesson,
}


def catalogue(code=None):
    """Every message, untranslated, with the files that use it. Line numbers would only churn."""
    gathered = Catalog(locale=code)
    for pattern, messages_in in SOURCES.items():
        for path in sorted(ROOT.glob(pattern), key=lambda path: path.parts):
            place = (path.relative_to(ROOT).as_posix(), None)
            for sense, message in messages_in(path):
                if message:
                    gathered.add(message, locations=[place], context=sense or None).flags.clear()
    return gathered


def read(path):
    with path.open("rb") as file:
        return read_po(file, abort_invalid=True)


def updated(path, source):
    """The source's messages, with the file's translations. Nothing is guessed or left over."""
    old, new = read(path) if path.exists() else Catalog(), Catalog(locale=path.stem)
    if path.exists():  # Babel's rule may have a form for millions, which the translator dropped
        new.mime_headers = [("Plural-Forms", old.plural_forms)]
    for message in filter(lambda one: one.id, source):
        own = new.add(message.id, locations=message.locations, context=message.context)
        own.flags.clear()
        own.string = ("",) * new.num_plurals if own.pluralizable else ""
        was = old.get(message.id, message.context)
        if was and was.id == message.id and not was.fuzzy:
            own.string, own.user_comments = was.string, was.user_comments
    return new


def write(path, translations):
    """The header has no dates, and no line is wrapped, so that a diff shows only what changed."""
    rule = f"nplurals={translations.num_plurals}; plural={translations.plural_expr};"
    fields = (f"Language: {path.stem}", "Content-Type: text/plain; charset=utf-8")
    header = "".join(f'"{field}\\n"\n' for field in (*fields, f"Plural-Forms: {rule}"))
    body = "".join(generate_po(translations, width=0, omit_header=True, include_lineno=False))
    path.write_text(f'msgid ""\nmsgstr ""\n{header}\n{body.rstrip()}\n', "utf-8", newline="\n")


def forms_of(text):
    return tuple(text) if isinstance(text, tuple | list) else (text,)


def fault_in(english, translation, plurals):
    """What is wrong with one message's translation, if anything. Either may be a tuple of forms."""
    english, forms = forms_of(english), forms_of(translation)
    if not any(forms):
        return "is not translated"
    if len(forms) != (wanted := plurals if len(english) > 1 else 1) or not all(forms):
        return f"needs {wanted} forms"
    for place, form in enumerate(forms):
        allowed = set(SLOT.findall(" ".join(english)))
        needed = set(SLOT.findall(english[min(place, len(english) - 1)]))
        if len(english) > 1 and place == 0:
            needed.discard("{count}")  # "one row" will do
        found = SLOT.findall(form)
        if not needed <= set(found) <= allowed or found.count("%s") != english[-1].count("%s"):
            return f"needs the slots {sorted(needed)}, and has {sorted(found)}"
        if any(
            SLOT.sub("", form).count(mark) > SLOT.sub("", english[-1]).count(mark) for mark in "{}"
        ):
            return "has a stray brace"
        if "%" in "".join(allowed) and "%" in SLOT.sub("", form):
            return "has a stray percent sign"
        if len(_MNEMONIC.findall(form)) != len(_MNEMONIC.findall(english[0])):
            return "needs an & before a letter only where the English has one"
    return None


def faults(path, source):
    """Each thing that is wrong with a catalogue, as a line of text."""
    own = read(path)
    for message in filter(lambda one: one.id, source):
        found = own.get(message.id, message.context)
        is_there = found and found.id == message.id and not found.fuzzy
        if fault := fault_in(message.id, found.string if is_there else "", own.num_plurals):
            yield f"{path.name}: {forms_of(message.id)[0]!r} {fault}"
    for message in own:
        if message.id and source.get(message.id, message.context) is None:
            yield f"{path.name}: {forms_of(message.id)[0]!r} is no longer used"
    # Two classes with one name would be one class, and two menus would share a key.
    in_tables = Counter(
        (one.context, one.string)
        for one in own
        if one.string and (one.context or "").startswith(SAMPLE_SENSE.format(name=""))
    )
    menus = (one for one in own if ("gui/frame/sections.py", None) in one.locations)
    keys = Counter(
        (None, key.lower()) for one in menus for key in re.findall(r"&\w", str(one.string))
    )
    for (_, text), count in (in_tables + keys).items():
        if count > 1:
            yield f"{path.name}: {text!r} stands for {count} different things"


def main(arguments=None):
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("codes", nargs="*")
    parser.add_argument("--check", action="store_true")
    options, source = parser.parse_args(arguments), catalogue()
    paths = [catalogues.FOLDER / f"{code}.po" for code in options.codes or catalogues.codes()]
    if not options.check:
        for path in paths:
            write(path, updated(path, source))
    found = [fault for path in paths for fault in faults(path, source)]
    if found:
        print(*found[:20], f"{len(found)} to put right. See docs/languages.md.", sep="\n")
    return 1 if found and options.check else 0


if __name__ == "__main__":
    sys.exit(main())
