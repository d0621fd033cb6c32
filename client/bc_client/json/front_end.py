"""--json: one object a line in each direction, for bots in any language."""

import asyncio
import json
from contextlib import suppress
from itertools import pairwise
from typing import Annotated, Any

import msgspec
from msgspec import Meta, to_builtins
from msgspec.structs import asdict

from bc_client.front_end import CHATTER_SECONDS, FrontEnd
from bc_client.lines import read_line
from bc_client.link.connection import Connectivity
from bc_client.session import Session
from bc_client.table_actions import ACTIONS, TableAction
from bc_client.words.wording import tell_events
from bc_shared import messages as m
from bc_shared.board import Board
from bc_shared.errors import Mistake
from bc_shared.grid import Pos
from bc_shared.orders import Act, Order
from bc_shared.text import clean
from bc_shared.view import Ending, Remark, Thing, View

REPLAY_SECONDS = 15  # to wait for the replay, or for more news of its making

Number = Annotated[int, Meta(ge=-(2**31), lt=2**31)]


class Aimed(msgspec.Struct, forbid_unknown_fields=True, kw_only=True):
    x: Number | None = None
    y: Number | None = None

    @property
    def at(self) -> Pos | None:
        return None if self.x is None or self.y is None else (self.x, self.y)


class ActionLine(Aimed):
    name: str
    after: Number | None = None


class OrderLine(Aimed):
    steps: str | None = None
    order: str | None = None
    actions: tuple[ActionLine, ...] = ()
    turn: Number | None = None
    text: str = ""
    team: bool = False
    key: str = ""
    value: str = ""
    seat: Number | None = None

    def given_to(self, action: TableAction[Any]) -> object:
        given = {"": "", "TEXT": self.text, "X Y": self.at, "SEAT": self.seat, "CHOICE VALUE": (self.key, self.value)}
        if given[action.takes] is None:
            fields = " and ".join(f'"{field}"' for field in action.takes.lower().split())
            raise Mistake(f"That order needs {fields}.")
        return given[action.takes]


def parse_order(line: str) -> OrderLine:
    try:
        order = msgspec.json.decode(line, type=OrderLine)
    except (msgspec.DecodeError, RecursionError) as error:
        raise Mistake(f'That is not an order ({clean(str(error))[:200]}). Try {{"steps": "EEN"}}.') from None
    if order.steps is None and order.order is None and not order.actions:
        raise Mistake('An order needs "steps" or "order". To wait, send {"steps": ""}.')
    return order


def emit(kind: str, **fields: Any) -> None:
    print(json.dumps({"type": kind, **fields}, default=to_builtins), flush=True)


def _creature(thing: Thing) -> dict[str, Any]:
    extras = {"seat": thing.seat, "state": thing.state, "link": thing.link}
    basics = {"id": thing.id, "kind": thing.kind, "x": thing.x, "y": thing.y, "hp": thing.hp, "blood": thing.blood}
    return basics | {key: value for key, value in extras.items() if value}


def _remark(remark: Remark) -> dict[str, Any]:
    changes = {"marks": list(map(asdict, remark.marks)), "paths": list(map(asdict, remark.paths))}
    return {"id": remark.id, "text": remark.text, "tone": remark.tone} | {k: v for k, v in changes.items() if v}


