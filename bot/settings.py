"""Settings, from the environment or a `.env` in the working folder."""

import os
import re
from dataclasses import dataclass, field
from pathlib import Path

from dotenv import dotenv_values
from platformdirs import user_data_path

from engine.refusal import Refusal, listed, quote

LOG_LEVELS = ("DEBUG", "INFO", "WARNING", "ERROR", "CRITICAL")


@dataclass(frozen=True, slots=True)
class Settings:
    database: Path
    token: str = field(default="", repr=False)
    dev_guild: int | None = None
    log_level: str = "INFO"
    shard_count: int | None = None
    shard_ids: tuple[int, ...] | None = None


def read_settings() -> Settings:
    try:
        saved = dotenv_values(".env", encoding="utf-8-sig")
    except (OSError, UnicodeDecodeError) as error:
        raise Refusal(
            f"The .env file can't be read as UTF-8 text ({type(error).__name__}), so save it again."
        ) from None
    given = {name: value.strip() for name, value in (*saved.items(), *os.environ.items()) if value and value.strip()}
    level = given.get("UPCARD_LOG_LEVEL", "INFO").upper()
    if level not in LOG_LEVELS:
        raise Refusal(f"UPCARD_LOG_LEVEL can be {listed(LOG_LEVELS)}, not {quote(level)}.")
    count = _number("UPCARD_SHARD_COUNT", given.get("UPCARD_SHARD_COUNT"))
    database = given.get("UPCARD_DB") or user_data_path("upcard", appauthor=False) / "upcard.db"
    return Settings(
        database=Path(os.path.expanduser(database)),
        token=given.get("DISCORD_TOKEN", ""),
        dev_guild=_number("UPCARD_DEV_GUILD", given.get("UPCARD_DEV_GUILD")),
        log_level=level,
        shard_count=count,
        shard_ids=_shard_ids(given.get("UPCARD_SHARD_IDS"), count),
    )


def _number(name: str, text: str | None) -> int | None:
    if text is not None and not re.fullmatch(r"[1-9][0-9]{0,18}", text):
        raise Refusal(f"{name} must be a whole number above 0, not {quote(text)}.")
    return None if text is None else int(text)


def _shard_ids(text: str | None, count: int | None) -> tuple[int, ...] | None:
    if text is None:
        return None
    if count is None:
        raise Refusal("UPCARD_SHARD_IDS needs UPCARD_SHARD_COUNT to be set too.")
    words = re.findall(r"[^\s,]+", text)
    if not words or not all(re.fullmatch(r"[0-9]{1,6}", word) and int(word) < count for word in words):
        raise Refusal(f"UPCARD_SHARD_IDS must list numbers from 0 to {count - 1}, such as 0,2, not {quote(text)}.")
    return tuple(sorted(set(map(int, words))))
