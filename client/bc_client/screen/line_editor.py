"""One line of text, edited with the keys of a shell."""

import re

from bc_shared.text import clean

# Where each key moves to, or deletes as far as.
_MOVES = {
    "left": "previous", "c-b": "previous", "right": "next", "c-f": "next",
    "home": "start", "c-a": "start", "end": "end", "c-e": "end",
    "c-left": "word start", "a-left": "word start", "a-b": "word start",
    "c-right": "word end", "a-right": "word end", "a-f": "word end",
}  # fmt: skip
_DELETES = {"backspace": "previous", "delete": "next", "c-d": "next"}
_CUTS = {
    "c-u": "start", "c-k": "end", "c-w": "space", "a-backspace": "word start",
    "a-d": "word end", "c-delete": "word end", "a-delete": "word end",
}  # fmt: skip


class LineEditor:
    def __init__(self, longest: int) -> None:
        self.text = ""
        self.cursor = 0
        self._longest = longest
        self._cut = ""

    def press(self, key: str) -> None:
        if key in _MOVES:
            self.cursor = self._place(_MOVES[key])
        elif key in _DELETES:
            self._remove_to(self._place(_DELETES[key]))
        elif key in _CUTS:
            self._cut = self._remove_to(self._place(_CUTS[key])) or self._cut
        elif key == "c-y":
            self.insert(self._cut)
        elif key == "space" or len(key) == 1:
            self.insert(" " if key == "space" else key)

    def insert(self, text: str) -> None:
        added = clean(" ".join(text.expandtabs(1).splitlines()))[: self._longest - len(self.text)]
        self.text = self.text[: self.cursor] + added + self.text[self.cursor :]
        self.cursor += len(added)

    def _place(self, name: str) -> int:
        before, after = self.text[: self.cursor], self.text[self.cursor :]
        return {
            "previous": max(0, self.cursor - 1),
            "next": min(len(self.text), self.cursor + 1),
            "start": 0,
            "end": len(self.text),
            "space": before.rstrip().rfind(" ") + 1,
            "word start": len(re.sub(r"^\W*\w*", "", before[::-1])),
            "word end": len(self.text) - len(re.sub(r"^\W*\w*", "", after)),
        }[name]

    def _remove_to(self, place: int) -> str:
        start, end = sorted((self.cursor, place))
        removed, self.text, self.cursor = self.text[start:end], self.text[:start] + self.text[end:], start
        return removed
