"""The --plain loop, and its commands."""

import asyncio
import sys

from bc_client.attention import Attention
from bc_client.front_end import CHATTER_SECONDS, FrontEnd
from bc_client.lines import read_line
from bc_client.link.connection import Connectivity
from bc_client.plain import records, reports
from bc_client.plain.narrator import Narrator, say
from bc_client.plain.typed import as_offered, read_choice, read_given, read_order, take_number, take_tile
from bc_client.session import Session
from bc_client.table_actions import ACTIONS, act
from bc_client.words.wording import describe_tile, tell_events
from bc_shared import messages as m
from bc_shared.billing import LESSON
from bc_shared.board import Board
from bc_shared.errors import Mistake
from bc_shared.orders import trace
from bc_shared.view import View


class PlainMode(FrontEnd):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._typed = bool(sys.stdin and sys.stdin.isatty())
        self._narrator = Narrator(session)
        self._refused = False  # the latest choice was
        self._attention = Attention(session, self.ring, lambda *later: asyncio.get_running_loop().call_later(*later))

    def ring(self) -> None:
        print("\a", end="", flush=True)

    def show(self, message: m.ServerMessage | Connectivity) -> None:
        session = self.session
        self._narrator.tell(message)
        match message:
            case m.Error():
                self._refused = True
            case m.Recording() if session.asked_to_watch:
                session.asked_to_watch = False
                say(self.replay_note, *records.newest(session.past, self.replay, message.game))
            case m.Recording() if message.game == session.game:
                say(self.replay_note)
        if self._typed:
            self._attention.check()

    async def interact(self) -> None:
        pending = bytearray()
        while (line := await read_line(pending)) is not None and line.lower() not in ("quit", "exit"):
            await self._take(line)
            await asyncio.sleep(CHATTER_SECONDS)
        if not self._typed:
            session, quitting = self.session, line is not None
            await self.until(lambda: not session.expects_an_answer)
            await self.until(
                lambda: session.awaiting or session.may_go or session.replay_received or (quitting and not session.view)
            )

    async def _take(self, line: str) -> None:
        try:
            if line:
                await self._obey(line)
        except Mistake as mistake:
            say(str(mistake))

    async def _obey(self, line: str) -> None:
        session = self.session
        if not self._typed:
            await self.until_the_table_has_spoken()
        elif session.doing == m.BOT and not session.given:
            session.take_back()
        session.report_activity(m.TYPING)
        self._attention.touched()
        verb, _, rest = line.partition(" ")
        words = line.lower().replace(",", " ").split()
        match verb.lower():
            case name if action := ACTIONS.get(name) or ACTIONS.get("-".join(words)):
                if action.name in m.PROPOSALS:
                    await self.until(lambda: self._typed or session.view)
                self._narrator.choosing |= action.name in ("choose", "daily", m.PUT_ASIDE)
                action.do(session, read_given(action, rest))
            case "rematch":
                act(session, "start")
            case "continue" | "discard":
                self._narrator.choosing = True
                game = self._waiting_game(take_number(words[1:], "a waiting game's number"))
                act(session, "choose", (words[0], game))
            case "code":
                say(f"Your seat code is {session.seat_code}." if session.seat_code else "This seat has no code.")
            case "set":
                self._set(rest)
            case "games":
                self._set("map")
            case "more":
                say(*reports.further_in(session.seating.lobby) if session.seating.lobby else ())
            case "lesson" | "next":
                await self._pick_suggested(words[0])
            case "records":
                say(*records.records(session.past))
            case "replays":
                say(*records.replays(session.past, words[1:]))
            case "replay":
                kept = records.chosen_replay(session.past, words[1:])
                session.past.shelf.fetch(kept)
                await self.until(lambda: kept.source is not None)
                say(*records.replay(kept, words[1:]))
            case "stop":
                self._narrator.prompted = False
                session.take_back()
            case "help" | "?":
                say(*reports.manual(session))
            case _:
                # Typed ahead, an order would land on a turn nobody has heard. A script wants exactly that.
                if not self._typed:
                    await self.until(lambda: session.awaiting or session.ending or not session.seating.you)
                if not (session.board and session.view and words):
                    raise Mistake("The game has not begun. Type help for the commands.")
                self._play(words, session.board, session.view)
                await self.until(lambda: self._typed or not session.unanswered_draft)

    def _waiting_game(self, number: int) -> str:
        lobby = self.session.seating.lobby
        if lobby is None:
            raise Mistake("A game is being played. Type put aside to go to the lobby.")
        if not 1 <= number <= len(lobby.waiting):
            raise Mistake(f"There is no waiting game {number}.")
        return lobby.waiting[number - 1].id

    async def _pick_suggested(self, word: str) -> None:
        session = self.session
        await self.until(lambda: self._typed or session.awaiting or session.seating.lobby)
        if word == "lesson":
            choices = {"map": LESSON}
        elif offer := session.next_game:
            choices = offer.choices
        else:
            raise Mistake("No next game is suggested just now. Type set for the choices.")
        session.choose_game(choices)
        self._narrator.choosing, self._refused = True, False
        await self.until(lambda: self._typed or self._refused or self._has_chosen(choices))

    def _has_chosen(self, choices: dict[str, str]) -> bool:
        lobby = self.session.seating.lobby
        return lobby is None or choices.items() <= {choice.key: choice.value for choice in lobby.choices}.items()

    def _set(self, rest: str) -> None:
        key, value = as_offered(self.session.seating.lobby, *read_choice(rest))
        if value:
            self._narrator.choosing = True
            act(self.session, "choose", (key, value))
        elif lobby := self.session.seating.lobby:
            if choice := next((choice for choice in lobby.choices if choice.key == key), None):
                say(*reports.options(choice))
            else:
                say(*reports.settings(lobby))

    def _play(self, words: list[str], board: Board, view: View) -> None:
        session = self.session
        commands = {command.name: command for command in board.legend.commands}
        if words == ["look"]:
            say(*reports.everything_in_sight(session, board, view))
        elif words[0] == "look":
            say(*(sentence.text for sentence in describe_tile(board, view, take_tile(words[1:]), session.name)))
        elif words == ["where"]:
            say(reports.surroundings(board, view, view.you.pos) if view.you else "You have no body just now.")
        elif words == ["party"]:
            say(*reports.party(session, view, self._narrator.whereabouts))
        elif words == ["history"]:
            say(*[s.text for s in tell_events(board.legend, view, session.name)] or ["Nothing happened last turn."])
        elif words == ["rules"]:
            say(*reports.rules(board, view))
        elif words == ["target"]:
            ways = [steps.lower() for steps in view.hud.suggestions]
            say(f"To reach a target, nearest first: {', '.join(ways)}." if ways else "No target is suggested.")
        elif words[0] == "check" and session.awaiting:
            order = read_order(words[1:], view)
            say(reports.forecast(session, board, view, trace(board, view, order)))
            if view.hud.forecast is not None:
                session.check(order)
        elif words[0] in commands and (session.awaiting or session.standing):
            session.stand(words[0], take_tile(words[1:]) if commands[words[0]].aimed else None)
        elif session.awaiting:
            session.play(read_order(words, view))
        else:
            raise Mistake(reports.why_no_order(session, view))
