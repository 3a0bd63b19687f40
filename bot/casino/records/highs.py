"""The biggest win, the longest streaks and the highest balance, and who holds each."""

from dataclasses import dataclass
from typing import NamedTuple

from bot.casino.records.subject import Subject
from bot.casino.runtime.context import Runtime
from bot.store.highs import Bests, contenders


class High(NamedTuple):
    amount: int
    holders: list[str]  # names; none until somebody has set it


@dataclass(frozen=True, slots=True)
class Highs:
    subject: Subject
    biggest_win: High
    win_streak: High
    loss_streak: High
    balance: High

    @property
    def played(self) -> bool:
        return bool(self.balance.holders)


async def highs_of(runtime: Runtime, subject: Subject) -> Highs:
    everyone = await contenders(runtime.store.reader, *subject)
    return Highs(subject, **{measure: _high(everyone, measure) for measure in Bests._fields if measure != "name"})


def _high(everyone: list[Bests], measure: str) -> High:
    most = max((getattr(it, measure) for it in everyone), default=0)
    return High(most, [it.name for it in everyone if most and getattr(it, measure) == most])
