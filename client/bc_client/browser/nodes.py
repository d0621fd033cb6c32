"""The page's text and buttons, as a tree that it turns into elements. Nothing in it is ever taken for markup."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import Any, Literal, TypeVar

from msgspec import Struct

from bc_client.browser.touch_words import for_touch
from bc_client.grammar import capital
from bc_client.screen.drawing.key_hints import Keys, key_label
from bc_client.screen.drawing.typeset import Run

Kind = Literal[
    "div", "p", "span", "h1", "h2", "kbd", "table", "tr", "th", "td",
    "button", "copy", "download", "bar", "picture", "chart", "preview",
]  # fmt: skip


class Node(Struct, frozen=True, array_like=True):
    kind: Kind
    style: str  # the names of classes
    holds: "list[Node | str]"
    value: str = ""  # what a button does, or what is copied or drawn


Content = Node | str | None
Made = TypeVar("Made")


def node(kind: Kind, style: str, *holds: Content, value: str = "") -> Node:
    return Node(kind, style, [each for each in holds if each], value)


def box(style: str, *holds: Content) -> Node:
    return node("div", style, *holds)


def span(text: str, tone: str = "") -> Node | None:
    return Node("span", tone, [text]) if text.strip() else None


def paragraph(text: str, tone: str = "") -> Node | None:
    return Node("p", tone, [text]) if text else None


def line(runs: Iterable[Run], style: str = "") -> Node:
    return node("p", style, *(span(f"{text.strip()} ", tone) for text, tone in runs))


def bar(value: int, limit: int, tone: str, promised: int = 0) -> Node:
    shares = (max(0, min(100, 100 * amount // max(1, limit))) for amount in (value, value + promised))
    return Node("bar", tone, [], " ".join(map(str, shares)))


def picture(key: str) -> Node:
    return Node("picture", "", [], key)


@lru_cache(maxsize=1024)
def _key_button(key: str, label: str, style: str, note: str, touch: bool) -> Node:
    hint = None if touch or not key else node("kbd", "", key_label(key))
    return node("button", style, span(capital(label.strip())), span(note, "note"), hint, value=f"key {key}")


class Builder:
    """What depends on the guest's device, and what the buttons of one frame do."""

    def __init__(self, *, touch: bool) -> None:
        self.touch = touch
        self.picks: dict[str, Callable[[], None]] = {}
        self._kept: dict[str, tuple[object, Any]] = {}

    def kept(self, name: str, sources: object, make: Callable[[], Made]) -> Made:
        """It is made again only when its sources have changed. Most frames change little."""
        if name not in self._kept or self._kept[name][0] != sources:
            self._kept[name] = sources, make()
        made: Made = self._kept[name][1]
        return made

    def words(self, text: str) -> str:
        """For the game's own sentences, and never a player's."""
        return for_touch(text) if self.touch else text

    def line(self, runs: Iterable[Run], style: str = "") -> Node:
        return line(((self.words(text), tone) for text, tone in runs), style)

    def key(self, key: str, label: str, style: str = "", note: str = "") -> Node:
        return _key_button(key, label, style, note, self.touch)

    def pick(self, id: str, effect: Callable[[], None] | None, style: str, *holds: Content) -> Node:
        if effect:
            self.picks[id] = effect
        return node("button", style if effect else f"{style} off", *holds, value=f"pick {id}")

    def hints(self, keys: Keys) -> Node | None:
        """For the keys that no button shows."""
        if self.touch:
            return None
        named = (("".join(map(key_label, names.split())), does) for names, does in keys)
        hints = [node("span", "", node("kbd", "", names), f" {does}") for names, does in named]
        return node("p", "hints", *hints)
