"""Decisions, and what the coach made of them."""

from dataclasses import dataclass
from typing import NamedTuple

from msgspec import Struct

from bot.store.codec import encode
from bot.store.periods import Period
from bot.store.sql import Sql
from bot.store.totals import EVERY_CHANNEL
from engine.moves import Move


class Decision(Struct, frozen=True, array_like=True):
    """A move, and all that the player could see when making it. Cards are given by value."""

    move: Move
    affordable: tuple[Move, ...]
    hand: tuple[int, ...]
    hands: int
    upcard: int
    unseen: tuple[int, ...]
    hinted: bool = False
    timed_out: bool = False


class Verdict(Struct, frozen=True, array_like=True):
    """In bets: what a move gave up against `basic`'s, and what the best move would have added to either."""

    basic: Move
    cost: float
    unused: float


class Habit(NamedTuple):
    situation: str
    played: str
    basic: str
    times: int
    cost: float


@dataclass(frozen=True, slots=True)
class Priced:
    server: int
    channel: int
    player: int
    nth: int
    round: int
    periods: list[str]
    bet: int
    edge: float
    decisions: list[Decision]
    verdicts: list[Verdict]
    habits: list[Habit]


def sums(bet: int, edge: float, decisions: list[Decision], verdicts: list[Verdict]) -> dict[str, float]:
    """What a priced seat adds to each of the coach's columns in the totals."""
    graded = [it.cost for made, it in zip(decisions, verdicts, strict=True) if not (made.hinted or made.timed_out)]
    return {
        "priced": 1,
        "decisions": len(decisions),
        "hinted": sum(decision.hinted for decision in decisions),
        "graded": len(graded),
        "sound": graded.count(0),
        "graded_cost": sum(graded),
        "edge": edge,
        "mistakes": bet * sum(verdict.cost for verdict in verdicts),
        "unused": bet * sum(verdict.unused for verdict in verdicts),
    }


async def save(db: Sql, priced: Priced) -> None:
    """Store a seat's prices, unless it has been priced or deleted since it was read."""
    if not await db.run(
        """UPDATE seats SET verdicts = ?, edge = ? WHERE (server, player, nth, round) = (?, ?, ?, ?)
        AND decisions = ? AND verdicts IS NULL RETURNING 1""",
        [
            *(encode(priced.verdicts), priced.edge),
            *(priced.server, priced.player, priced.nth, priced.round, encode(priced.decisions)),
        ],
    ):
        return
    added = sums(priced.bet, priced.edge, priced.decisions, priced.verdicts)
    who = {"server": priced.server, "player": priced.player, "periods": encode(priced.periods)}
    await db.run(
        f"""UPDATE totals SET {", ".join(f"{column} = {column} + :{column}" for column in added)}
        WHERE server = :server AND period IN (SELECT value FROM json_each(:periods))
        AND channel IN ({EVERY_CHANNEL}, :channel) AND player = :player""",
        {**added, **who, "channel": priced.channel},
    )
    await db.run_each(
        """INSERT INTO habits SELECT :server, :player, value, :situation, :played, :basic, :times, :cost
        FROM json_each(:periods) WHERE true ON CONFLICT DO UPDATE SET times = times + :times, cost = cost + :cost""",
        (who | habit._asdict() for habit in priced.habits),
    )


async def costliest_habits(db: Sql, server: int, player: int, period: Period, most: int) -> list[Habit]:
    rows = await db.run(
        """SELECT situation, played, basic, times, cost FROM habits
        WHERE server = ? AND player = ? AND period = ? ORDER BY cost DESC LIMIT ?""",
        [server, player, period.key, most],
    )
    return [Habit(*row) for row in rows]
