"""Where the server listens, and what to tell friends. Nothing here sends a packet."""

import errno
import socket
from collections.abc import Sequence
from contextlib import suppress
from ipaddress import ip_address

import ifaddr

from bc_server.files.shortage import is_shortage
from bc_server.net.listener import Listener
from bc_shared.errors import Mistake


def listen(host: str | None, port: int, flag: str = "--port") -> list[Listener]:
    """Sockets that all share one port, even if it was left to the system to pick."""
    return [Listener(bound) for bound in _bind(host, port, flag)]


def _bind(host: str | None, port: int, flag: str) -> list[socket.socket]:
    try:
        if not host:
            if socket.has_dualstack_ipv6():
                return [socket.create_server(("", port), family=socket.AF_INET6, dualstack_ipv6=True)]
            return [socket.create_server(("", port))]
        found = socket.getaddrinfo(host.strip("[]"), port, type=socket.SOCK_STREAM)
        (family, address), *others = sorted({(info[0], str(info[4][0])) for info in found})
        sockets = [socket.create_server((address, port), family=family)]
        for family, address in others:
            with suppress(OSError):  # "localhost" lists ::1 even where IPv6 is off
                sockets.append(socket.create_server((address, port_of(sockets)), family=family))
        return sockets
    except (OSError, UnicodeError) as error:
        code = getattr(error, "errno", None)
        if code == errno.EADDRINUSE:
            raise Mistake(f"port {port} is in use. Stop what is using it, or pick another {flag}.") from None
        if is_shortage(error):
            raise
        if code == errno.EACCES:
            raise Mistake(f"port {port} needs special rights. Pick a {flag} above 1023.") from None
        raise Mistake(f"cannot listen on '{host}'. Give --host one of this computer's addresses.") from None


def port_of(sockets: Sequence[socket.socket]) -> int:
    return int(sockets[0].getsockname()[1])


def reachable_at(sockets: Sequence[socket.socket]) -> list[str]:
    """Hosts that reach these sockets, ready to have ":port" added. Loopback comes first."""
    bound = ip_address(sockets[0].getsockname()[0].partition("%")[0])
    if not bound.is_unspecified:
        return [f"[{bound}]" if bound.version == 6 else str(bound)]
    if bound.version == 6 and sockets[0].getsockopt(socket.IPPROTO_IPV6, socket.IPV6_V6ONLY):
        return ["[::1]"]
    own = (ip_address(ip.ip) for adapter in ifaddr.get_adapters() for ip in adapter.ips if isinstance(ip.ip, str))
    return [
        "127.0.0.1",
        *(str(address) for address in own if not (address.is_loopback or address.is_link_local)),
    ]
