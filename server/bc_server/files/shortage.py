"""Running out of open files or of memory, which passes and says nothing about the file that was asked for."""

import errno
import logging

from bc_server.logs import ONCE

log = logging.getLogger(__name__)

TRY_AGAIN = "The server is too busy just now. Try again shortly."


def is_shortage(error: BaseException | None) -> bool:
    return isinstance(error, OSError) and error.errno in (errno.EMFILE, errno.ENFILE, errno.ENOBUFS, errno.ENOMEM)


def report_shortage() -> None:
    log.warning("the system allows no more open files (see ulimit -n); visitors are asked to try again", extra=ONCE)
