"""Every way in which TOML's values do not fit a struct, each with its key."""

from collections.abc import Iterator
from typing import Annotated, Any, get_args, get_origin

import msgspec

from bc_server.loading.problems import shortened
from bc_server.loading.rulefile import what_it_may_hold
from bc_server.loading.statements import Key
from bc_shared.errors import suggestion


def misfits(value: object, kind: Any, key: Key = ()) -> Iterator[tuple[Key, str]]:
    """The place of an item in a list is a part of its key, counted from 1."""
    bare = get_args(kind)[0] if get_origin(kind) is Annotated else kind
    found = list(_within(value, bare, key))
    yield from found
    if not found:
        try:
            msgspec.convert(value, kind)
        except msgspec.ValidationError as error:
            yield key, f"'{named(key)}' {what_it_may_hold(msgspec.inspect.type_info(kind), str(error))}"


def named(key: Key) -> str:
    return ".".join(shortened(part, 24) for part in key)


def _within(value: object, kind: Any, key: Key) -> Iterator[tuple[Key, str]]:
    if isinstance(value, list) and get_origin(kind) is tuple:
        for place, item in enumerate(value, 1):
            yield from misfits(item, get_args(kind)[0], (*key, str(place)))
    elif isinstance(value, dict) and get_origin(kind) is dict:
        names, items = get_args(kind)
        for name, item in value.items():
            if get_args(names) and name not in get_args(names):
                yield (*key, name), f"there is no '{named((*key, name))}'. {suggestion(name[:40], get_args(names))}"
            else:
                yield from misfits(item, items, (*key, name))
    elif isinstance(value, dict) and isinstance(kind, type) and issubclass(kind, msgspec.Struct):
        fields = {field.name: field for field in msgspec.structs.fields(kind)}
        for name, item in value.items():
            if name in fields:
                yield from misfits(item, fields[name].type, (*key, name))
            else:
                yield (*key, name), f"'{named((*key, name))}' is not a key. {suggestion(name[:40], fields)}"
        if missing := [name for name, field in fields.items() if field.required and name not in value]:
            yield key, f"{repr(named(key)) if key else 'the pack'} needs {', '.join(missing)}; add each as key = value"
