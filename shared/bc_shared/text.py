"""Other people's text stays text: nothing in it can command a terminal or forge a log line."""

import unicodedata

MAX_NAME = 24
MAX_CHAT = 240
MAX_PASSWORD = 200
_JOINERS = "\u200c\u200d"  # invisible, but emoji and several scripts need them
_UNSAFE = {"Cc", "Cf", "Cs", "Zl", "Zp"}


def clean(text: str) -> str:
    if text.isprintable():
        return text
    return "".join(char for char in text if char in _JOINERS or unicodedata.category(char) not in _UNSAFE)
