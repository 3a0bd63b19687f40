"""A connection, reduced to the few calls that the store makes. Each call is one hop to SQLite's thread."""

import logging
import sqlite3
from collections.abc import AsyncIterator, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

import aiosqlite

from engine.simulation.tally import share_interval

Parameters = Sequence[object] | Mapping[str, object]
Row = sqlite3.Row

BUSY_SECONDS = 1.0
STREAM_ROWS = 2000


class Sql:
    def __init__(self, connection: aiosqlite.Connection) -> None:
        self._connection = connection

    @classmethod
    async def connect(cls, path: Path, *, writable: bool) -> "Sql":
        # At DEBUG aiosqlite logs every bound value, live shoes among them.
        logging.getLogger("aiosqlite").setLevel(logging.INFO)
        address = f"{path.resolve().as_uri()}?mode={'rwc' if writable else 'ro'}"
        connection = await aiosqlite.connect(
            address, uri=True, isolation_level=None, timeout=BUSY_SECONDS, iter_chunk_size=STREAM_ROWS
        )
        connection.row_factory = Row
        await connection.create_function("least_share", 2, _least_share, deterministic=True)
        return cls(connection)

    @property
    def in_transaction(self) -> bool:
        return self._connection.in_transaction

    async def run(self, statement: str, parameters: Parameters = ()) -> list[Row]:
        """Run a statement and fetch all its rows: a half-read cursor would make the log grow without end."""
        return list(await self._connection.execute_fetchall(statement, parameters))

    async def value(self, statement: str, parameters: Parameters = ()) -> Any:
        """The first column of the first row, or None."""
        rows = await self.run(statement, parameters)
        return rows[0][0] if rows else None

    async def run_each(self, statement: str, rows: Iterable[Parameters]) -> None:
        if rows := list(rows):
            await self._connection.executemany(statement, rows)

    async def stream(self, statement: str, parameters: Parameters = ()) -> AsyncIterator[Row]:
        """Rows one at a time, for the terminal commands that read everything."""
        async with self._connection.execute(statement, parameters) as cursor:
            async for row in cursor:
                yield row

    async def script(self, text: str) -> None:
        await self._connection.executescript(text)

    async def close(self) -> None:
        await self._connection.close()


def _least_share(count: int, rounds: int) -> float:
    return share_interval(count, rounds)[0]
