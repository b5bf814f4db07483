"""Tell a file's kind from its content, and name the kinds that aren't read."""

import io
import re
import zipfile

from mightytiles.errors import InputError

WORKBOOKS = ("xlsx", "ods", "xls")

_A_PICTURE = "A map can't be read from a picture: use the layout file that it was printed from."
_SAVE_AS_TEXT = "Save it as plain text."
_SAVE_AS_TABLE = "Save it as xlsx or CSV."
_UNPACK = "Unpack it, and name the file inside."
# (how it starts, what it is, what to do)
_SIGNATURES = (
    (rb"%PDF", "a PDF", _A_PICTURE),
    (rb"\x89PNG", "a PNG picture", _A_PICTURE),
    (rb"\xff\xd8\xff", "a JPEG picture", _A_PICTURE),
    (rb"GIF8[79]a", "a GIF picture", _A_PICTURE),
    (rb"RIFF....WEBP", "a WebP picture", _A_PICTURE),
    (rb"....ftyp(hei|mif|avif)", "a photo", _A_PICTURE),
    (rb"\{\\rtf", "a rich-text (RTF) document", _SAVE_AS_TEXT),
    (rb"7z\xbc\xaf|Rar!\x1a", "a packed archive", _UNPACK),
    (rb"L\x00\x00\x00\x01\x14\x02", "a Windows shortcut", "Name the file that it points to."),
)
# (a part that only such a zip has, what it is, what to do)
_ZIPPED = (
    ("word/document.xml", "a Word document", _SAVE_AS_TEXT),
    ("ppt/presentation.xml", "a PowerPoint presentation", _SAVE_AS_TEXT),
    ("xl/workbook.bin", "a binary Excel workbook (xlsb)", _SAVE_AS_TABLE),
    ("Index/Document.iwa", "an Apple Numbers or Pages file", "Export it as xlsx or CSV."),
    ("content.xml", "an OpenDocument file that is no spreadsheet", _SAVE_AS_TEXT),
)
_TOML_LINE = re.compile(
    r"""^[^\S\n]*(\[\[?[^\S\n]*["']?\w|(?!sep=)["']?\w+["']?[^\S\n]*=)""", re.M | re.I
)


def binary_kind(name: str, data: bytes) -> str | None:
    """One of the workbooks, or None for what may be text."""
    if data.startswith(b"PK\x03\x04"):
        return _zipped_kind(data)
    if data.startswith(b"\xd0\xcf\x11\xe0"):
        if "EncryptedPackage".encode("utf-16-le") in data:
            raise _not_read("a password-protected Office file", "Save a copy with no password.")
        if "WordDocument".encode("utf-16-le") in data:
            raise _not_read("a Word document", _SAVE_AS_TEXT)
        return "xls"
    if data.startswith(b"\x1f\x8b"):
        if _extension(name) == "wxx":
            raise _not_read("a Worldographer map", "Type its grid as text.")
        raise _not_read("a packed (gzip) file", _UNPACK)
    for start, what, way_out in _SIGNATURES:
        if re.match(start, data, re.S):
            raise _not_read(what, way_out)
    return None


def text_kind(name: str, text: str) -> str:
    """One of toml, table and text. The content decides where it can."""
    if re.match(r"\s*<[?!A-Za-z]", text) and _extension(name) not in ("csv", "tsv"):
        raise _not_read(*_markup(text[:4000].lower()))
    if _extension(name) in ("csv", "tsv"):
        return "table"
    return "toml" if _extension(name) == "toml" or _TOML_LINE.search(text) else "text"


def _zipped_kind(data: bytes) -> str:
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            parts = set(archive.namelist())
            if "mimetype" in parts:
                with archive.open("mimetype") as stated:
                    if b"opendocument.spreadsheet" in stated.read(100):
                        return "ods"
    except Exception:  # zipfile raises whatever its decompressors do
        return "xlsx"  # whose reader says that it is damaged
    for part, what, way_out in _ZIPPED:
        if part in parts:
            raise _not_read(what, way_out)
    if "[Content_Types].xml" in parts:
        return "xlsx"
    raise _not_read("a zip archive", _UNPACK)


def _markup(head: str) -> tuple[str, str]:
    if "<svg" in head:
        return "an SVG picture", _A_PICTURE
    if "<html" in head or "<table" in head:
        return "a web page (HTML)", "If it holds a table, open that in a spreadsheet, and save CSV."
    if "office:spreadsheet" in head or "opendocument.spreadsheet" in head:
        return "a spreadsheet saved as XML", _SAVE_AS_TABLE
    return "an XML file", "Use TOML, text or a spreadsheet."


def _extension(name: str) -> str:
    """A backup is of the kind that it was before."""
    return name.lower().removesuffix(".bak").rpartition(".")[2]


def _not_read(what: str, way_out: str) -> InputError:
    return InputError(f"this is {what}, which mightytiles doesn't read. {way_out}")
