"""Reading the catalogues, keeping them in step with the source, and the check on them."""

import threading

import pytest
from babel.messages import Catalog
from babel.messages.pofile import write_po

from core import catalogues
from core.language import closest_code, language, language_codes, speaking, tr
from core.words import decimals, vector
from tests import messages

ROWS = ("{count} row", "{count} rows")
SOUND = {
    (None, "Delete {name}"): "{name} löschen",
    (None, ROWS): ("eine Zeile", "{count} Zeilen"),
    (None, "It says {row.G.label}."): "Er sagt {row.G.label}.",
    (None, "unrecognized: %s"): "unbekannt: %s",
    (None, 'A "b"\\\nc'): 'Ein "b"\\\nc',
    (None, "&File"): "&Datei",
    (None, "&Edit"): "&Bearbeiten",
    ("noun", "Pin"): "Fixierung",
    ("verb", "Pin"): "Fixieren",
    ("table: churn", "churn"): "kündigt",
    ("table: churn", "stay"): "bleibt",
}


def catalogue_of(translations):
    made = Catalog(locale="de")
    for (sense, english), own in translations.items():
        made.add(english, own, [("gui/frame/sections.py", None)], context=sense).flags.clear()
    return made


@pytest.fixture
def path(tmp_path, monkeypatch):
    """Of the only catalogue, for a source that has the messages of SOUND."""
    monkeypatch.setattr(catalogues, "FOLDER", tmp_path)
    monkeypatch.setattr(messages, "catalogue", lambda: catalogue_of(SOUND))
    messages.write(tmp_path / "de.po", catalogue_of(SOUND))
    return tmp_path / "de.po"


@pytest.mark.parametrize(
    ("key", "translation"),
    [
        ((None, "Delete {name}"), None),
        ((None, "Delete {name}"), ""),
        ((None, "Delete {name}"), "Löschen"),
        ((None, "Delete {name}"), "{Name} löschen"),
        ((None, "Delete {name}"), "{name} löschen {"),
        ((None, "Delete {name}"), "{name} {count} löschen"),
        ((None, ROWS), ("{count} Zeile", "")),
        ((None, ROWS), ("{count} Zeile", "Zeilen")),
        ((None, ROWS), ("{anzahl} Zeile", "{count} Zeilen")),
        ((None, "It says {row.G.label}."), "Er sagt {zeile.G.label}."),
        ((None, "unrecognized: %s"), "unbekannt: %s %s"),
        ((None, "unrecognized: %s"), "100 % unbekannt: %s"),
        ((None, "&File"), "Datei"),
        ((None, "&Edit"), "Än&dern"),
        (("verb", "Pin"), None),
        (("table: churn", "stay"), "kündigt"),
        ((None, "Gone"), "Weg"),
    ],
)
def test_the_check_fails_on_each_kind_of_fault(path, capsys, key, translation):
    assert messages.main(["--check"]) == 0
    broken = {own: text for own, text in (SOUND | {key: translation}).items() if text is not None}
    messages.write(path, catalogue_of(broken))
    assert messages.main(["--check"]) == 1
    assert "1 to put right" in capsys.readouterr().out


def test_make_check_runs_that_check():
    makefile = (messages.ROOT / "Makefile").read_text("utf-8")
    assert "tests.messages --check" in makefile.partition("\ncheck:")[2].partition("\n\n")[0]


def test_updating_keeps_translations_drops_the_unused_and_starts_a_language(path):
    before = path.read_bytes()
    messages.write(path, catalogue_of(SOUND | {(None, "Gone"): "Weg"}))
    messages.main([])
    assert path.read_bytes() == before
    messages.main(["pl"])
    assert language_codes() == ["en", "de", "pl"]
    assert messages.read(path.with_stem("pl"))[ROWS[0]].string == ("", "", "")


def test_updating_keeps_a_catalogues_own_plural_rule(path):
    spanish = path.with_stem("es")  # Babel gives it a third form, for millions
    spanish.write_bytes(path.read_bytes().replace(b"Language: de", b"Language: es"))
    before = spanish.read_bytes()
    messages.main([])
    assert spanish.read_bytes() == before
    assert messages.main(["--check"]) == 0


def test_a_catalogue_is_read_as_another_editor_wraps_it(path):
    own = catalogue_of(SOUND)
    own.add("Unsure", "Unsicher", flags=["fuzzy"])
    own.add("Empty", "")
    with path.open("wb") as file:
        write_po(file, own, width=12)
    path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    read = catalogues.Catalogue(path)
    for (sense, english), translation in SOUND.items():
        assert english == ROWS or read.pgettext(sense or "", english) == translation
    assert [read.ngettext(*ROWS, count) for count in (1, 0)] == [*SOUND[None, ROWS]]
    assert [*map(read.gettext, ("Unsure", "Empty", "Pin", ""))] == ["Unsure", "Empty", "Pin", ""]


def test_messages_are_found_within_f_strings_and_with_their_sense(tmp_path):
    source = """f"{tr('One')} {tr_as('noun', 'Pin')}"; Message('Pin', 'verb'); tr_n('a', 'b', 2)"""
    (tmp_path / "x.py").write_text(source, "utf-8")
    found = {(None, "One"), ("noun", "Pin"), ("verb", "Pin"), (None, ("a", "b"))}
    assert set(messages.in_source(tmp_path / "x.py")) == found


def test_speaking_is_for_one_thread_and_one_block():
    elsewhere = []
    with speaking("de"):
        other = threading.Thread(target=lambda: elsewhere.append(tr("yes")))
        other.start()
        other.join()
        with speaking("es"):
            assert tr("yes") == "sí"
        with speaking("../unknown"):
            assert language().code == "en"
        assert (tr("yes"), vector(map(decimals, (0.25, 0.75)))) == ("ja", "(0,2500; 0,7500)")
    assert elsewhere == [tr("yes")] == ["yes"]


def test_the_first_of_the_systems_languages_that_is_spoken_is_chosen():
    assert closest_code(["tlh", "de-AT", "en"]) == "de"
    assert closest_code(["en-US", "es"]) == closest_code(["C"]) == "en"
    assert closest_code(["es-419"]) == "es"
