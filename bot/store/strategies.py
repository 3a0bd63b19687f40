"""Saved strategies. Each member has their own names, and everyone on the server may use them."""

from typing import NamedTuple

from bot.store.sql import Sql


class Saved(NamedTuple):
    name: str
    player: int
    owner: str


async def save(db: Sql, server: int, player: int, name: str, text: str) -> None:
    await db.run(
        """INSERT INTO strategies (server, player, name, text) VALUES (?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET text = excluded.text""",
        [server, player, name, text],
    )


async def delete(db: Sql, server: int, player: int, name: str) -> bool:
    statement = "DELETE FROM strategies WHERE server = ? AND player = ? AND name = ? RETURNING 1"
    return bool(await db.run(statement, [server, player, name]))


async def count(db: Sql, server: int, player: int) -> int:
    saved: int = await db.value("SELECT count(*) FROM strategies WHERE server = ? AND player = ?", [server, player])
    return saved


async def named(db: Sql, server: int, name: str) -> dict[int, str]:
    """The text of every strategy with this name, by its owner."""
    rows = await db.run("SELECT player, text FROM strategies WHERE server = ? AND name = ?", [server, name])
    return {row["player"]: row["text"] for row in rows}


async def matching(db: Sql, server: int, asker: int, part: str, most: int) -> list[Saved]:
    """Strategies whose names hold `part`, the asker's first."""
    rows = await db.run(
        """SELECT strategies.name, player, players.name FROM strategies JOIN players USING (server, player)
        WHERE server = ? AND instr(strategies.name, ?) ORDER BY player != ?, strategies.name LIMIT ?""",
        [server, part, asker, most],
    )
    return [Saved(*row) for row in rows]
