"""Kill the real bot under play, again and again: `python -m benchmarks.kills [KILLS]`. Any loss stops it."""

import asyncio
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.wire.host import open_host
from tests.wire.kills import kill_under_play

KILLS, TABLES = 200, 8


async def main(kills: int) -> None:
    with TemporaryDirectory() as folder:
        async with open_host(Path(folder)) as host:
            results, interrupted = await kill_under_play(host, kills, TABLES)
    print(f"{kills} kills, each with a clean audit: {results:,} shown results stored, {interrupted:,} hands resumed")


if __name__ == "__main__":
    asyncio.run(main(int(sys.argv[1]) if sys.argv[1:] else KILLS))