def view_line(session: Session, board: Board, view: View) -> dict[str, Any]:
    you, info = view.you, view.seat_info(view.seat)
    x, y = you.pos if you else view.grave or (None, None)
    return {
        "turn": view.turn,
        "dawn": board.legend.dawn,
        "awaiting": session.awaiting,
        "outcome": view.outcome,
        "you": info and {"seat": view.seat, "x": x, "y": y, "hp": info.hp, "blood": info.blood},
        "chalice": view.chalice and asdict(view.chalice),
        "creatures": [_creature(thing) for thing in view.things if thing is not you],
        "events": [asdict(event) for event in view.events],
        "log": _log(session, board, view),
        "steps": view.steps,
        "party": [{**asdict(mate), "name": session.name(mate.seat)} for mate in view.party],
        "actions": [asdict(action) for action in view.hud.actions],
        "gauges": [asdict(gauge) for gauge in view.hud.gauges],
        "marks": [asdict(mark) for mark in view.hud.marks],
        "paths": [asdict(path) for path in view.hud.paths],
        "prizes": [asdict(prize) for prize in view.hud.prizes],
        "notes": view.hud.notes,
        "traits": view.hud.traits,
        "captions": [{"id": thing, "text": text} for thing, text in view.hud.captions],
        "odds": [asdict(odds) for odds in view.hud.odds],
        "suggestions": view.hud.suggestions,
        "forecast": None if view.hud.forecast is None else list(map(_remark, view.hud.forecast)),
        "plans": _plans(session),
        "instruction": view.hud.instruction and asdict(view.hud.instruction),
    }


def _log(session: Session, board: Board, view: View) -> list[str]:
    return [sentence.text for sentence in tell_events(board.legend, view, session.name)]


def _plans(session: Session) -> list[dict[str, Any]]:
    return [{"seat": plan.seat, "steps": plan.plan, "targets": plan.targets} for plan in session.friends_plans()]


