"""Runs a bot's command, and ends it with all that it has started once standard input closes.

That happens however bc-sim ends, even if it is killed. One line on standard output tells what became of the command.
"""

import ctypes
import os
import shlex
import signal
import subprocess
import sys
import sysconfig
import threading
from collections.abc import Callable
from functools import partial

ENDED_WELL = "ended"


def _family_ender() -> Callable[[], object]:
    """What ends this process, and all that it starts from now on."""
    if sys.platform == "win32":
        kernel = ctypes.windll.kernel32
        kernel.CreateJobObjectW.restype = kernel.GetCurrentProcess.restype = ctypes.c_void_p
        job = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
        kernel.AssignProcessToJobObject(job, ctypes.c_void_p(kernel.GetCurrentProcess()))
        return partial(kernel.TerminateJobObject, job, 1)
    return partial(os.killpg, os.getpid(), signal.SIGKILL)


def _tell(fate: str) -> None:
    os.write(sys.stdout.fileno(), f"{fate}\n".encode(errors="replace"))


def _await(process: subprocess.Popen[bytes]) -> None:
    status = process.wait()
    _tell(f"was ended by signal {-status}" if status < 0 else f"failed with status {status}" if status else ENDED_WELL)


def main() -> None:
    command, address, data_home = sys.argv[1:]
    end_family = _family_ender()
    # Our own bc-client is found even if bc-sim was run by its path.
    path = os.pathsep.join([*os.get_exec_path(), sysconfig.get_path("scripts")])
    os.environ.update(BC_DATA_HOME=data_home, PATH=path)
    try:
        words = f"{command} {address}" if sys.platform == "win32" else [*shlex.split(command), address]
        process = subprocess.Popen(words, stdin=subprocess.DEVNULL, stdout=sys.stderr)
    except (OSError, ValueError) as error:
        _tell(f"cannot start ({getattr(error, 'strerror', error)})")
        return
    threading.Thread(target=_await, args=(process,), daemon=True).start()
    while os.read(sys.stdin.fileno(), 1024):
        pass
    end_family()


if __name__ == "__main__":
    main()
