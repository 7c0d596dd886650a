"""From a file's bytes to text, whatever program saved it."""

import codecs
import re
import stat
import unicodedata
from pathlib import Path
from typing import BinaryIO

from ..diagnostics import Diagnostic, RulebookError, Source, Span, fault
from . import limits
from .cells import quoted
from .code_pages import likely_page, suspicion

ZIP_SIGNATURE = b"PK\x03\x04"

_SAVE_AS_UTF8 = "Save the file again with the encoding UTF-8."
# Python's own codecs that are no file's encoding, or that differ from one machine to the next.
_NOT_ENCODINGS = re.compile(r"idna|punycode|undefined|charmap|mbcs|oem|utf-7|.*escape")
_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
    (codecs.BOM_UTF8, "utf-8"),
)
_OTHER_FORMATS = (
    (ZIP_SIGNATURE, "a zip archive or an office document", "Save it as plain text."),
    (b"%PDF-", "a PDF", "Copy the text out of it and paste it into a text file."),
    (b"{\\rtf", "rich text (RTF)", "Save it as plain text."),
    (
        b"\xd0\xcf\x11\xe0",
        "an old or password-protected Office file",
        "Save it as .xlsx or CSV, unprotected.",
    ),
)
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a\x1c-\x1f]")
_UTF8_ACCENT = re.compile(rb"[\xc2\xc3\xc5][\x80-\xbf]|\xe2\x80[\x80-\xbf]")
# What Western text seldom holds, and so betrays a wrong guess at the code page.
_UNLIKELY = re.compile(
    r"[^\x00-\x7f\xc0-\xffœŒ‘’“”„–—…€«»°•·½¼¾²³§£©®™\xa0¡¿±ºªµ]"
    r"|(?<=[a-z])[À-ÖØ-Þ]|(?<=[a-z])[„“”‘•™](?=[a-z])"
)
_OTHER_SCRIPT = re.compile(r"[\xc0-\xd6\xd8-\xff]{5}")


def read_text(path: Path, doubts: list[Diagnostic] | None = None) -> str:
    """A text file in any usual encoding, in NFC, with "\\n" for line ends."""
    return decode(read_bytes(path), str(path), None, doubts)


def is_encoding(name: str) -> bool:
    try:
        "a".encode(name)
        return not _NOT_ENCODINGS.fullmatch(codecs.lookup(name).name)
    except (LookupError, ValueError):
        return False


def read_bytes(path: Path) -> bytes:
    span = Span(Source(str(path)))
    try:
        mode = path.stat().st_mode
        if not stat.S_ISREG(mode):
            what = "a folder" if stat.S_ISDIR(mode) else "a device or a pipe"
            raise fault("unreadable-file", f"This is {what}, not a file.", span, "Give the name of a file.")
        with path.open("rb") as stream:
            return read_stream(stream, str(path))
    except (FileNotFoundError, NotADirectoryError):
        hint = "Check its name, its extension and its folder."
        raise fault("missing-file", "There is no such file.", span, hint) from None
    except (OSError, ValueError) as error:
        reason = getattr(error, "strerror", None) or error
        hint = "Check that you may open it, and that no other program locks it."
        raise fault("unreadable-file", f"This file cannot be read: {reason}.", span, hint) from None


def read_stream(stream: BinaryIO, name: str) -> bytes:
    data = stream.read(limits.FILE_BYTES + 1)
    if len(data) > limits.FILE_BYTES:
        raise limits.too_large(f"{limits.FILE_BYTES // 2**20} MB", Span(Source(name)))
    return data


def decode(
    data: bytes, name: str, encoding: str | None = None, doubts: list[Diagnostic] | None = None
) -> str:
    """`encoding` is the one that the user named. If a guess at it looks wrong, a warning is added to `doubts`."""
    for signature, what, hint in _OTHER_FORMATS:
        if data.startswith(signature):
            raise fault("binary-file", f"This file is {what}, not plain text.", Span(Source(name)), hint)
    # DOS programs end a file with Ctrl-Z, and files that were joined keep their byte-order marks.
    text = _decode_any(data, name, encoding, doubts).rstrip("\x1a").replace("\ufeff", "")
    if _CONTROL.search(text):
        raise _binary(name, text)
    return normalised(text)


