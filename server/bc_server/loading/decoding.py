"""From the bytes that an editor saved to the text that its author saw."""

import codecs
import re

from bc_server.loading.problems import Unreadable

LEGACY = "Windows-1252"
# \r\r\n is a Windows file converted twice; \v is Word's line break.
LINE_END = re.compile("\r\r\n|\r\n|[\n\r\v\x85\u2028\u2029]")

_SAVE_AS_TEXT = "save it as plain text (UTF-8)"
_MARKS = {  # UTF-32's first, since one of them begins with one of UTF-16's
    codecs.BOM_UTF32_LE: "UTF-32-LE",
    codecs.BOM_UTF32_BE: "UTF-32-BE",
    codecs.BOM_UTF16_LE: "UTF-16-LE",
    codecs.BOM_UTF16_BE: "UTF-16-BE",
    codecs.BOM_UTF8: "UTF-8",
}
_OTHER_FORMATS = {
    b"{\\rtf": "rich text",
    b"PK\x03\x04": "a word processor's document or a zip archive",
    b"%PDF-": "a PDF",
    b"<!DOCTYPE": "a web page",
    b"<!doctype": "a web page",
    b"<html": "a web page",
}


def decode(saved: bytes | str) -> tuple[str, bool]:
    """The text, and whether its encoding had to be guessed. Raises Unreadable."""
    text, guessed = (saved, False) if isinstance(saved, str) else _decoded(saved)
    text = text.lstrip("\ufeff").rstrip("\0\x1a")  # padding, and DOS's end-of-file mark
    if "\0" in text:
        raise Unreadable(f"a NUL byte, so this is not a text file; {_SAVE_AS_TEXT}", *_after(text[: text.index("\0")]))
    return text, guessed


def _decoded(saved: bytes) -> tuple[str, bool]:
    for start, kind in _OTHER_FORMATS.items():
        if saved.lstrip().startswith(start):
            raise Unreadable(f"this is {kind}; {_SAVE_AS_TEXT}")
    encoding = next((name for mark, name in _MARKS.items() if saved.startswith(mark)), None) or _unmarked_utf16(saved)
    try:
        return saved.decode(encoding or "UTF-8"), False
    except UnicodeDecodeError as error:
        if encoding is None:
            return saved.decode(LEGACY, "replace"), True
        sound = saved[: error.start].decode(encoding).lstrip("\ufeff")
        raise Unreadable(f"the {encoding} text is damaged here; {_SAVE_AS_TEXT}", *_after(sound)) from None


def _unmarked_utf16(saved: bytes) -> str | None:
    """Text that is mostly ASCII has a zero in every other byte."""
    even, odd = saved[0::2].count(0), saved[1::2].count(0)
    if abs(even - odd) * 4 > len(saved):
        return "UTF-16-LE" if odd > even else "UTF-16-BE"
    return None


def _after(text: str) -> tuple[int, int]:
    lines = LINE_END.split(text)
    return len(lines), len(lines[-1]) + 1
