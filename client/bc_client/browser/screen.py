"""The ordinary screen's modes, shown on a page. The page is sent each part of what it shows when that changes."""

from collections.abc import Callable
from functools import partial

from bc_client.browser.controls import Controls, menu
from bc_client.browser.ending import ending_sheet
from bc_client.browser.hud import banner, hud, talk
from bc_client.browser.lobby import lobby_sheet
from bc_client.browser.nodes import Builder, Node
from bc_client.browser.outgoing import Frame, Page, Ring, title_for
from bc_client.browser.pages import page_sheet, prompt
from bc_client.browser.scene import map_parts, terrain
from bc_client.guest import Guest
from bc_client.link.connection import Connectivity
from bc_client.screen.display import Scene
from bc_client.screen.front_end import ScreenMode
from bc_client.screen.guest_display import GuestDisplay
from bc_client.screen.modes.base import MapMode, Mode
from bc_client.screen.modes.ending import EndingMode
from bc_client.screen.modes.lobby import LobbyMode
from bc_client.screen.modes.pages import Page as TextPage
from bc_client.screen.modes.planning import Planning
from bc_client.screen.modes.prompts import Prompt
from bc_client.screen.modes.replay_viewer import Viewer
from bc_client.table_actions import keys_taking, on_key
from bc_shared import messages as m
from bc_shared.relay import FromGuest, Line, Painted, Pick, Press, Tap, Typing
from bc_shared.text import clean

# On a slow link, frames are skipped rather than queued.
BYTES_TO_AN_ANSWER, MOST_UNANSWERED = 24 * 1024, 3
ALL_OF_IT = 10**6  # columns: the page wraps its own text
TALK_KEYS = keys_taking("TEXT")


class PageDisplay(GuestDisplay):
    way_back = "The same link brings you back."
    way_back_elsewhere = "seat code"
    leisure = 1.6  # a glide reads as slower than the same steps taken in jumps

    def __init__(
        self, guest: Guest, page: Page, parts: Callable[[], dict[str, object]], take: Callable[[FromGuest], None]
    ) -> None:
        super().__init__()
        self.guest = guest
        self._page = page
        self._parts = parts
        self._pass_on = take
        self._sent: dict[str, object] = {}
        self._bytes_unasked = self._unanswered = 0

    async def run(self, scene: Scene) -> None:
        self._scene = scene
        self.redraw()
        try:
            await self._until_quit(scene)
        finally:
            self._scene = None

    def ring(self) -> None:
        self._page.send(Ring())

    def _take(self, scene: Scene, given: FromGuest) -> None:
        if isinstance(given, Painted):
            self._unanswered = max(0, self._unanswered - 1)
        else:
            self._pass_on(given)
        self.redraw()

    def _draw(self, scene: Scene) -> None:
        if self._unanswered >= MOST_UNANSWERED:
            return
        parts = dict.fromkeys(self._sent) | self._parts()
        if changed := {name: part for name, part in parts.items() if part != self._sent.get(name)}:
            wants_answer = self._bytes_unasked >= BYTES_TO_AN_ANSWER
            if wants_answer:
                self._bytes_unasked, self._unanswered = 0, self._unanswered + 1
            self._bytes_unasked += self._page.send(Frame(changed, wants_answer))
        self._sent = parts


class PageScreen(ScreenMode):
    def __init__(self, guest: Guest, page: Page) -> None:
        super().__init__(guest.connection.session, PageDisplay(guest, page, self.parts, self.take))
        self._page = page
        self._visit = guest.visit
        self._builder = Builder(touch=guest.visit.touch)
        self._controls = Controls()
        self._chats = 0

    def show(self, message: m.ServerMessage | Connectivity) -> None:
        if isinstance(message, m.Recording):
            self.replay_note = self._page.offer_replay(message.replay)
        self._chats += isinstance(message, m.Chat | m.Pinged)
        super().show(message)

    def take(self, given: FromGuest) -> None:
        match given:
            case Press() if (key := clean(given.key)) and key not in TALK_KEYS:
                self.press(key)
            case Tap() if isinstance(mode := self._on_top, Planning):
                self.point(partial(mode.look_at if given.held else mode.tap, (given.x, given.y)))
            case Tap() if isinstance(mode := self._on_top, MapMode):
                self.point(partial(mode.click_tile, (given.x, given.y)))
            case Pick() if effect := self._builder.picks.get(given.id):
                self.point(effect)
            case Line() if given.key in TALK_KEYS and (action := on_key(self.session, given.key)):
                action.do(self.session, clean(given.text))
                self._enter_guard.note_enter()
            case Typing():
                self.session.report_activity(m.TYPING)

    @property
    def _on_top(self) -> Mode:
        mode = self.ui.modes[-1]
        return mode.ui.modes[-1] if isinstance(mode, Viewer) else mode

    def parts(self) -> dict[str, object]:
        build, top = self._builder, self._on_top
        build.picks = {}
        mode = self.ui.modes[0] if isinstance(top, Prompt) else top
        if isinstance(mode, EndingMode) and mode.lingers():
            mode = mode.last_board
        parts: dict[str, object] = {"banner": banner(build, self.ui), "talk": talk(build, self.ui)}
        if isinstance(mode, MapMode):
            display = mode.display(ALL_OF_IT)
            shown = mode.ui.screen.as_shown(mode.view)
            parts |= map_parts(build, mode, display.overlay)
            parts |= hud(build, mode, shown, display) | self._controls.parts(build, mode, display.keys)
        else:
            board = self.session.board if self.session.view else None
            parts["terrain"] = terrain(build, board) if board else None
            if isinstance(mode, LobbyMode):
                parts["sheet"] = lobby_sheet(build, mode, self._visit.room)
            else:
                parts["sheet"] = ending_sheet(build, mode) if isinstance(mode, EndingMode) else page_sheet(build, mode)
        name = sheet.style if isinstance(sheet := parts.get("sheet"), Node) else ""  # a new one starts at its top
        return parts | {
            "prompt": prompt(build, top) if isinstance(top, Prompt) else None,
            "menu": build.kept("menu", (top, self.session.seating, self.session.holdouts()), lambda: menu(build, top)),
            "title": title_for(self.session),
            "state": {"reading": isinstance(top, TextPage), "chats": self._chats, "sheet": name},
        }
