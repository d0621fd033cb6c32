"""The --plain loop: say what happened, then take a command."""

import asyncio
import sys
from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from bc_client.attention import Attention
from bc_client.front_end import CHATTER_SECONDS, FrontEnd
from bc_client.lines import read_line
from bc_client.link.connection import Connectivity
from bc_client.plain import records, reports
from bc_client.plain.typed import as_offered, read_choice, read_given, read_order, take_number, take_tile
from bc_client.session import Session
from bc_client.table_actions import ACTIONS, act
from bc_client.words import daily
from bc_client.words.comings_and_goings import ComingsAndGoings
from bc_client.words.waiting_games import free_to_go, time_away, when
from bc_client.words.whereabouts import Whereabouts
from bc_client.words.wording import Sentence, describe_tile, healed_since, prize_at, tell_events
from bc_shared import messages as m
from bc_shared.billing import LESSON
from bc_shared.board import Board
from bc_shared.errors import Mistake
from bc_shared.names import listed
from bc_shared.orders import trace
from bc_shared.text import clean
from bc_shared.view import View

TURNS_BETWEEN_SUMMARIES = 50  # for a ghost or a spectator, whose stretch never ends
MOST_SENTENCES = 8


def say(*lines: str) -> None:
    for line in lines:
        print(clean(line), flush=True)


