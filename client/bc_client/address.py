"""The ways people write where a server is."""

import re
from contextlib import suppress
from ipaddress import IPv6Address
from urllib.parse import urlsplit

from bc_shared.errors import Mistake
from bc_shared.messages import DEFAULT_PORT, ROOM_NAME

_SCHEMES = {"ws": ("ws", 80), "http": ("ws", 80), "wss": ("wss", 443), "https": ("wss", 443)}


def websocket_url(address: str, *, secure: bool = False) -> str:
    """With a scheme, a missing port is the web's; without, it is the game's."""
    text = address.strip()
    with suppress(ValueError):
        text = f"[{IPv6Address(text)}]"
    try:
        parts = urlsplit(text if "://" in text else f"//{text}")
        scheme, usual_port = _SCHEMES[parts.scheme] if parts.scheme else ("ws", DEFAULT_PORT)
        host, port = parts.hostname or "", usual_port if parts.port is None else parts.port
        if not re.fullmatch(r"[\w.:%-]+", host) or not port or parts.query or parts.fragment or parts.username:
            raise ValueError
        host.encode("idna")
    except (ValueError, KeyError):
        raise Mistake(f"'{address}' is not an address. Write it as host:port, like 192.168.1.20:7666.") from None
    room = parts.path.strip("/").lower()
    if room and not re.fullmatch(ROOM_NAME, room):
        raise Mistake(f"'{room}' is not a room's name. Use up to 32 letters, digits, - and _.")
    return f"{'wss' if secure else scheme}://{f'[{host}]' if ':' in host else host}:{port}/{room}"
