"""A display that is far away, and whose client shares its process with other guests'."""

import asyncio
from abc import abstractmethod

from bc_client.guest import Guest
from bc_client.screen.display import Display, Scene
from bc_shared.relay import FromGuest


class GuestDisplay(Display):
    guest: Guest

    @abstractmethod
    def _take(self, scene: Scene, given: FromGuest) -> None: ...

    async def _until_quit(self, scene: Scene) -> None:
        reading = asyncio.create_task(self._take_all(scene))
        try:
            await self._leaving.wait()
        finally:
            reading.cancel()
        if self._fault:
            raise self._fault

    async def _take_all(self, scene: Scene) -> None:
        try:
            async for given in self.guest.inputs():
                if not self._quitting:
                    with self.guest.working():
                        self._take(scene, given)
        except Exception as fault:
            self._fail(fault)

    def _draw_if_shown(self) -> None:
        if pause := self.guest.pause:
            self.later(pause, self._draw_if_shown)
        else:
            with self.guest.working():
                super()._draw_if_shown()