class PlainMode(FrontEnd):
    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._typed = bool(sys.stdin and sys.stdin.isatty())
        self._untold: list[Sentence] = []
        self._turns_untold = 0
        self._prompted = False
        self._choosing = False  # the next game, though the last one's ending has been told
        self._refused = False  # the latest choice was
        self._whereabouts = Whereabouts()
        self._comings_and_goings = ComingsAndGoings(session)
        self._last_progress = m.Progress()
        self._before: View | None = None
        self._last_said: dict[str, list[str]] = {}
        self._attention = Attention(session, self.ring, lambda *later: asyncio.get_running_loop().call_later(*later))

    def ring(self) -> None:
        print("\a", end="", flush=True)

    def show(self, message: m.ServerMessage | Connectivity) -> None:
        session = self.session
        match message:
            case m.Table():
                say(*self._comings_and_goings.since_last_table())
                self._tell_lobby(message.seating)
                paused_by = message.seating.paused_by
                if paused_by or "pause" in self._last_said:
                    self._say_if_new("pause", [f"Paused by {paused_by}." if paused_by else "Resumed."])
                self._say_if_new("question", self._question(message.seating.question))
                if message.seating.lobby:
                    self._say_if_new("free", [free_to_go(session)] if session.may_go else [])
            case m.Terrain() if session.view is None:
                self._whereabouts = Whereabouts()
                say(f"{message.legend.title}.", *message.legend.story, "Type help for the commands.")
                if message.resumed:
                    say("Your unfinished game goes on. Type put aside to choose another.")
            case m.Drawn() if session.awaiting:
                plan = listed([*filter(None, [message.steps.lower()]), *(act.name for act in message.acts)])
                say(f"You had planned {plan}. That is played if your time runs out.")
            case m.Whole() | m.Change() if session.board and session.view:
                self._new_turn(session.board, session.view, message.stopped, isinstance(message, m.Change))
            case m.Recap() if session.board and session.view:
                say(time_away(message, session.view.turn))
                for before, view in pairwise((*message.views, session.view)):
                    told = [
                        s.text for s in tell_events(session.board.legend, view, session.name) if s.place != "history"
                    ]
                    say(f"{session.board.legend.clock} {before.turn}: {' '.join(told) or 'Nothing that you saw.'}")
            case m.DailyBoard():
                say(
                    f"The daily town, {message.day}.",
                    *(map(daily.sentence, message.standings) if message.standings else [daily.NOBODY]),
                )
                say(
                    daily.terms(message),
                    f"Type daily to {daily.way_to_play(message)}, or watch NAME to see a friend's.",
                )
            case m.Pace():
                self._tell_pace(message)
            case m.Forecast():
                say(" ".join(remark.text for remark in message.remarks) or "Nothing comes of that.")
            case m.Error():
                self._refused = True
                say(message.message)
            case m.Chat() if not message.heard:
                verb = f"said, {when(message.time)}" if message.time else "says"
                say(f"{message.name} {verb}{' to the team' if message.team else ''}: {message.text}")
            case m.Pinged():
                self._whereabouts.hear_ping(session, message.name, message.at)
                who = f"{name}, at " if (name := prize_at(session.view, message.at)) else ""
                say(f"{message.name} points to {who}{message.at[0]} {message.at[1]}.")
            case m.Notice() | Connectivity():
                say(message.text)
            case m.Progress():
                self._tell_progress(message)
            case m.RecordingProgress() if message.game == session.game:
                self._tell_progress(message.progress)
            case m.Over():
                self._choosing = False
                say(*reports.ending(session, message.ending))
            case m.Recording() if session.asked_to_watch:
                session.asked_to_watch = False
                say(self.replay_note, *records.newest(session.past, self.replay, message.game))
            case m.Recording() if message.game == session.game:
                self._tell_progress(m.Progress())
                say(self.replay_note)
        if self._typed:
            self._attention.check()

    def _tell_progress(self, progress: m.Progress) -> None:
        if progress.is_worth_a_line(self._last_progress):
            say(progress.text)
        self._last_progress = progress

    def _tell_lobby(self, seating: m.Seating) -> None:
        lines: list[str] = []
        if seating.lobby and (self._choosing or seating.lobby.goes_on or not self.session.ending):
            lines = [*reports.lobby(seating), *records.in_the_lobby(self.session.past, seating.lobby)]
        elif other := self.session.other_game:
            lines = [f"The next game is {other}, not a rematch. Type start when you are ready."]
        self._say_if_new("lobby", lines)

    def _question(self, question: m.Question | None) -> list[str]:
        if question is None:
            return []
        if question.topic in (m.LEAD, m.REMATCH):
            keep = "Type start to begin now." if question.topic == m.REMATCH else "Type anything to keep it."
            word = "start" if self.session.other_game else "rematch"
            join = f"Type {word} when you are ready." if question.topic == m.REMATCH else ""
            return [f"{question.text} {keep if self.session.leading else join}".strip()]
        return ["Type yes or no."] if question.asks_you else []  # a notice has said what the vote is on

    def _say_if_new(self, topic: str, lines: Iterable[str]) -> None:
        before, self._last_said[topic] = self._last_said.get(topic, []), list(lines)
        say(*(line for line in self._last_said[topic] if line not in before))

    def _new_turn(self, board: Board, view: View, stopped: str, played: bool) -> None:
        self._whereabouts.see(view)
        if played:
            self._untold += [s for s in tell_events(board.legend, view, self.session.name) if s.place != "history"]
            if self._before and (healed := healed_since(board.legend, self._before, view)):
                self._untold.append(Sentence(f"Then you heal {healed}."))
            self._turns_untold += 1
        self._prompted = False
        self._last_said.pop("pace", None)
        self._last_said.pop("plans", None)
        just_died = self._before and self._before.you and view.you is None
        self._before = view
        if self.session.awaiting or view.outcome or just_died or self._turns_untold >= TURNS_BETWEEN_SUMMARIES:
            self._catch_up(board, view, stopped)

    def _catch_up(self, board: Board, view: View, stopped: str = "") -> None:
        if self._turns_untold > 1:
            counts = Counter(sentence.text for sentence in self._untold if sentence.place != "rumour")
            told = [text if n == 1 else f"{text.rstrip('.')}, {n} times." for text, n in counts.items()]
            say(" ".join([f"{self._turns_untold} turns pass.", *told[-MOST_SENTENCES:]]))
        elif self._untold:
            say(" ".join(sentence.text for sentence in self._untold))
        self._untold, self._turns_untold = [], 0
        if stopped:
            say(f"Stopped: {stopped}.")
        if not view.outcome:
            self._prompted = self.session.awaiting
            say(reports.situation(self.session, board, view))
            if instruction := view.hud.instruction:
                say(f"{instruction.news} {instruction.topic} {instruction.typed}".strip())
            if self._prompted:
                held = self.session.doing == m.BOT
                say("A bot is playing for you. Type anything to take over." if held else "Your move.")

    def _tell_plans(self) -> None:
        """Only finished ones, since a friend's draft changes with every key."""
        lines = []
        for plan in self.session.friends_plans():
            if plan.doing == m.READY:
                parts = [f"go {plan.plan.lower()}"] if plan.plan else []
                parts += [f"act on {x} {y}" for x, y in plan.targets]
                lines.append(f"{self.session.name(plan.seat)} will {listed(parts)}.")
        self._say_if_new("plans", lines)

    def _tell_pace(self, pace: m.Pace) -> None:
        session = self.session
        if session.awaiting and not self._prompted and session.board and session.view:
            self._catch_up(session.board, session.view)
        if session.awaiting:
            self._tell_plans()
        if session.awaiting and pace.timer is not None and "pace" not in self._last_said:
            self._say_if_new("pace", [f"The others are ready. You have {pace.timer} seconds."])
        elif session.may_go:
            self._say_if_new("pace", [free_to_go(session)])
        elif not session.awaiting and not session.standing and (slow := session.slow_players()):
            self._say_if_new("pace", [f"Waiting for {listed(slow)}."])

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
                self._choosing |= action.name in ("choose", "daily", m.PUT_ASIDE)
                action.do(session, read_given(action, rest))
            case "rematch":
                act(session, "start")
            case "continue" | "discard":
                self._choosing = True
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
                self._prompted = False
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
        self._choosing, self._refused = True, False
        await self.until(lambda: self._typed or self._refused or self._has_chosen(choices))

    def _has_chosen(self, choices: dict[str, str]) -> bool:
        lobby = self.session.seating.lobby
        return lobby is None or choices.items() <= {choice.key: choice.value for choice in lobby.choices}.items()

    def _set(self, rest: str) -> None:
        key, value = as_offered(self.session.seating.lobby, *read_choice(rest))
        if value:
            self._choosing = True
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
            say(*reports.party(session, view, self._whereabouts))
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
