"""The protocol page names everything that crosses the wire."""

import re
from pathlib import Path

from msgspec import inspect

from bc_shared.messages import ClientMessage, ServerMessage

PAGE = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text(encoding="utf-8")


def structs(info):
    if isinstance(info, inspect.StructType):
        yield info
        inner = [field.type for field in info.fields]
    else:
        inner = [*getattr(info, "types", ()), *getattr(info, "item_types", ())]
        inner += [getattr(info, name) for name in ("item_type", "value_type", "type") if hasattr(info, name)]
    for each in inner:
        yield from structs(each)


def test_every_type_of_message_and_every_key_of_a_map_is_named():
    found = [struct for side in (ClientMessage, ServerMessage) for struct in structs(inspect.type_info(side))]
    names = {struct.tag for struct in found if struct.tag}
    names |= {field.encode_name for struct in found if not struct.array_like for field in struct.fields}
    quoted = set(re.findall(r"\w+(?:-\w+)*", " ".join(re.findall(r"`([^`\n]+)`", PAGE))))
    assert len(names) > 100 and names - quoted == set()
