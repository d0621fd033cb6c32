"""Messages to bytes and back. Whatever the bytes, decoding raises only `Malformed`."""

from collections.abc import Sized
from typing import Annotated, Any, Literal, TypeVar, cast

import msgpack
import msgspec

from bc_shared.errors import Mistake
from bc_shared.messages import PROTOCOL, ClientMessage, Draft, Play, ServerMessage
from bc_shared.text import clean

MAX_CLIENT_MESSAGE = 4096
MAX_SERVER_MESSAGE = 32 * 2**20
MAX_CLIENT_NESTING = 6
MAX_SERVER_NESTING = 16
# An empty list is one byte on the wire and sixty in memory. These allow for the most crowded map.
LONGEST_LIST, MOST_LISTS, MOST_ITEMS = 2**20, 2**21, 2**24
_HARMLESS_BYTES = 2**16

T = TypeVar("T")

encode = msgspec.msgpack.Encoder().encode


class Malformed(Mistake):
    pass


class WrongProtocol(Malformed):
    pass


def _tamed(value: Any, depth: int) -> Any:
    """The same value with every string cleaned, so that nothing later has to remember to."""
    if type(value) is str:
        return clean(value)
    if type(value) not in (list, dict):
        return value
    if depth == 0:
        raise Malformed("The message is nested too deeply.")
    if type(value) is list:
        return [item if type(item) is int else _tamed(item, depth - 1) for item in value]
    return {_tamed(key, 0): _tamed(item, depth - 1) for key, item in value.items()}


def _unpack_within_limits(data: bytes) -> Any:
    lists = items = 0

    def counted(collection: Sized) -> Sized:
        nonlocal lists, items
        lists, items = lists + 1, items + len(collection)
        if lists > MOST_LISTS or items > MOST_ITEMS:
            raise Malformed("The message holds more than any game could.")
        return collection

    return msgpack.unpackb(
        data, list_hook=counted, object_hook=counted, max_array_len=LONGEST_LIST, max_map_len=LONGEST_LIST
    )


def _unpack(data: bytes | str, depth: int) -> Any:
    if isinstance(data, str):
        raise Malformed("Messages are msgpack in binary frames, not text.")
    try:
        return _tamed(msgpack.unpackb(data) if len(data) <= _HARMLESS_BYTES else _unpack_within_limits(data), depth)
    except (ValueError, TypeError, OverflowError, msgpack.UnpackException):
        raise Malformed("The message is not valid msgpack.") from None


def _convert(value: Any, kind: Any) -> Any:
    try:
        return msgspec.convert(value, kind)
    except msgspec.ValidationError as error:
        reason = clean(str(error)).replace(".to_server", "").replace(".to_client", "")
        raise Malformed(f"The message is malformed: {reason[:200]}.") from None


class _Envelope(msgspec.Struct):
    """msgspec keeps what it learns about a struct, but studies a bare union anew on every call."""

    to_server: ClientMessage | None = None
    to_client: ServerMessage | None = None


msgspec.msgpack.Decoder(_Envelope)  # it studies them now, and not while the first player waits


def decode(data: bytes, kind: type[T]) -> T:
    if len(data) > _HARMLESS_BYTES:
        try:  # it stops at the first thing that is out of place, before that has taken any memory
            data = encode(msgspec.msgpack.decode(data, type=kind))
        except (msgspec.DecodeError, ValueError, RecursionError):
            raise Malformed("The message is malformed.") from None
    return cast(T, _convert(_unpack(data, MAX_SERVER_NESTING), kind))


class _Walk(msgspec.Struct, forbid_unknown_fields=True, gc=False):
    """Nearly all that clients send. It has no nesting and nothing to clean, so it can be read in one pass."""

    type: Literal["play", "draft"]
    turn: int
    steps: Annotated[str, msgspec.Meta(pattern=r"\A[NSEW.]*\Z")] = ""
    seal: bytes = b""


_decode_walk = msgspec.msgpack.Decoder(_Walk).decode


def decode_from_client(data: bytes | str) -> ClientMessage:
    try:
        walk = _decode_walk(cast(bytes, data))  # text is a TypeError
    except (msgspec.MsgspecError, ValueError, TypeError):
        return _decode_any_from_client(data)
    return Play(walk.turn, walk.steps) if walk.type == "play" else Draft(walk.turn, walk.steps)


def _decode_any_from_client(data: bytes | str) -> ClientMessage:
    value = _unpack(data, MAX_CLIENT_NESTING)
    if not isinstance(value, dict):
        raise Malformed('A message is a map with a "type".')
    # Checked first, because the rest of another version's hello may look like anything.
    theirs = value.get("protocol")
    if value.get("type") == "hello" and isinstance(theirs, int) and theirs != PROTOCOL:
        older = "server" if theirs > PROTOCOL else "client"
        raise WrongProtocol(f"The server speaks protocol {PROTOCOL} and the client {theirs}. Upgrade the {older}.")
    return cast(ClientMessage, _convert({"to_server": value}, _Envelope).to_server)


_SERVER_TYPES = {kind.__struct_config__.tag for kind in ServerMessage.__args__}


def decode_from_server(data: bytes | str) -> ServerMessage | None:
    """None for a type of message that a later server has added."""
    value = _unpack(data, MAX_SERVER_NESTING)
    if not (isinstance(value, list) and value and isinstance(value[0], str)):
        raise Malformed("The message has no type.")
    if value[0] not in _SERVER_TYPES:
        return None
    return cast(ServerMessage, _convert({"to_client": value}, _Envelope).to_client)
