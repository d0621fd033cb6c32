"""What --plain says as each message comes."""

from collections import Counter
from collections.abc import Iterable
from itertools import pairwise

from bc_client.front_end import ProgressLines
from bc_client.link.connection import Connectivity
from bc_client.plain import records, reports
from bc_client.session import Session
from bc_client.words import daily
from bc_client.words.comings_and_goings import ComingsAndGoings
from bc_client.words.waiting_games import free_to_go, time_away, when
from bc_client.words.whereabouts import Whereabouts
from bc_client.words.wording import Sentence, healed_since, prize_at, tell_events
from bc_shared import messages as m
from bc_shared.board import Board
from bc_shared.names import listed
from bc_shared.text import clean
from bc_shared.view import View

TURNS_BETWEEN_SUMMARIES = 50  # for a ghost or a spectator, whose stretch never ends
MOST_SENTENCES = 8


def say(*lines: str) -> None:
    for line in lines:
        print(clean(line), flush=True)


class Narrator:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.prompted = False  # for this turn's order
        self.choosing = False  # the next game, though the last one's ending has been told
        self.whereabouts = Whereabouts()
        self._untold: list[Sentence] = []
        self._turns_untold = 0
        self._comings_and_goings = ComingsAndGoings(session)
        self._progress = ProgressLines(say)
        self._before: View | None = None
        self._last_said: dict[str, list[str]] = {}

    def tell(self, message: m.ServerMessage | Connectivity) -> None:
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
                self.whereabouts = Whereabouts()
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
                    told = " ".join(sentence.text for sentence in self._story(session.board, view))
                    say(f"{session.board.legend.clock} {before.turn}: {told or 'Nothing that you saw.'}")
            case m.DailyBoard():
                say(f"The daily town, {message.day}.")
                say(*map(daily.sentence, message.standings) if message.standings else [daily.NOBODY])
                say(daily.terms(message))
                say(f"Type daily to {daily.way_to_play(message)}, or watch NAME to see a friend's.")
            case m.Pace():
                self._tell_pace(message)
            case m.Forecast():
                say(" ".join(remark.text for remark in message.remarks) or "Nothing comes of that.")
            case m.Error():
                say(message.message)
            case m.Chat() if not message.heard:
                verb = f"said, {when(message.time)}" if message.time else "says"
                say(f"{message.name} {verb}{' to the team' if message.team else ''}: {message.text}")
            case m.Pinged():
                self.whereabouts.hear_ping(session, message.name, message.at)
                who = f"{name}, at " if (name := prize_at(session.view, message.at)) else ""
                say(f"{message.name} points to {who}{message.at[0]} {message.at[1]}.")
            case m.Notice() | Connectivity():
                say(message.text)
            case m.Progress():
                self._progress.tell(message)
            case m.RecordingProgress() if message.game == session.game:
                self._progress.tell(message.progress)
            case m.Over():
                self.choosing = False
                say(*reports.ending(session, message.ending))
            case m.Recording() if message.game == session.game:
                self._progress.tell(m.Progress())

    def _tell_lobby(self, seating: m.Seating) -> None:
        lines: list[str] = []
        if seating.lobby and (self.choosing or seating.lobby.goes_on or not self.session.ending):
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

    def _story(self, board: Board, view: View) -> list[Sentence]:
        return [s for s in tell_events(board.legend, view, self.session.name) if s.place != "history"]

    def _new_turn(self, board: Board, view: View, stopped: str, played: bool) -> None:
        self.whereabouts.see(view)
        if played:
            self._untold += self._story(board, view)
            if self._before and (healed := healed_since(board.legend, self._before, view)):
                self._untold.append(Sentence(f"Then you heal {healed}."))
            self._turns_untold += 1
        self.prompted = False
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
            self.prompted = self.session.awaiting
            say(reports.situation(self.session, board, view))
            if instruction := view.hud.instruction:
                say(f"{instruction.news} {instruction.topic} {instruction.typed}".strip())
            if self.prompted:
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
        if session.awaiting and not self.prompted and session.board and session.view:
            self._catch_up(session.board, session.view)
        if session.awaiting:
            self._tell_plans()
        if session.awaiting and pace.timer is not None and "pace" not in self._last_said:
            self._say_if_new("pace", [f"The others are ready. You have {pace.timer} seconds."])
        elif session.may_go:
            self._say_if_new("pace", [free_to_go(session)])
        elif not session.awaiting and not session.standing and (slow := session.slow_players()):
            self._say_if_new("pace", [f"Waiting for {listed(slow)}."])
