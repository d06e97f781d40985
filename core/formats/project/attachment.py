"""A project inside a PDF, as an ordinary attachment that any full PDF reader lists."""

import io
import logging
import zlib
from pathlib import Path

from core.errors import InputError
from core.formats import project
from core.language import tr
from core.progress import heed_cancel

SUFFIX = ".pdf"
MOST_BYTES = 70_000_000  # of the project; pypdf itself stops inflating at 75 MB
_BYTES_AT_ONCE = 500_000
_NAME = f"work{project.SUFFIX}"


def is_pdf(path: Path) -> bool:
    """By its name alone."""
    return path.suffix.lower() == SUFFIX


def with_project(pdf: bytes, contents: bytes) -> bytes:
    """The same pages, with a project file's contents attached."""
    from pypdf import PdfWriter
    from pypdf.generic import NameObject

    writer, written = PdfWriter(clone_from=io.BytesIO(pdf)), io.BytesIO()
    attached = writer.add_attachment(_NAME, deflated(contents))
    stream = attached.pdf_object["/EF"]["/F"]  # type: ignore[index]
    stream[NameObject("/Filter")] = NameObject("/FlateDecode")  # pypdf deflates no attachment
    writer.write(written)
    return written.getvalue()


def deflated(contents: bytes) -> bytes:
    """`zlib.compress`, which can be cancelled."""
    deflater, pieces = zlib.compressobj(), []
    for start in range(0, len(contents), _BYTES_AT_ONCE):
        heed_cancel()
        pieces.append(deflater.compress(contents[start : start + _BYTES_AT_ONCE]))
    return b"".join([*pieces, deflater.flush()])


def project_in(pdf: bytes, name: str) -> bytes:
    """The attached project's contents, or else InputError. `name` is the file's, quoted."""
    from pypdf import PdfReader
    from pypdf.errors import FileNotDecryptedError, LimitReachedError

    too_large = InputError(tr("{file} is too large to be a hand-in.", file=name))
    if len(pdf) > 3 * MOST_BYTES:
        raise too_large
    logging.getLogger("pypdf").setLevel(logging.CRITICAL)  # we say what is wrong ourselves
    try:
        attached = PdfReader(io.BytesIO(pdf)).attachment_list
        contents = next((one.content for one in attached if one.name == _NAME), None)
    except LimitReachedError:
        raise too_large from None
    except FileNotDecryptedError:
        raise InputError(tr("{file} is locked with a password.", file=name)) from None
    except Exception:  # a damaged file can make pypdf raise almost anything
        raise InputError(tr("{file} is damaged or is not a PDF.", file=name)) from None
    heed_cancel()
    if contents is None:
        raise InputError(
            tr(
                "{file} has no Leafwise project inside it. Only a PDF made by Hand in has one, "
                "and printing it to a new PDF leaves the project behind.",
                file=name,
            )
        )
    if len(contents) > MOST_BYTES:
        raise too_large
    return contents
