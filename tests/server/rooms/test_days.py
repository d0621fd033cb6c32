"""A seeded random walk over days at a table that waits: comings, goings, restarts and every message."""

import os
import random
from contextlib import suppress

import pytest

from bc_server.files import built_in_maps
from bc_server.rooms.table.effects import SendReplay
from bc_server.rooms.table.roster import Refusal
from bc_shared import messages as m
from tests.support.tables import Table

NAMES, DAY = ("Ana", "Bo", "Cy", "Di"), 86_400
SEEDS = range(int(os.environ.get("WALKS", "8")))


class Walk:
    def __init__(self, seed):
        self.random, self.here, self.day, self.first_tries, self.checked = random.Random(seed), {}, 21, {}, 0
        self.table = Table(wait_for_absent=True, notifies=True)
        self.log = []

    def do(self, what, act, *arguments):
        self.log.append(" ".join(map(str, (what, *arguments))))
        act(*arguments)
        self.here = {name: each for name, each in self.here.items() if self.table.room.has_admitted(each.client)}
        self.check()

    def join(self, name, game=""):
        with suppress(Refusal):
            self.here[name] = self.table.join(name, game=game)

    def leave(self, name, on_purpose):
        person = self.here[name]
        votes = [(kept, len(kept.motions)) for kept in self.table.room.archive.waiting()]
        may_decide = person.question or len(self.here) > 1
        person.leave(on_purpose)
        assert may_decide or all(len(kept.motions) == count for kept, count in votes), "a vote was lost"

    def restart(self, cleanly):
        if cleanly:
            self.table.carry_out(self.table.room.stop())
        self.table.restart()

    def step(self):
        pick, name, roll = self.random.choice, self.random.choice(NAMES), self.random.random()
        person = self.here.get(name)
        if roll < 0.03:
            self.do("restart, cleanly:", self.restart, pick([True, False]))
        elif roll < 0.09:
            self.do("wait", self.table.wait, pick([1, 11, 31] + [DAY] * (not self.here)))
        elif roll < 0.095:
            self.do("the day is", setattr, self, "day", min(self.day + 1, 30))
        elif not person or roll < 0.11:
            self.do("join", self.join, name, pick(["", "", "", *self.table.room.archive.games]))
        elif roll < 0.28:
            self.do("leave", self.leave, name, pick([True, False]))
        else:
            self.do(name, person.send, self.message(person))

    def message(self, person):
        pick, turn, seat = self.random.choice, person.view.turn if person.view else 1, self.random.randint(1, 4)
        ids = [kept.id for kept in self.table.room.archive.waiting()] or ["none"]
        choices = [("map", pick(["daily", "village"])), ("absent", pick(["wait", "wait", "bot"])), ("bots", "1")]
        choices += [(m.CONTINUE, pick(ids)), (m.CONTINUE, pick(ids)), (m.DISCARD, pick(ids))]
        topic = person.question.topic if person.question else pick(m.PROPOSALS)
        usual = [m.Start(), m.Play(turn), m.Vote(topic, self.random.random() < 0.9), m.Choose(*pick(choices))]
        usual += [m.PlayDaily(), m.Watch(pick(NAMES)), m.StandIn(seat), m.Active(m.IN_LOBBY), m.Start()]
        rare = [m.Draft(turn, "E"), m.Check(turn), m.Cancel(turn), m.Say("hi"), m.Ping((2, 2)), m.AskForBoard()]
        rare += [m.Pause(seat == 1), m.Remove(seat), m.Recall(pick(ids)), m.Stand(turn, "rest")]
        return pick([*usual, pick(rare), pick(rare)])

    def check(self):
        room, today = self.table.room, f"2026-12-{self.day}"
        games = [each.state.kept.id for each in room.sittings if each.running]
        assert len(games) == len(set(games)), "two sittings run one game"
        members = [client.member.id for each in room.sittings for client in each.parts.roster.clients if client.member]
        assert len(members) == len(set(members)), "one member is in two places"
        for sitting in room.sittings:
            assert not (sitting.running and sitting.state.kept.is_daily) or sitting.parts.is_aside
            assert not sitting.running or sitting.state.kept.id in room.archive.games, (
                "a discarded game is being played"
            )
            for client in sitting.parts.roster.seated():
                assert sitting.parts.roster.player(client).member is client.member, "someone is in another's seat"
        for member in room.archive.members:
            for day, first in member.first_tries.items():
                assert self.first_tries.setdefault((member.id, day), first.game) == first.game, "a second first try"
        for effect in self.table.effects[self.checked :]:
            sent = getattr(effect, "message", effect)
            if isinstance(sent, m.Terrain | SendReplay):
                self.check_may_see(effect.client.name, room.archive.games.get(sent.game), today)
        self.checked = len(self.table.effects)

    def check_may_see(self, name, game, today):
        archive = self.table.room.archive
        if game and game.is_daily and today in game.title:
            member = next(each for each in archive.members if each.name == name)
            first = member.first_tries.get(today)
            assert first, f"{name} saw today's town without a try"
            has_played = first.result or first.game not in archive.games
            assert has_played or member in archive.people(game), f"{name} watched before their try was over"

    def check_it_can_go_on(self):
        """Each looks in alone, does the obvious thing and goes, and the latest waiting game of theirs moves."""

        def progress():
            archive = self.table.room.archive
            return {kept.id: (archive.game_of(kept) or kept).progress for kept in archive.waiting()}

        for name in list(self.here):
            self.do("leave", self.leave, name, True)
        before = progress()
        for name in NAMES * 3:
            self.do("wait", self.table.wait, DAY)
            self.do("join", self.join, name)
            person = self.here[name]
            for message in (m.Active(m.IN_LOBBY), m.Start(), m.Pause(False)):
                self.do(name, person.send, message)
            self.do(f"{name} plays", person.play)
            self.do("leave", self.leave, name, True)
        assert progress() != before, "the table is stuck"


@pytest.mark.parametrize("seed", SEEDS)
def test_a_walk_over_days(seed, monkeypatch):
    walk = Walk(seed)
    monkeypatch.setattr(built_in_maps, "today", lambda: f"2026-12-{walk.day}")
    walk.table.restart("village" if seed % 3 else "chronicle", starts_at=0 if seed % 5 else 2)
    try:
        for _ in range(150):
            walk.step()
        walk.check_it_can_go_on()
    finally:
        print(*walk.log, sep="\n")  # pytest shows it for a failure
