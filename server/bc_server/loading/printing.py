"""A map as it was understood, in a form that is itself a map file."""

import json

from bc_server.loading.game_config import GameConfig
from bc_server.loading.mapfile import MapFile
from bc_server.loading.rulefile import Changes, flattened
from bc_server.scenarios.curfew.ending import count


def map_text(header: Changes, rows: tuple[str, ...]) -> str:
    # JSON writes numbers, booleans, lists and printable text just as TOML does.
    lines = [f"{'.'.join(key)} = {json.dumps(value, ensure_ascii=False)}" for key, value in flattened(header)]
    return "\n".join([*lines, *([""] if lines else []), *rows]) + "\n"


def with_legend(source: MapFile) -> str:
    drawn = source.map
    labels = {"name": drawn.name if source.named else "", "description": drawn.description, "par": source.par}
    header = {**{key: text for key, text in labels.items() if text}, **source.changes}
    tiles = "".join(drawn.rows)
    legend = [
        f"  {glyph}  {meaning}" + (f" ({count})" if glyph.isalpha() and count > 1 else "")
        for glyph, meaning in source.scenario.glyphs.items()
        if (count := tiles.count(glyph))
    ]
    return "\n".join([map_text(header, drawn.rows), f"Legend ({summary(source)}):", *legend])


def summary(source: MapFile) -> str:
    if source.pack:
        return f"a campaign, {count(len(source.pack.manifest.nights), 'night')}"
    rows = source.map.rows
    return f"{GameConfig.of(source).scenario}, {len(rows[0])} by {len(rows)}"