class JsonMode(FrontEnd):
    patience = 120.0

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._asked_to_start = self._put_aside = False
        # These are held back to be the last lines, whatever the table goes on to.
        self._last_view: dict[str, Any] | None = None
        self._ending: Ending | None = None
        self._replay_came = False
        self._replay_wait: asyncio.Timeout | None = None
        self._plans_shown: list[m.Status] = []

    def show(self, message: m.ServerMessage | Connectivity) -> None:
        session = self.session
        match message:
            case m.Over():
                self._ending = self._ending or message.ending
            case m.Recording() if session.asked_to_watch:
                session.asked_to_watch = False
                emit("replay", path=self.replay and str(self.replay))
            case m.Recording():
                self._replay_came = self._last_view is not None
            case m.RecordingProgress() if self._replay_wait and not self._replay_wait.expired():
                self._replay_wait.reschedule(asyncio.get_running_loop().time() + REPLAY_SECONDS)
                emit("progress", **asdict(message.progress))
            case _ if self._last_view:
                pass
            case m.Whole() | m.Change() if session.board and session.view:
                self._plans_shown = session.friends_plans()
                if session.view.outcome:
                    self._last_view = view_line(session, session.board, session.view)
                elif session.refreshed:  # not a "view", or a bot would answer the turn twice
                    emit("update", **view_line(session, session.board, session.view))
                elif not session.given:  # an order on its way needs no second view
                    emit("view", **view_line(session, session.board, session.view), stopped=message.stopped or None)
            case m.Terrain() if session.view is None:
                legend = message.legend
                emit("terrain", width=max(map(len, legend.rows), default=0), height=len(legend.rows), **asdict(legend))
            case m.Table():
                emit("lobby" if message.seating.lobby else "table", **asdict(message.seating))
            case m.Pace() if session.friends_plans() != self._plans_shown:
                self._plans_shown = session.friends_plans()
                emit("plans", plans=_plans(session))
            case m.Forecast():
                remarks, actions = map(_remark, message.remarks), map(asdict, message.acts)
                emit("forecast", turn=message.turn, steps=message.steps, actions=list(actions), remarks=list(remarks))
            case m.Recap() if session.board and session.view:
                turns = [
                    {
                        "turn": before.turn,
                        "events": list(map(asdict, view.events)),
                        "log": _log(session, session.board, view),
                    }
                    for before, view in pairwise((*message.views, session.view))
                ]
                emit("recap", since=message.since, turns=turns)
            case m.DailyBoard():
                emit("board", **asdict(message))
            case m.Drawn() if session.awaiting:
                emit("drawn", turn=message.turn, steps=message.steps, actions=list(map(asdict, message.acts)))
            case m.Error():
                emit("error", message=message.message)
            case m.Chat():
                emit("chat", name=message.name, text=message.text, team=message.team, time=message.time or None)
            case m.Pinged():
                emit("ping", name=message.name, x=message.at[0], y=message.at[1])
            case m.Notice():
                emit("notice", message=message.text)
            case m.Progress():
                emit("progress", **asdict(message))
            case Connectivity():
                emit("status", connected=message.connected, message=message.text)

    async def interact(self) -> None:
        orders = asyncio.create_task(self._take_orders())
        over = asyncio.create_task(self.until(lambda: self._last_view))
        try:
            await asyncio.wait([orders, over], return_when=asyncio.FIRST_COMPLETED)
            if orders.done() and not self._last_view:
                orders.result()
                return
        finally:
            orders.cancel()
            over.cancel()
        await self._sign_off()

    async def _sign_off(self) -> None:
        with suppress(TimeoutError):
            try:
                async with asyncio.timeout(REPLAY_SECONDS) as self._replay_wait:
                    await self.until(lambda: self._replay_came)
            finally:
                self._replay_wait = None
        if self._ending:
            past = self.session.past
            replay = self.replay and str(self.replay)
            emit("ending", **asdict(self._ending), replay=replay, records=past.news, share=past.share or None)
        emit("view", **self._last_view or {}, stopped=None)

    async def _take_orders(self) -> None:
        pending = bytearray()
        while (line := await read_line(pending)) is not None:
            if line:
                try:
                    await self._obey(line)
                except Mistake as mistake:
                    emit("error", message=str(mistake))
        await self.until(self._has_nothing_to_wait_for)

    async def _obey(self, line: str) -> None:
        session = self.session
        await self.until_the_table_has_spoken()
        try:
            order = parse_order(line)
        except Mistake:
            # A file of orders is read ahead, and each error belongs after the view it answers.
            await self.until(lambda: session.awaiting or self._is_idling_in_lobby())
            raise
        if action := ACTIONS.get("team" if order.order == "say" and order.team else order.order or ""):
            if action.name in m.PROPOSALS:
                await self.until(lambda: session.view or self._is_idling_in_lobby())
            action.do(session, order.given_to(action))
            if action.name == "start":
                self._asked_to_start = session.leading
            elif action.name == m.PUT_ASIDE:
                self._asked_to_start, self._put_aside = False, True
        elif order.order == "code":
            emit("code", code=session.seat_code or None)
        elif order.order == "records":
            emit("records", results=[asdict(result) for result in session.past.book.read_again()])
        else:
            await self.until(lambda: session.awaiting and not self._last_view)
            self._play(order)
            if order.order != "check":
                return
            await self.until(lambda: not session.unanswered_draft)
        await asyncio.sleep(CHATTER_SECONDS)

    def _has_nothing_to_wait_for(self) -> bool:
        """An order is awaited, or someone who is away is, or it was this program that left the game for the lobby."""
        session = self.session
        is_at_rest = session.awaiting or session.may_go or (self._put_aside and self._is_idling_in_lobby())
        return is_at_rest and not session.expects_an_answer

    def _is_idling_in_lobby(self) -> bool:
        lobby = self.session.seating.lobby
        return lobby is not None and (self._put_aside or not lobby.starts_at) and not self._asked_to_start

    def _play(self, order: OrderLine) -> None:
        session = self.session
        assert session.view
        if order.turn not in (None, session.view.turn):
            raise Mistake(f"That order is for turn {order.turn}, and this is turn {session.view.turn}.")
        acts = tuple(Act(action.name, action.at, action.after) for action in order.actions)
        if order.order is None:
            session.play(Order(order.steps or "", acts))
        elif order.order == "check":
            session.check(Order(order.steps or "", acts))
        elif any(action.name == order.order for action in session.view.hud.actions):
            session.play(Order(order.steps or "", (*acts, Act(order.order, order.at))))
        elif order.steps or acts:
            raise Mistake('Give either "steps" or a standing "order", not both.')
        else:
            session.stand(order.order, order.at)
