"""The working behind answers, as their Details buttons show it."""

from bot.store import people
from bot.store.sql import Sql


async def save(db: Sql, server: int, player: int, request: int, message: str) -> None:
    if not await people.erased_since(db, server, player, request):
        await db.run(
            "INSERT OR REPLACE INTO details (server, player, request, message) VALUES (?, ?, ?, ?)",
            [server, player, request, message],
        )


async def load(db: Sql, server: int, request: int) -> str | None:
    message: str | None = await db.value(
        "SELECT message FROM details WHERE server = ? AND request = ?", [server, request]
    )
    return message
