"""Keeping the menu in step with the data folder. The disk is read in a thread, and maps are checked in slices."""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from functools import partial
from itertools import count
from pathlib import Path

from bc_server.files import own_maps
from bc_server.files.built_in_maps import built_in_names
from bc_server.files.library import parse_saved
from bc_server.files.own_maps import PLAYED, Copy, Listing, Stamp
from bc_server.files.shortage import is_shortage
from bc_server.loading.game_config import Find, Menu
from bc_server.logs import ONCE
from bc_shared.errors import Mistake

log = logging.getLogger(__name__)

LOOK_SECONDS = 1.0
REST = 50  # times as long as a look took, so that a crowded folder is looked at less often

InSlices = Callable[[Callable[[], Find]], Awaitable[Find]]


@dataclass
class _Known:
    stamp: Stamp | None = None  # when it was read
    copy: Copy | None = None
    find: Find | None = None
    fault: str = ""


class MapWatch:
    def __init__(self, data: Path, menu: Menu, given: Copy | None, *, keeps_given: bool) -> None:
        """`given` is the host's own map, which is first in the menu."""
        self.has_looked = asyncio.Event()
        self._data, self._menu, self._given = data, menu, given
        self._to_keep = given if keeps_given else None
        self._stamps: dict[Path, Stamp] = {}
        self._known: dict[Path, _Known] = {}

    def played(self, name: str) -> None:
        if self._to_keep and name == self._to_keep.name:
            asyncio.get_running_loop().run_in_executor(None, self._keep, self._to_keep)
            self._to_keep = None

    async def run(self, in_slices: InSlices, changed: Callable[[], None]) -> None:
        if (given := self._to_keep) and own_maps.was_played(self._data, given):
            await asyncio.to_thread(self._keep, given)
        while True:
            stamps, seconds = await asyncio.to_thread(self._list)
            before, self._stamps = self._stamps, stamps
            self._known = {path: self._known.get(path) or _Known() for path in stamps}
            for path, known in self._known.items():
                # One that has changed since the last look may be only half written.
                is_settled = stamps[path] == before.get(path) or not self.has_looked.is_set()
                if is_settled and known.stamp != stamps[path]:
                    await self._read(path, known, in_slices)
            if list((finds := self._finds()).items()) != list(self._menu.finds.now.items()):
                self._menu.finds.now = finds
                changed()
            self.has_looked.set()
            await asyncio.sleep(max(LOOK_SECONDS, REST * seconds))

    def _keep(self, copy: Copy) -> None:
        try:
            own_maps.keep(self._data, copy)
        except (Mistake, OSError) as error:
            log.warning("%s will not be in the lobby next time: %s", copy.name, _in_words(error))

    def _list(self) -> tuple[dict[Path, Stamp], float]:
        began, stamps = time.thread_time(), dict[Path, Stamp]()
        for list_folder in (own_maps.list_maps, own_maps.list_played):
            try:
                listing = list_folder(self._data)
            except OSError as error:
                if is_shortage(error) or isinstance(error, FileNotFoundError):  # both pass
                    return self._stamps, 0
                listing = Listing({}, f"cannot look for maps in '{error.filename}': {error.strerror}.")
            stamps |= listing.stamps
            if listing.trouble:
                log.warning("%s", listing.trouble, extra=ONCE)
        return stamps, time.thread_time() - began

    async def _read(self, path: Path, known: _Known, in_slices: InSlices) -> None:
        try:
            copy = await asyncio.to_thread(own_maps.read, path)
            if copy != known.copy or not known.find:
                known.copy, known.find = copy, await in_slices(partial(_checked, copy, path))
            known.fault = ""
        except Exception as error:  # whatever a stranger's file does, the other maps stay on offer
            if is_shortage(error) or is_shortage(error.__context__):
                return
            if (fault := _in_words(error)) != known.fault:
                log.warning("'%s' is left out of the lobby: %s", path, fault)
            known.find, known.fault = None, fault
        known.stamp = self._stamps[path]

    def _finds(self) -> dict[str, Find]:
        """A name that is taken gets a number, unless it is the very same map."""
        finds: dict[str, Find] = {}
        offered, taken = [self._given], {*self._menu.maps, *built_in_names()}
        for known in self._known.values():
            if known.find and known.copy and known.copy not in offered:
                name = known.copy.name
                names = (name if number == 1 else f"{name}-{number}" for number in count(1))
                finds[next(each for each in names if each not in taken and each not in finds)] = known.find
                offered.append(known.copy)
        return finds


def _checked(copy: Copy, path: Path) -> Find:
    return Find.of(parse_saved(copy.saved, copy.name), was_played=path.parent.name == PLAYED)


def _in_words(error: Exception) -> str:
    if not isinstance(error, Mistake):
        return f"{error.strerror if isinstance(error, OSError) else repr(error)}."
    first, *others = str(error).split("\n")
    return f"{first} (bc-map check shows the rest)" if others else first
