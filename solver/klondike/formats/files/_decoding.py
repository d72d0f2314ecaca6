"""From a file's bytes to its lines."""

import codecs

from solver.errors import NotationError
from solver.klondike.formats._paste import plain

# UTF-32 comes first, because its little-endian mark begins with that of UTF-16.
_MARKED = {
    (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE): "utf-32",
    (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE): "utf-16",
}
_NOT_TEXT = {
    b"PK\x03\x04": "a workbook or a zip archive; save it as CSV or plain text",
    b"\xd0\xcf\x11\xe0": "an Office document; save it as CSV or plain text",
    b"{\\rtf": "rich text; save it as plain text",
    b"%PDF": "a PDF; copy the deals into a plain text file",
    b"\x1f\x8b": "compressed with gzip; unpack it first",
    b"\x89PNG": "a picture; type the cards into a plain text file",
    b"\xff\xd8\xff": "a picture; type the cards into a plain text file",
}
_SAMPLE_BYTES = 400
_END_PADDING = "\0\x1a"


def decode_lines(data: bytes) -> list[str]:
    """Raises NotationError for a file that is not text. A bad byte spoils only its own line."""
    for signature, kind in _NOT_TEXT.items():
        if data.startswith(signature):
            raise NotationError(f"the file is {kind}")
    if encoding := _wide_encoding(data):
        text = data.decode(encoding, "replace")
    else:
        text = "\n".join(map(_decode_line, data.splitlines()))
    return plain(text.rstrip(_END_PADDING)).split("\n")


def _wide_encoding(data: bytes) -> str | None:
    for marks, encoding in _MARKED.items():
        if data.startswith(marks):
            return encoding
    # Without a mark, UTF-16 shows itself by a zero in every other byte.
    sample = data[:_SAMPLE_BYTES]
    even, odd = sample[0::2].count(0), sample[1::2].count(0)
    if abs(even - odd) > len(sample) // 8:
        return "utf-16-be" if even > odd else "utf-16-le"
    return None


def _decode_line(line: bytes) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode("cp1252", "replace")
