"""The server's folder, behind the OS calls that change it.

Its files are real, and stand for the system's cache. Beside them is kept what has reached the drive: a file's contents
once the file is flushed, and its name once the folder is. A power cut keeps that, and the first few of the later
changes to the folder and to each file.
"""

import errno
import os
from pathlib import Path
from types import SimpleNamespace

from tests.simulation.process import Killed

CALLS = ("open", "close", "write", "ftruncate", "fsync", "replace", "rename", "unlink")
real = SimpleNamespace(**{call: getattr(os, call) for call in CALLS})


class File:
    def __init__(self):
        self.flushed = bytearray()
        self.changes = []  # since then: bytes that were appended, or a length that it was cut to

    def after(self, changes):
        data = self.flushed.copy()
        for change in changes:
            if isinstance(change, bytes):
                data += change
            else:
                data = data[:change].ljust(change, b"\0")
        return data


class Disk:
    def __init__(self, folder, rng, on_refusal):
        self.folder = folder
        self.room = None  # bytes, while it is nearly full
        self.refusals = 0
        self.trap = None  # called before each change, and for a write given a way to do only part of it
        self.dead = False  # the process that was using it
        self._rng = rng
        self._on_refusal = on_refusal
        self._names, self._flushed_names = {}, {}
        self._renamings = []  # how the names stood after each change since the folder was flushed
        self._open = {}  # by descriptor, a File or the folder
        folder.mkdir()

    @property
    def has_unflushed_changes(self):
        return bool(self._renamings) or any(file.changes for file in self._names.values())

    def recover(self):
        """For the next process."""
        while self._open:
            real.close(self._open.popitem()[0])
        self.dead, self.trap = False, None

    def cut_power(self):
        """Says whether anything was lost."""
        cached = {name: file.after(file.changes) for name, file in self._names.items()}
        found = {path.name: path.read_bytes() for path in self.folder.iterdir()}
        assert found == cached, "the folder was changed by a call that the simulated disk does not know"
        names = self._rng.choice((self._names, self._rng.choice([self._flushed_names, *self._renamings])))
        for file in names.values():
            file.flushed, file.changes = self._survivor(file), []
        self._names, self._flushed_names, self._renamings = dict(names), dict(names), []
        for name in found:
            real.unlink(self.folder / name)
        for name, file in names.items():
            (self.folder / name).write_bytes(file.flushed)
        return cached != {name: file.flushed for name, file in names.items()}

    def _survivor(self, file):
        kept = self._rng.choice((0, len(file.changes), self._rng.randint(0, len(file.changes))))
        data = file.after(file.changes[:kept])
        if kept < len(file.changes) and isinstance(torn := file.changes[kept], bytes) and self._rng.random() < 0.5:
            part = torn[: self._rng.randrange(len(torn))]
            data += self._rng.choice((part, part.ljust(len(torn), b"\0")))  # a file's length can get there first
        return data

    # The calls, which pass through for any other folder.

    def open(self, path, flags, mode=0o777, **options):
        is_folder = Path(path) == self.folder
        if not (is_folder or self._holds(path)):
            return real.open(path, flags, mode, **options)
        name = Path(path).name
        is_new = flags & os.O_CREAT and name not in self._names
        if is_new or flags & os.O_TRUNC:
            self._before()
        if is_new and self.room == 0 and self._rng.random() < 0.5:
            self._refuse()
        descriptor = real.open(path, flags, mode, **options)
        if is_new:
            self._rename(self._names | {name: File()})
        self._open[descriptor] = self.folder if is_folder else self._names[name]
        if flags & os.O_TRUNC:
            self._names[name].changes.append(0)
        return descriptor

    def close(self, descriptor):
        self._open.pop(descriptor, None)
        real.close(descriptor)

    def write(self, descriptor, data):
        if descriptor not in self._open:
            return real.write(descriptor, data)
        self._before(tear=lambda: self._append(descriptor, data[: self._rng.randrange(len(data))]))
        if self.room == 0:
            self._refuse()
        return self._append(descriptor, data)

    def ftruncate(self, descriptor, length):
        if descriptor in self._open:
            self._before()
            self._open[descriptor].changes.append(length)
        real.ftruncate(descriptor, length)

    def fsync(self, descriptor):
        file = self._open.get(descriptor)
        if file is None:
            real.fsync(descriptor)
        elif self.dead:
            raise Killed
        elif file is self.folder:
            self._flushed_names, self._renamings = dict(self._names), []
        else:
            file.flushed, file.changes = file.after(file.changes), []

    def replace(self, source, target):
        if not self._holds(source):
            return real.replace(source, target)
        self._before()
        real.replace(source, target)
        names = dict(self._names)
        names[Path(target).name] = names.pop(Path(source).name)
        return self._rename(names)

    rename = replace

    def unlink(self, path, **options):
        if not self._holds(path):
            return real.unlink(path, **options)
        self._before()
        real.unlink(path)
        return self._rename({name: file for name, file in self._names.items() if name != Path(path).name})

    def _holds(self, path):
        return Path(path).parent == self.folder

    def _before(self, tear=None):
        if self.trap and not self.dead:
            self.trap(tear)
        if self.dead:
            raise Killed

    def _append(self, descriptor, data):
        data = bytes(data[: self.room])
        if self.room is not None:
            self.room -= len(data)
        if data:
            self._open[descriptor].changes.append(data)
        return real.write(descriptor, data)

    def _refuse(self):
        self.refusals += 1
        self._on_refusal()
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    def _rename(self, names):
        self._names = names
        self._renamings.append(names)
