"""How well a player knows each place on the chart, from quizzes and from real tables together."""

from typing import NamedTuple

from bot.store.sql import Sql

LEARNT = 2

_AT_TABLES = """SELECT situation, sum(times) AS misses, sum(cost) AS cost FROM habits
    WHERE server = :server AND player = :player AND period = 'all' AND played != 'time out'"""


class Knowledge(NamedTuple):
    level: int = 0
    asked_in: int | None = None  # None if no quiz has asked since it was last missed at a table
    cost: float = 0


async def load(db: Sql, server: int, player: int) -> dict[str, Knowledge]:
    who = {"server": server, "player": player}
    at_tables = {row[0]: (row[1], row[2]) for row in await db.run(f"{_AT_TABLES} GROUP BY situation", who)}
    known = {situation: Knowledge(cost=cost) for situation, (_, cost) in at_tables.items()}
    for situation, level, asked_in, cost, seen_misses in await db.run(
        """SELECT situation, level, asked_in, cost, table_misses FROM learning
        WHERE server = :server AND player = :player""",
        who,
    ):
        misses, table_cost = at_tables.get(situation, (0, 0))
        total = cost + table_cost
        known[situation] = Knowledge(cost=total) if misses > seen_misses else Knowledge(level, asked_in, total)
    return known


async def learnt(db: Sql, server: int, player: int) -> int:
    return sum(it.level >= LEARNT for it in (await load(db, server, player)).values())


async def save(db: Sql, server: int, player: int, situation: str, level: int, asked_in: int, cost: int) -> None:
    await db.run(
        f"""INSERT INTO learning (server, player, situation, level, asked_in, cost, table_misses)
        SELECT :server, :player, :situation, :level, :asked_in, :cost, coalesce(misses, 0)
        FROM ({_AT_TABLES} AND situation = :situation) WHERE true
        ON CONFLICT DO UPDATE SET
            level = :level, asked_in = :asked_in, cost = cost + :cost, table_misses = excluded.table_misses""",
        {
            "server": server,
            "player": player,
            "situation": situation,
            "level": level,
            "asked_in": asked_in,
            "cost": cost,
        },
    )
