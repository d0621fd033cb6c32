"""The gifts that a camp can offer."""

from bc_server.scenarios.chronicle.gifts.bloodlines import Frenzy, RedMist, Stoop, Tribute
from bc_server.scenarios.chronicle.gifts.feeding import (
    FinePalate,
    Heartbeat,
    Houseguest,
    LastDrop,
    Leech,
    LongFang,
    Mercy,
    SilentDrain,
    SweetVenom,
)
from bc_server.scenarios.chronicle.gifts.fighting import Carrion, Dread, HeartEater, IronHand, Riposte
from bc_server.scenarios.chronicle.gifts.friends import LongTable, PackRun, SharedKill, Summons, Tithe, Toast
from bc_server.scenarios.chronicle.gifts.moving import GraveCall, LightFoot, Shadow
from bc_server.scenarios.chronicle.gifts.powers import Flask, OldBlood, SecondBlood

_GIFTS = (
    *(Dread(), Riposte(), Leech(), SecondBlood()),
    *(Heartbeat(), Shadow(), LightFoot(), GraveCall(), OldBlood()),
    *(SilentDrain(), SweetVenom(), Carrion(), LongFang(), HeartEater()),
    *(IronHand(), Mercy(), Flask(), Houseguest(), FinePalate(), LastDrop(), Stoop(), RedMist(), Tribute(), Frenzy()),
    *(LongTable(), SharedKill(), PackRun(), Toast(), Summons(), Tithe()),
)
GIFTS = {gift.id: gift for gift in _GIFTS}
PRICES = sorted({gift.price for gift in _GIFTS})
