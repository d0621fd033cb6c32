"""The ending: how it went, the line to share, what each player did, and a chart of the night."""

from itertools import cycle

from bc_client.browser.hud import talk
from bc_client.browser.nodes import Builder, Node, box, line, node, paragraph, span
from bc_client.browser.sheets import sheet, table
from bc_client.screen.modes.ending import CHART_TONES, TO_PASTE, EndingMode, chart_words, scale_of

CHART_POINTS = 120


def _charts(lines: dict[str, tuple[int, ...]]) -> Node:
    charts = []
    for (label, values), tone in zip(lines.items(), cycle(CHART_TONES)):
        if len(values) > 1:
            (low, high), count = scale_of(lines, label), min(CHART_POINTS, len(values))
            points = (values[x * (len(values) - 1) // (count - 1)] for x in range(count))
            heights = " ".join(str(100 * (point - low) // (high - low)) for point in points)
            words = line([(label, "plain"), (chart_words(values), "dim")])
            charts.append(box("", words, node("chart", tone, value=heights)))
    return box("charts", *charts)


def ending_sheet(build: Builder, mode: EndingMode) -> Node:
    ending, view, share = mode.ending, mode.session.view, mode.session.past.share
    way_on = [
        box("share", box("", *map(paragraph, text.splitlines())), node("copy", "", "Copy", value=text))
        if text == share
        else paragraph(build.words(text), tone)
        for text, tone in mode.way_on()
        if text != TO_PASTE
    ]
    keys = [(key, does) for key, does in mode.key_list() if key not in ("t", "m", "q")]
    first, *onward = [hint for hint in keys if hint[0] in ("n", "r", "l", "enter")]
    others = [build.key(*hint) for hint in keys if hint != first and hint not in onward]
    body = [
        box("verdict", node("h1", "", ending.headline), span("" if ending.score is None else f"Score {ending.score}")),
        paragraph(ending.text, "story"),
        *(paragraph(build.words(text), "yellow") for text in ending.advice),
        *way_on,
        box("row", *others),
        table(["", *ending.names], ([deed, *map(str, counts)] for deed, counts in ending.deeds.items())),
        _charts(ending.chart),
        *(paragraph(*each) for each in mode.foot()),
        node("download", "") if mode.ui.replay else None,
    ]
    buttons = [build.key("t", "talk"), *(build.key(*hint) for hint in reversed(onward)), build.key(*first, "main")]
    foot = [talk(build, mode.ui), paragraph(mode.ui.urgent(), "yellow status"), box("row", *buttons)]
    title = mode.session.board.legend.title if mode.session.board else ""
    return sheet(f"ending {view.outcome if view else ''}", [node("h1", "brand", title)], body, foot)