def normalised(text: str) -> str:
    lines = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return unicodedata.normalize("NFC", lines)


def source_of(
    data: bytes, name: str, encoding: str | None = None, doubts: list[Diagnostic] | None = None
) -> Source:
    return Source(name, decode(data, name, encoding, doubts).split("\n"))


def _decode_any(data: bytes, name: str, named: str | None, doubts: list[Diagnostic] | None) -> str:
    marked = next((encoding for mark, encoding in _BYTE_ORDER_MARKS if data.startswith(mark)), None)
    # A file is often saved again as UTF-8 while its old encoding is still named.
    stated = marked or (None if _is_accented_utf8(data) else named)
    encoding = stated or _unmarked_utf16(data) or "utf-8"
    try:
        return data.decode(encoding)
    except UnicodeError as error:
        start = getattr(error, "start", 0)
        span = Span(Source(name), data[:start].decode(encoding, "replace").count("\n") + 1)
    if encoding == "utf-8" and b"\0" in data:
        raise _binary(name, data.decode("latin-1"))
    if stated or encoding != "utf-8" or _UTF8_ACCENT.search(data):
        message = f"This file is in {encoding.upper()}, but this line is damaged or in another encoding."
        raise fault("bad-encoding", message, span, f"Retype the line's accents. {_how_to_name(data)}")
    return _decode_western(data, span, doubts)


def _decode_western(data: bytes, span: Span, doubts: list[Diagnostic] | None) -> str:
    # Windows first, so that it wins a tie; Excel also offers "CSV (Macintosh)" and "CSV (MS-DOS)".
    readings = [data.decode(page, "replace") for page in ("cp1252", "mac_roman", "cp850")]
    text = min(readings, key=lambda reading: len(_UNLIKELY.findall(reading[:200_000])))
    if "\ufffd" in text or _OTHER_SCRIPT.search(readings[0]):
        raise fault("bad-encoding", "This file's encoding cannot be recognised.", span, _how_to_name(data))
    if doubts is not None and (suspected := suspicion(data, text)):
        start = text.find(suspected.word)
        message = (
            f"This file does not seem to be in a Western European encoding: it reads {quoted(suspected.word)}"
        )
        if suspected.page:
            # These readings have one character for each byte.
            meant = data[start : start + len(suspected.word)].decode(suspected.page, "replace")
            message += f", which is {quoted(meant)} in {suspected.page}"
        span = span._replace(line=normalised(text[:start]).count("\n") + 1)
        doubts.append(Diagnostic("bad-encoding", f"{message}.", span, _how_to_name(data), "warning"))
    return text


def _how_to_name(data: bytes) -> str:
    page = likely_page(data) or "cp1250"
    return (
        f"{_SAVE_AS_UTF8} For cards or a table, you can name its encoding instead: "
        f"`encoding: {page}` in the manifest's data entry, or `--encoding {page}` to import it."
    )


def _is_accented_utf8(data: bytes) -> bool:
    return not data.isascii() and "\ufffd" not in data.decode("utf-8", "replace")


def _unmarked_utf16(data: bytes) -> str | None:
    even, odd = data[0:2000:2], data[1:2000:2]
    for high, low, encoding in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if high.count(0) > len(high) / 2 and low.count(0) < len(low) / 10:
            return encoding
    return None


def _binary(name: str, text: str) -> RulebookError:
    control = _CONTROL.search(text)
    span = Span(Source(name), text.count("\n", 0, control.start() if control else 0) + 1)
    message = "This file is not plain text: it holds binary data or control characters."
    return fault("binary-file", message, span, "Save it as plain text, with the encoding UTF-8.")
