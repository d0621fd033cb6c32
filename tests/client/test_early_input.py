"""A piped line may be read before the table has said anything. It must do what it would have done afterwards."""

import asyncio
from unittest.mock import AsyncMock

import pytest

from bc_client.json import front_end as json_mode
from bc_client.plain import front_end as plain_mode
from bc_client.session import Session
from bc_shared import messages as m
from tests.support.tables import Table


@pytest.fixture
def pipe(monkeypatch):
    async def pipe(front_end, lines, messages):
        """The lines come first, and then the messages, one at a time. Returns what was sent."""
        for module in (json_mode, plain_mode):
            monkeypatch.setattr(module, "read_line", AsyncMock(side_effect=[*lines, None]))
            monkeypatch.setattr(module, "CHATTER_SECONDS", 0)
        sent = []
        front = front_end(Session(sent.append))
        reading = asyncio.create_task(front.interact())
        for message in messages:
            await asyncio.sleep(0.01)
            front.session.receive(message)
            front._hear(message)
        await asyncio.sleep(0.01)
        reading.cancel()
        return sent

    return pipe


def running():
    table = Table()
    return table, *table.start("Ana", "Bo")


async def test_an_order_is_played_on_the_first_turn(pipe):
    _, ana, _ = running()
    assert m.Play(1, "S") in await pipe(plain_mode.PlainMode, ["s"], ana.messages)


@pytest.mark.parametrize(("line", "answer"), [("look 1 1", "Chalice"), ("help", "hunt: ")])
async def test_a_watcher_is_answered_about_the_game_that_is_on(pipe, capsys, line, answer):
    table, *_ = running()
    await pipe(plain_mode.PlainMode, [line], table.join("Cy", watch=True).messages)
    assert f"\n{answer}" in capsys.readouterr().out


@pytest.mark.parametrize(
    ("front_end", "line"), [(plain_mode.PlainMode, "yes"), (json_mode.JsonMode, '{"order": "yes"}')]
)
async def test_a_vote_that_is_open_can_be_answered(pipe, front_end, line):
    table, ana, _ = running()
    ana.send(m.Vote(m.GIVE_UP, True))
    assert m.Vote(m.GIVE_UP, True) in await pipe(front_end, [line], table.join("Bo").messages)


async def test_a_leader_who_starts_and_gives_up_gives_up_the_game_that_starts(pipe):
    table = Table()
    lobby = table.join("Ana").messages
    assert await pipe(json_mode.JsonMode, ['{"order": "start"}', '{"order": "give-up"}'], lobby) == [m.Start()]
