"""Bringing a database file up to date, one whole migration at a time."""

from collections.abc import Sequence
from importlib.resources import files

from bot.store.sql import Sql
from engine.refusal import Refusal

APPLICATION_ID = int.from_bytes(b"Upcd")


def migrations() -> list[str]:
    scripts = [script for script in files("migrations").iterdir() if script.name.endswith(".sql")]
    return [script.read_text("utf-8") for script in sorted(scripts, key=lambda script: script.name)]


async def version_of(db: Sql, newest: int) -> int:
    """The file's format, where 0 is an empty file. Refuses one that this release must not touch."""
    if await db.value("PRAGMA application_id") != APPLICATION_ID and await db.run("SELECT 1 FROM sqlite_schema"):
        raise Refusal("UPCARD_DB names another program's database, so point it at a new file.")
    version: int = await db.value("PRAGMA user_version")
    if version > newest:
        raise Refusal(
            f"The database is in format {version}, newer than this Upcard's {newest}, so upgrade Upcard to open it."
        )
    return version


async def migrate(db: Sql, scripts: Sequence[str]) -> None:
    version = await version_of(db, len(scripts))
    await db.run("PRAGMA journal_mode = WAL")
    for number, script in enumerate(scripts[version:], version + 1):
        # `executescript` runs outside any transaction of ours, so each script must carry its own.
        await db.script(
            f"BEGIN IMMEDIATE;\n{script}\n;"
            f"PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {number}; COMMIT;"
        )
