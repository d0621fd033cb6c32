"""The container's health check: exits 0 if the server on this machine answers /healthz."""

import os
import ssl
import sys
from http.client import HTTPConnection, HTTPException, HTTPSConnection

from bc_shared.messages import DEFAULT_PORT


def is_healthy() -> bool:
    port = int(os.environ.get("BC_PORT") or DEFAULT_PORT)
    connection = HTTPConnection("127.0.0.1", port, timeout=3)
    if os.environ.get("BC_TLS_CERT"):
        # The question is whether our own server is alive, not who it is.
        anyone = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        anyone.check_hostname, anyone.verify_mode = False, ssl.CERT_NONE
        connection = HTTPSConnection("127.0.0.1", port, timeout=3, context=anyone)
    try:
        connection.request("GET", "/healthz")
        return connection.getresponse().status == 200
    except (OSError, HTTPException):
        return False


if __name__ == "__main__":
    sys.exit(not is_healthy())
