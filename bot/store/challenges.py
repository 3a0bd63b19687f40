"""Challenges and their entries."""

from dataclasses import dataclass
from typing import Literal

from msgspec import Struct

from bot.store.codec import decode, encode
from bot.store.periods import CURRENT_SEASON, keys_at
from bot.store.sql import Row, Sql
from engine.rules import Rules
from engine.simulation.tally import Tally

State = Literal["open", "scoring", "scored", "announced"]
ENTRY_WON = "place = 1 AND entries.points > 0"


class Golf(Struct, frozen=True, tag="golf"):
    rules: Rules
    chosen: bool  # the opener chose the rules
    max_rules: int


class Forecast(Struct, frozen=True, tag="forecast"):
    rules: Rules
    chosen: bool
    strategy: str
    samples: tuple[Tally, ...]
    seed: int  # secret until the close


Task = Golf | Forecast


class Result(Struct, frozen=True):
    pars: tuple[tuple[str, float], ...] = ()  # golf's
    path: tuple[Tally, ...] = ()  # a forecast's run


@dataclass(frozen=True, slots=True)
class Challenge:
    server: int
    number: int
    channel: int
    message: int | None
    opener: int | None
    deadline: float
    state: State
    task: Task
    result: Result | None
    entered: int


@dataclass(frozen=True, slots=True)
class Entry:
    player: int
    name: str
    text: str
    size: int
    score: float = 0  # golf's exact EV, or how far a guess was out
    place: int = 0
    points: int = 0


_CHALLENGES = """SELECT *, (
    SELECT count(*) FROM entries WHERE entries.server = challenges.server AND challenge = number
) AS entered FROM challenges"""


async def add(db: Sql, server: int, channel: int, opener: int, deadline: float, task: Task) -> int:
    number: int = await db.value(
        """INSERT INTO challenges (server, number, channel, opener, deadline, state, task)
        VALUES (?1, (SELECT coalesce(max(number), 0) + 1 FROM challenges WHERE server = ?1), ?, ?, ?, 'open', ?)
        RETURNING number""",
        [server, channel, opener, deadline, encode(task)],
    )
    return number


async def numbered(db: Sql, server: int, number: int) -> Challenge | None:
    rows = await db.run(f"{_CHALLENGES} WHERE server = ? AND number = ?", [server, number])
    return _challenge(rows[0]) if rows else None


async def still_open(db: Sql, server: int) -> list[Challenge]:
    return [_challenge(row) for row in await db.run(f"{_CHALLENGES} WHERE server = ? AND state = 'open'", [server])]


async def recent(db: Sql, server: int, channel: int, most: int) -> list[Challenge]:
    """The newest first, and this channel's before the rest."""
    query = f"{_CHALLENGES} WHERE server = ? ORDER BY channel != ?, number DESC LIMIT ?"
    return [_challenge(row) for row in await db.run(query, [server, channel, most])]


async def unannounced(db: Sql) -> list[Challenge]:
    return [_challenge(row) for row in await db.run(f"{_CHALLENGES} WHERE state != 'announced'")]


async def note_message(db: Sql, server: int, number: int, message: int) -> None:
    await db.run("UPDATE challenges SET message = ? WHERE server = ? AND number = ?", [message, server, number])


async def stop_entries(db: Sql, server: int, number: int, now: float) -> None:
    await db.run(
        """UPDATE challenges SET state = 'scoring', deadline = min(deadline, ?)
        WHERE server = ? AND number = ? AND state = 'open'""",
        [now, server, number],
    )


async def save_scores(db: Sql, server: int, number: int, result: Result, scored: list[Entry]) -> None:
    """Close a challenge. Only the first call for it has any effect."""
    closed = await db.run(
        f"""UPDATE challenges SET state = 'scored', result = :result, season = {CURRENT_SEASON}
        WHERE server = :server AND number = :number AND state = 'scoring' RETURNING deadline, season""",
        {"server": server, "number": number, "result": encode(result)},
    )
    if not closed:
        return
    await db.run_each(
        "UPDATE entries SET score = ?, place = ?, points = ? WHERE server = ? AND challenge = ? AND player = ?",
        ((entry.score, entry.place, entry.points, server, number, entry.player) for entry in scored),
    )
    await db.run(
        f"""INSERT INTO points SELECT server, value, player, points, 1, {ENTRY_WON}
        FROM entries, json_each(?) WHERE server = ? AND challenge = ?
        ON CONFLICT DO UPDATE SET points = points + excluded.points, entered = entered + 1, won = won + excluded.won""",
        [encode(keys_at(*closed[0])), server, number],
    )


async def note_announced(db: Sql, server: int, number: int) -> None:
    await db.run("UPDATE challenges SET state = 'announced' WHERE server = ? AND number = ?", [server, number])


async def enter(db: Sql, server: int, number: int, player: int, text: str, size: int) -> None:
    await db.run(
        """INSERT INTO entries (server, challenge, player, text, size) VALUES (?, ?, ?, ?, ?)
        ON CONFLICT DO UPDATE SET text = excluded.text, size = excluded.size""",
        [server, number, player, text, size],
    )


async def entries(db: Sql, server: int, number: int, player: int | None = None) -> list[Entry]:
    """A challenge's entries, best first once they are scored, or just one player's."""
    rows = await db.run(
        """SELECT player, name, text, size, coalesce(score, 0), coalesce(place, 0), coalesce(points, 0)
        FROM entries JOIN players USING (server, player)
        WHERE server = ? AND challenge = ? AND player = coalesce(?, player) ORDER BY place, entries.rowid""",
        [server, number, player],
    )
    return [Entry(*row) for row in rows]


def _challenge(row: Row) -> Challenge:
    columns = ("server", "number", "channel", "message", "opener", "deadline", "state", "entered")
    task: Task = decode(row["task"], Task)  # type: ignore[arg-type]
    return Challenge(
        **{it: row[it] for it in columns}, task=task, result=row["result"] and decode(row["result"], Result)
    )
