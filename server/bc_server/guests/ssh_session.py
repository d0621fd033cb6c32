"""One SSH player's screen: a client in the guests' pool, and a terminal that is put right however it ends."""

import asyncio
import logging
from contextlib import suppress
from functools import partial

import asyncssh

from bc_server.files.shortage import TRY_AGAIN, is_shortage, report_shortage
from bc_server.guests.entrance import GuestEntrance
from bc_server.guests.pool import FAULT, STUCK, first_of
from bc_server.net.greeting import check_room_name
from bc_shared.errors import Mistake
from bc_shared.relay import STALL_SECONDS, Keys, Resize, Visit
from bc_shared.seat_codes import new_code, token_of_code
from bc_shared.text import clean

log = logging.getLogger(__name__)

ENTER_FULL_SCREEN, LEAVE_FULL_SCREEN = b"\x1b[?1049h", b"\x1b[?1049l"
RESTORE_TERMINAL = (
    b"\x1b[0m"  # colours; the escape also ends a sequence that was cut off
    b"\x1b[?2026l"  # a frame that was begun
    b"\x1b[?1000l\x1b[?1002l\x1b[?1003l\x1b[?1006l\x1b[?1015l"  # mouse reports
    b"\x1b[?1004l\x1b[?2004l"  # focus reports, bracketed paste
    b"\x1b[?1l\x1b>"  # arrows, keypad
    b"\x1b[?7h\x1b[?25h"  # wrapping, cursor
) + LEAVE_FULL_SCREEN

Process = asyncssh.SSHServerProcess[bytes]


class SshSession:
    def __init__(self, entrance: GuestEntrance) -> None:
        self.started = False
        self._entrance = entrance
        self._told_to_end: asyncio.Future[str] = asyncio.get_running_loop().create_future()
        self._over = asyncio.Event()
        self._full_screen = False
        self._last_sent = b""

    async def end(self, reason: str) -> None:
        if not self._told_to_end.done():
            self._told_to_end.set_result(reason)
        if self.started:
            await self._over.wait()

    async def run(self, process: Process) -> None:
        self.started = True
        status, reason = 1, FAULT
        try:
            if process.command is not None or process.subsystem is not None or process.term_type is None:
                raise Mistake("This is Blood Chalice, and it needs a terminal. Connect with ssh -t and no command.")
            status, reason = await self._play(process, await self._visit(process))
        except Mistake as mistake:
            reason = str(mistake)
        except TimeoutError:
            reason = STUCK
        except (OSError, asyncssh.Error) as error:
            if is_shortage(error):
                report_shortage()
                reason = TRY_AGAIN
        except Exception:
            log.exception("an SSH session failed")
        finally:
            self._over.set()
            self._part(process, status, reason)

    def _part(self, process: Process, status: int, reason: str) -> None:
        with suppress(OSError, asyncssh.Error):  # the player has gone already
            words = f"{reason}\r\n".encode() if reason else b""
            if self._last_sent:  # on the screen's own stream, or the words could overtake it and be wiped
                process.stdout.write(RESTORE_TERMINAL + words if self._full_screen else words)
            else:
                process.stderr.write(words)
        process.exit(status)

    async def _play(self, process: Process, visit: Visit) -> tuple[int, str]:
        """The exit status, and the reason unless the client has given its own."""
        playing = self._entrance.pool.attend(visit, partial(_next_input, process), partial(self._show, process))
        screen = asyncio.create_task(playing)
        if self._told_to_end in await first_of(screen, self._told_to_end):
            return 1, self._told_to_end.result()
        ended = screen.result()
        return (1, FAULT) if ended.fault else (ended.status, "")

    async def _show(self, process: Process, data: bytes) -> None:
        process.stdout.write(data)
        sent = self._last_sent + data
        entered, left = sent.rfind(ENTER_FULL_SCREEN), sent.rfind(LEAVE_FULL_SCREEN)
        if entered != left:
            self._full_screen = entered > left
        self._last_sent = sent[-len(ENTER_FULL_SCREEN) :]
        await asyncio.wait_for(process.stdout.drain(), STALL_SECONDS)

    async def _visit(self, process: Process) -> Visit:
        """The user name is NAME, with /ROOM to pick a room and +CODE to get a seat back."""
        wanted, _, code = clean(process.get_extra_info("username")).partition("+")
        name, _, room = wanted.partition("/")
        check_room_name(room := room.strip("/").lower())
        code = code or new_code()
        try:
            token = token_of_code(code)
        except Mistake:
            raise Mistake("That is not a seat code. Copy it exactly, or leave the + off to take a new seat.") from None
        return Visit(
            address=await self._entrance.address(room),
            password=self._entrance.password,
            name=name,
            token=token,
            notice=f"Next time, ssh in as {wanted}+{code}@ this host.",
            way_back=f"To come back, ssh in as {wanted}+{code}@ this host.",
            environment={"TERM": process.term_type or "", **{k: v for k, v in process.env.items() if k == "NO_COLOR"}},
            size=Resize(*process.term_size[:2]).clamped(),
        )


async def _next_input(process: Process) -> Keys | Resize:
    while True:
        try:
            if data := await process.stdin.read(1024):
                return Keys(data)
            raise Mistake("Your keyboard's input ended. Your seat is kept.")
        except asyncssh.TerminalSizeChanged as change:
            return Resize(change.width, change.height).clamped()
        except (asyncssh.BreakReceived, asyncssh.SignalReceived):
            continue
