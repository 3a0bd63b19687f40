"""Opening the database: as its one owner, or to read beside that owner."""

import logging
import os
import shutil
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from filelock import FileLock, Timeout

from bot.store.schema import migrate, migrations, version_of
from bot.store.sql import Sql, real_path
from bot.store.writer import Writer
from engine.refusal import Refusal

log = logging.getLogger(__name__)

LOG_BYTES_KEPT = 16 << 20
OLDEST_SQLITE = (3, 38)


class NoDatabase(Refusal):
    """Nothing has been stored yet."""


class Unreadable(Refusal):
    """The file can't be opened, or is too damaged to read."""


class InUse(Refusal):
    """Another process owns the file."""


class Store:
    def __init__(self, path: Path, connection: Sql, reader: Sql) -> None:
        self.path = path
        self._connection = connection
        self.writer = Writer(connection)
        self.write = self.writer.write
        self.reader = reader


@asynccontextmanager
async def open_store(path: Path) -> AsyncIterator[Store]:
    """Own the file, creating it, or backing it up and migrating it, as needed."""
    async with AsyncExitStack() as stack:
        with _explained(path):
            _lock(stack, path)
            db = await Sql.connect(path, writable=True)
            stack.push_async_callback(db.close)
            for setting in ("synchronous = FULL", "foreign_keys = ON", f"journal_size_limit = {LOG_BYTES_KEPT}"):
                await db.run(f"PRAGMA {setting}")
            await db.run("PRAGMA secure_delete = ON")
            await _back_up_if_older(db, path)
            await migrate(db, migrations())
            # Otherwise each press's savepoint copies pages, live shoes among them, to a temporary file.
            await db.run("PRAGMA temp_store = MEMORY")
            reader = await Sql.connect(path, writable=False)
            stack.push_async_callback(reader.close)
        store = Store(real_path(path), db, reader)
        stack.push_async_callback(store.writer.close)
        yield store


@asynccontextmanager
async def open_reader(path: Path, *, any_format: bool = False) -> AsyncIterator[Sql]:
    """Read the file without locking or changing it, which is safe beside a running bot.

    An older format is read through a migrated copy, unless `any_format` will do.
    """
    async with AsyncExitStack() as stack:
        with _explained(path):
            missing = NoDatabase(f"There is no database at {path} yet: UPCARD_DB says where to look.")
            try:
                path.stat()
            except (FileNotFoundError, NotADirectoryError):
                raise missing from None
            db = await Sql.connect(path, writable=False)
            stack.push_async_callback(db.close)
            newest = len(migrations())
            version = await version_of(db, newest)
            if version == 0:
                raise missing
            if version < newest and not any_format:
                copy = Path(stack.enter_context(TemporaryDirectory()), path.name)
                await db.run("VACUUM INTO ?", [str(copy)])
                db = await Sql.connect(copy, writable=True)
                stack.push_async_callback(db.close)
                await migrate(db, migrations())
            yield db


async def damage_to(db: Sql) -> list[str]:
    """What SQLite finds wrong with a file."""
    return [verdict for (verdict,) in await db.run("PRAGMA integrity_check") if verdict != "ok"]


def check_is_not_the_database(target: Path, database: Path) -> None:
    if real_path(target) in [Path(f"{real_path(database)}{ending}") for ending in ("", "-wal", "-shm", ".lock")]:
        raise Refusal(f"{target} is part of the database itself, so choose another name.")


async def back_up(db: Sql, database: Path, target: Path) -> None:
    """Copy a database, live or not. The copy gets its name only once it has been checked."""
    partial = target.with_name(f"{target.name}.{os.getpid()}.partial")
    try:
        await db.run("VACUUM INTO ?", [str(partial)])
        shutil.copymode(database, partial)
        copy = await Sql.connect(partial, writable=False)
        try:
            damage = await damage_to(copy)
        finally:
            await copy.close()
        if damage:
            raise Refusal(f"The copy failed its check ({damage[0]}), so no backup was made.")
        _put_in_place(partial, target)
    except (sqlite3.Error, OSError) as error:
        raise Refusal(f"The backup could not be written to {target}: {error}.") from None
    finally:
        partial.unlink(missing_ok=True)


async def _back_up_if_older(db: Sql, path: Path) -> None:
    newest = len(migrations())
    if 0 < (version := await version_of(db, newest)) < newest:
        target = path.with_name(f"{path.name}.format-{version}.bak")
        await back_up(db, path, target)
        log.warning("Upgrading the database from format %d to %d. Its backup is %s", version, newest, target)


def _put_in_place(partial: Path, target: Path) -> None:
    with partial.open("rb+") as file:
        os.fsync(file.fileno())
    partial.replace(target)


def _lock(stack: AsyncExitStack, path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with suppress(FileNotFoundError):
        path.stat()  # names what is wrong with a path, where SQLite would only fail to open it
    try:
        stack.enter_context(FileLock(f"{real_path(path)}.lock", timeout=0))
    except Timeout:
        raise InUse(f"Another Upcard is using {path}, so stop it or set UPCARD_DB to another file.") from None


@contextmanager
def _explained(path: Path) -> Iterator[None]:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise Refusal(f"This Python has SQLite {sqlite3.sqlite_version}, so install one with 3.38 or later.")
    try:
        yield
    except BrokenPipeError:
        raise
    except (sqlite3.Error, OSError) as error:
        raise Unreadable(f"The database at {path} can't be used ({error}), so check UPCARD_DB.") from None
