"""Decisions, and what the coach made of them."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from itertools import product
from typing import NamedTuple

from msgspec import Struct

from bot.store import fairness
from bot.store.codec import encode
from bot.store.fairness_sums import Sums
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
    cards: Sums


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


async def save(db: Sql, seats: list[Priced]) -> list[Priced]:
    """Store prices, but not for a seat that has been priced or deleted since it was read. Returns those stored."""
    # All the seats go in each statement, so that pricing holds the writer for three hops and not hundreds.
    saved = await db.run(
        """UPDATE seats SET verdicts = value ->> 'verdicts', edge = value ->> 'edge' FROM json_each(?)
        WHERE (server, player, nth) = (value ->> 'server', value ->> 'player', value ->> 'nth')
        AND round = value ->> 'round' AND bet = value ->> 'bet' AND verdicts IS NULL RETURNING server, player, nth""",
        [encode(seats)],
    )
    kept = set(map(tuple, saved))
    seats = [seat for seat in seats if (seat.server, seat.player, seat.nth) in kept]
    await fairness.add(db, [(it.server, it.periods, it.channel, it.player, it.cards) for it in seats])
    added: defaultdict[tuple[int, str, int, int], Counter[str]] = defaultdict(Counter)
    for seat in seats:
        amounts = sums(seat.bet, seat.edge, seat.decisions, seat.verdicts)
        for period, channel in product(seat.periods, (EVERY_CHANNEL, seat.channel)):
            added[seat.server, period, channel, seat.player].update(amounts)
    additions = ", ".join(f"{column} = {column} + (value ->> '$[4].{column}')" for column in sums(0, 0, [], []))
    await db.run(
        f"""UPDATE totals SET {additions} FROM json_each(?)
        WHERE (server, period, channel, player) = (value ->> 0, value ->> 1, value ->> 2, value ->> 3)""",
        [encode([(*key, dict(total)) for key, total in added.items()])],
    )
    await db.run(
        """INSERT INTO habits (server, player, period, situation, played, basic, times, cost)
        SELECT value ->> 0, value ->> 1, value ->> 2, value ->> 3, value ->> 4, value ->> 5, value ->> 6, value ->> 7
        FROM json_each(?) WHERE true
        ON CONFLICT DO UPDATE SET times = times + excluded.times, cost = cost + excluded.cost""",
        [
            encode(
                [(it.server, it.player, period, *habit) for it in seats for habit in it.habits for period in it.periods]
            )
        ],
    )
    return seats


async def costliest_habits(db: Sql, server: int, player: int, period: Period, most: int) -> list[Habit]:
    rows = await db.run(
        """SELECT situation, played, basic, times, cost FROM habits
        WHERE server = ? AND player = ? AND period = ? ORDER BY cost DESC LIMIT ?""",
        [server, player, period.key, most],
    )
    return [Habit(*row) for row in rows]
