from random import Random

import pytest

from bot.casino.services import open_casino


@pytest.fixture
async def casino(compiled, own_database):
    async with open_casino(own_database, rng=Random(1)) as casino:
        yield casino
