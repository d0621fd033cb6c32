"""The real commands, as real processes on loopback."""

import json
import re
import shutil
import subprocess
import sys
import time
from pathlib import Path

BIN = Path(sys.executable).parent


def command(name, *args):
    return [str(BIN / name), *map(str, args)]


def run(name, *args, **options):
    options.setdefault("input", "")
    return subprocess.run(command(name, *args), capture_output=True, text=True, timeout=100, **options)


def ssh(server, user, *more, strict="accept-new"):
    port = re.search(r"ssh -p (\d+)", server.banner)[1]
    options = {"UserKnownHostsFile": server.folder / "known", "StrictHostKeyChecking": strict, "HostKeyAlias": "game"}
    options |= {"PubkeyAuthentication": "no", "IdentityAgent": "none"}
    return [
        shutil.which("ssh"),
        "-F",
        "none",
        *(f"-o{k}={v}" for k, v in options.items()),
        "-p",
        port,
        f"{user}@127.0.0.1",
        *more,
    ]


def one_line_mistake(result):
    """The message of a command that failed properly."""
    assert result.returncode != 0
    assert "Traceback" not in result.stderr
    (line,) = result.stderr.splitlines()
    return line


def eventually(condition, seconds=30):
    deadline = time.monotonic() + seconds
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return value


class Server:
    def __init__(self, folder, *flags, program=None, **options):
        self.program = program or command("bc-server")
        self.folder = Path(folder)
        self.folder.mkdir(parents=True, exist_ok=True)
        self.flags = flags
        self.options = options
        self.port = 0
        self.start()

    def start(self, *more):
        """Started again, it uses the same command and port."""
        where = ("--host", "127.0.0.1", "--port", self.port, "--data-dir", self.folder / "saves")
        with (self.folder / "log").open("a") as log:
            self.process = subprocess.Popen(
                [*self.program, *map(str, (*where, *self.flags, *more))],
                stdout=subprocess.PIPE, stderr=log, text=True, **self.options,
            )  # fmt: skip
        self.banner = ""
        for line in self.process.stdout:
            self.banner += line
            if line.startswith("Ctrl-C"):
                break
        assert self.banner, self.log
        self.address, port = re.search(r"bc-client (\S+:(\d+))", self.banner).groups()
        self.port = int(port)
        self.url = f"ws://127.0.0.1:{port}/"

    @property
    def log(self):
        return (self.folder / "log").read_text()

    @property
    def children(self):
        pid = self.process.pid
        return Path(f"/proc/{pid}/task/{pid}/children").read_text().split()

    @property
    def database(self):
        return self.folder / "saves" / "tables.db"

    @property
    def stored(self):
        """Every byte of its data folder."""
        return b"".join(path.read_bytes() for path in self.database.parent.rglob("*") if path.is_file())

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


class JsonClient:
    def __init__(self, address, name, *flags):
        pipe = subprocess.PIPE
        line = command("bc-client", address, "--json", "--name", name, *flags)
        self.process = subprocess.Popen(line, stdin=pipe, stdout=pipe, text=True)
        self.lines = []

    def send(self, **order):
        print(json.dumps(order), file=self.process.stdin, flush=True)

    def __iter__(self):
        for line in self.process.stdout:
            self.lines.append(json.loads(line))
            yield self.lines[-1]

    def next(self, kind, **fields):
        for line in self:
            if line["type"] == kind and fields.items() <= line.items():
                return line
        raise AssertionError(f"no {kind} with {fields} came; the last lines were {self.lines[-3:]}")

    def play(self, choose):
        """Answer every awaited view with `choose(view)`, and return the last view."""
        for line in self:
            assert line["type"] != "error", line
            if line["type"] == "view" and line["awaiting"]:
                self.send(**choose(line))
        assert self.process.wait() == 0
        return self.lines[-1]

    def kill(self):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()


def hunt_then_pour(view):
    held = view["chalice"]["blood"] + sum(seat["blood"] for seat in view["party"])
    return {"order": "chalice" if held >= view["chalice"]["goal"] and view["you"]["blood"] else "hunt"}
