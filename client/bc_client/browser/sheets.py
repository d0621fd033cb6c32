"""The frame of whatever takes the whole page: a title, a part that scrolls, and buttons at the foot."""

from collections.abc import Iterable

from bc_client.browser.nodes import Content, Node, box, node


def sheet(style: str, title: Iterable[Content], body: Iterable[Content], foot: Iterable[Content]) -> Node:
    return box(style, box("title", *title), box("body", box("within", *body)), box("foot", *foot))


def table(headings: Iterable[str], rows: Iterable[Iterable[str]]) -> Node:
    lines = [node("tr", "", *(node("th", "", heading) for heading in headings))]
    lines += [node("tr", "", *(node("td", "", cell) for cell in row)) for row in rows]
    return node("table", "", *lines)
