"""Advice that can be pasted: how to start one of our commands from the player's shell."""

import json
import os
import shlex
import subprocess
import sys
import sysconfig
from pathlib import Path
from shutil import which


def quoted(word: str) -> str:
    return subprocess.list2cmdline([word]) if sys.platform == "win32" else shlex.quote(word)


def runnable(command: str) -> str:
    """`make play` puts none of our commands on the PATH, and uv puts them there only while we run."""
    ours = which(command, path=os.pathsep.join([str(Path(sys.argv[0]).parent), sysconfig.get_path("scripts")]))
    by_uv = "UV" in os.environ
    if by_uv and Path(sys.prefix).parent.name.startswith(("archive-v", "environments-v")):  # folders of uv's cache
        return f"uvx --from {quoted(_installed_from())} {command}"
    if ours is None or (which(command) and not by_uv):
        return command
    path = Path(ours).absolute()
    if path.parent.is_relative_to(Path.cwd()) and path.parent != Path.cwd():
        path = path.relative_to(Path.cwd())
    return quoted(str(path))


def _installed_from() -> str:
    """As the installer recorded it (PEP 610)."""
    from importlib.metadata import distribution  # slow to import, and rarely wanted

    origin = json.loads(distribution("blood-chalice").read_text("direct_url.json") or "{}")
    if repository := origin.get("vcs_info"):
        revision = repository.get("requested_revision")
        return f"{repository['vcs']}+{origin['url']}" + (f"@{revision}" if revision else "")
    return str(origin.get("url", "blood-chalice"))
