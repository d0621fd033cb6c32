"""The link that a host sends to friends: ADDRESS/#KEY, or ADDRESS/#KEY.PASSWORD.

A browser never sends what follows the # in a request, so no proxy's log holds it.
"""

import os
import re
import sys

KEY = r"[A-Za-z0-9_-]{16,128}"
QUIET_ZONE = 2  # modules of blank round a QR code
_BY_LIGHT_HALVES = {(True, True): "█", (True, False): "▀", (False, True): "▄", (False, False): " "}


def make_link(origin: str, key: str, password: str = "") -> str:
    return f"{origin}/#{key}.{password}" if password else f"{origin}/#{key}"


def password_in(link: str) -> str:
    found = re.search(rf"#(?:{KEY})?\.([A-Za-z0-9]+)$", link)
    return found[1] if found else ""


def qr_rows(link: str) -> list[str]:
    """To be shown in light ink on a dark ground."""
    import segno  # slow to import, and rarely wanted

    code = segno.make(link, error="L", micro=False)
    dark = [list(row) for row in code.matrix_iter(border=QUIET_ZONE)]
    dark.append([0] * len(dark[0]))  # there is an odd number of rows
    return [
        "".join(_BY_LIGHT_HALVES[not upper, not lower] for upper, lower in zip(top, bottom, strict=True))
        for top, bottom in zip(dark[::2], dark[1::2], strict=True)
    ]


def printable_qr(link: str, other_rows: int) -> list[str]:
    """Nothing, unless standard output is a terminal with room for the code and that many rows more."""
    try:
        columns, rows = os.get_terminal_size(sys.stdout.fileno())
    except (OSError, ValueError, AttributeError):
        return []
    if not sys.stdout.encoding.lower().startswith("utf") or os.environ.get("TERM") == "dumb":
        return []
    code = qr_rows(link)
    if len(code[0]) > columns or len(code) + other_rows > rows:
        return []
    if os.environ.get("NO_COLOR") or sys.platform == "win32":  # whose console may not take escape codes yet
        return code
    return [f"\x1b[97;40m{row}\x1b[0m" for row in code]
